import Basics
import Model
import Screen

/// Goes through a list by itself, and starts again at its end. A video shows as a still.
struct SlideshowPage: Page {
  /// In seconds.
  private static let stays = [1, 2, 3, 5, 8, 13, 20, 30, 60]

  let scope = KeyScope.slideshow
  private var list: ViewerList
  private var index: Int
  private var stay = 5
  private var shownFor = 0.0
  private var isPaused = false

  init(_ list: ViewerList, at index: Int) {
    self.list = list
    self.index = index
  }

  private var item: Item? { list[index]?.item }

  func requests(_ context: Context) -> [any Request] { list.requests(around: index) }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    index = (list.receive(answer, following: index) ?? index).clamped(to: 0...max(0, list.count - 1))
    return list.count == 0 ? [.pop] : []
  }

  var isAnimating: Bool { !isPaused && item != nil }

  mutating func advance(by seconds: Double) {
    shownFor += seconds
    if shownFor >= Double(stay) { step(by: 1) }
  }

  private mutating func step(by count: Int) {
    index = (index + count + list.count) % max(list.count, 1)
    shownFor = 0
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    switch action {
    case .back: return [.popViewer(at: index)]
    case .play: isPaused.toggle()
    case .left, .up: step(by: -1)
    case .right, .down: step(by: 1)
    case .larger: stay = Self.stays.first { $0 > stay } ?? stay
    case .smaller: stay = Self.stays.last { $0 < stay } ?? stay
    default:
      guard let item else { return nil }
      return context.pick(action, of: item, movingOn: { step(by: 1) })
    }
    return []
  }

  func hints(_ context: Context) -> [Action] { [.play, .left, .right, .larger, .smaller, .favourite] }

  func status(_ context: Context) -> String {
    let parts = [
      isPaused ? "Paused" : "Every \(stay) s", "\((index + 1).grouped) of \(list.count.grouped)", item?.markText,
      item?.taken?.date, item?.kind == .video ? "a video" : nil,
    ]
    return parts.compactMap { $0 }.joined(separator: " · ")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let item else { return }
    canvas.place(context.placement(of: item, in: context.body))
    canvas.frame.upcoming = [list[(index + 1) % max(list.count, 1)]].compactMap { $0 }.map {
      context.placement(of: $0.item, in: context.body)
    }
  }
}
