import Basics
import Library
import Model
import Screen

/// Puts a box around a face that was missed, with the keys or the mouse.
struct BoxPage: ClickablePage {
  private static let growth = 1.25

  let scope = KeyScope.box
  private let item: Item
  /// The part of the photo that the viewer showed.
  private let region: Box
  private let known: [Box]
  private var box: Box
  /// The cell in which the mouse button went down.
  private var pressed: Box?

  init(item: Item, region: Box, known: [Box]) {
    self.item = item
    self.region = region
    self.known = known
    let side = Double(item.size.part(region).shortSide) / 5
    box = Box(
      midX: region.midX, midY: region.midY, width: 0.8 * side / Double(item.size.width),
      height: side / Double(item.size.height))
  }

  func requests(_ context: Context) -> [any Request] { [] }
  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] { [] }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    switch action {
    case .left: box.x -= box.width / 3
    case .right: box.x += box.width / 3
    case .up: box.y -= box.height / 3
    case .down: box.y += box.height / 3
    case .larger: scale(by: Self.growth)
    case .smaller: scale(by: 1 / Self.growth)
    case .name, .open: return [.show(NameDialog.adding(box, to: item.id).closingPage())]
    default: return nil
    }
    box = box.moved(into: region)
    return []
  }

  private mutating func scale(by factor: Double) {
    let scaled = Box(midX: box.midX, midY: box.midY, width: box.width * factor, height: box.height * factor)
    let isVisible = scaled.height > region.height / 100
    let fits = scaled.width <= region.width && scaled.height <= region.height
    if factor < 1 ? isVisible : fits { box = scaled }
  }

  /// A click moves the box, and a drag draws a new one.
  mutating func point(_ mouse: Mouse, at spot: Int, in rect: Rect, _ context: Context) -> [Intent] {
    guard mouse.kind != .doubleClick else { return perform(.name, context) ?? [] }
    let width = region.width / Double(rect.width)
    let height = region.height / Double(rect.height)
    let cell = Box(
      x: region.x + Double(mouse.position.x - rect.x) * width, y: region.y + Double(mouse.position.y - rect.y) * height,
      width: width, height: height)
    if mouse.kind == .click {
      pressed = cell
      box = Box(midX: cell.midX, midY: cell.midY, width: box.width, height: box.height).moved(into: region)
    } else if let pressed, pressed != cell {
      box = Box(
        x: min(pressed.x, cell.x), y: min(pressed.y, cell.y), width: abs(pressed.x - cell.x) + width,
        height: abs(pressed.y - cell.y) + height)
    }
    return []
  }

  func hints(_ context: Context) -> [Action] { [.name, .left, .down, .up, .right, .larger, .smaller] }
  func status(_ context: Context) -> String { "Put the box around the face, or drag over it with the mouse" }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let rect = context.fit(item.size.part(region), in: context.body.inset(x: 1).dropping(bottom: 1))
    let outlines = known.map { PictureSource.Outline(box: $0, isCurrent: false) } + [.init(box: box, isCurrent: true)]
    var placement = Placement(PictureSource.photo(item: item.id, region: region, outlines: outlines), in: rect)
    placement.keepsLast = true
    canvas.place(placement)
    canvas.addTarget(rect, as: .spot(0))
  }
}
