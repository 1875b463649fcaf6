import Basics
import Model
import Screen

/// The people of a video, and the one of them whom the keys act on.
struct Cast {
  struct Member {
    let title: String
    let stays: [Face]
    let isAlone: Bool

    var spans: [ClosedRange<Double>] { stays.compactMap(\.span) }
    var longestStay: Face {
      stays.max { (stay: Face) in stay.span.map { $0.upperBound - $0.lowerBound } ?? 0 } ?? stays[0]
    }
    var isNamed: Bool { stays[0].name != nil }

    /// Whether this is more than a passer-by: someone with a name, who is in other pictures too, who stays a while, or
    /// who is alone in the video.
    var matters: Bool {
      let seconds = spans.reduce(0) { $0 + $1.upperBound - $1.lowerBound }
      return isNamed || isAlone || stays[0].groupSize > stays.count || seconds >= Cast.leastStay
    }

    func stay(at time: Double) -> Face? { stays.first { $0.span?.contains(time) == true } }
  }

  /// The seconds for which a stranger must be in view to get a lane.
  private static let leastStay = 15.0

  /// Named people come first, and then those who are seen longest.
  let members: [Member]
  /// The index of the member whom the user chose. If they chose nobody, it is that of someone without a name who
  /// matters, preferably someone in view.
  let current: Int?

  init(_ stays: [Face], at time: Double, chosen: PersonID?) {
    let byPerson = Dictionary(grouping: stays, by: \.person)
    let ranked = stays.map(\.person).unique.compactMap { byPerson[$0] }.sorted { (own: [Face]) -> Double in
      (own[0].name == nil ? 1e9 : 0) - own.compactMap(\.span).reduce(0) { $0 + $1.upperBound - $1.lowerBound }
    }
    members = ranked.enumerated().map {
      Member(title: $1[0].name ?? "Person \($0 + 1)", stays: $1, isAlone: ranked.count == 1)
    }
    current =
      members.firstIndex { $0.stays[0].person == chosen } ?? members.firstIndex {
        !$0.isNamed && $0.matters && $0.stay(at: time) != nil
      }
      ?? members.firstIndex { !$0.isNamed && $0.matters }
  }

  /// Returns the indices of the first `count` members who matter. The current one comes last if they are not among
  /// them.
  func shown(count: Int) -> [Int] {
    let first = Array(members.indices.filter { members[$0].matters }.prefix(count))
    guard let current, !first.contains(current), count > 0 else { return first }
    return first.prefix(count - 1) + [current]
  }

  /// Draws the faces of these members below each other, each with its title.
  func drawFaces(of shown: [Int], in area: Rect, on canvas: inout Canvas, _ context: Context) {
    let height = min(area.height / max(shown.count, 1) - 1, area.width / 2)
    guard height >= 2 else { return }
    for (position, index) in shown.enumerated() {
      let room = Rect(x: area.x, y: area.y + position * (height + 1), width: area.width, height: height)
      let size = context.fit(PixelSize(side: 1), in: room).size
      let picture = Rect(x: room.x, y: room.y, width: size.width, height: size.height)
      canvas.place(Placement(.face(members[index].longestStay.id), in: picture))
      let asksForName = index == current && !members[index].isNamed
      let caption =
        asksForName
        ? [Span(context.key(.name, in: .video), .key), Span(" name", .selected)]
        : [Span(members[index].title, index == current ? .selected : .muted)]
      canvas.write(caption, in: area.row(room.maxY - area.y))
    }
  }
}
