import Basics
import Library
import Model
import Screen

/// Shows the parts that a group would be split into, before anything changes.
struct SplitPage: GridPage {
  let scope = KeyScope.split
  private let person: Person
  private var parts: [[FaceID]]?
  private var faces: [FaceID] = []
  var grid = Grid<FaceID>()

  init(person: Person) { self.person = person }

  func layout(_ context: Context) -> GridLayout {
    let sections = (parts ?? []).enumerated().map {
      GridSection(
        title: ($0 == 0 ? "Stays \(person.name ?? "this person")" : "Becomes a new person") + " · "
          + $1.count.counted("face"), count: $1.count)
    }
    return GridLayout(sections, in: context.body, shrinksToFit: true, context)
  }

  /// The split is requested only once, so that the user agrees to exactly what they saw.
  func requests(_ context: Context) -> [any Request] { parts == nil ? [SplitRequest(person: person.id)] : [] }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (_, proposed) = answer.to(SplitRequest.self) else { return [] }
    guard proposed.count > 1 else {
      return [.pop, .note("This looks like one person. Select faces and move them to split it yourself.")]
    }
    parts = proposed
    faces = Array(proposed.joined())
    return []
  }

  func element(at index: Int) -> FaceID? { faces[safe: index] }
  func tile(for face: FaceID) -> Tile { Tile(picture: .face(face)) }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    guard var parts else { return nil }
    if action == .chooseBest, let current, let index = parts.firstIndex(where: { $0.contains(current) }) {
      guard index > 0 else { return [.explain("This part stays \(person.name ?? "this person") already")] }
      parts.insert(parts.remove(at: index), at: 0)
      (self.parts, faces) = (parts, Array(parts.joined()))
      grid.rewind()
      return []
    }
    guard action == .split || action == .open else { return nil }
    return [.pop, .correct(.split(person: person.id, parts: Array(parts.dropFirst())))]
  }

  func hints(_ context: Context) -> [Action] { [.split, .chooseBest] }
  func status(_ context: Context) -> String {
    parts.map { "Split into these \($0.count) groups?" } ?? "Looking for the parts…"
  }
  func draw(on canvas: inout Canvas, _ context: Context) {
    drawGrid(on: &canvas, context)
  }
}
