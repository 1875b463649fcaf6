import Library
import Model

/// The list that the viewer goes through: items of the library, or the photos of a person's faces.
enum ViewerList: Sendable {
  case items(ItemList)
  case faces(FaceList, Window<Face>)

  var count: Int {
    switch self {
    case .items(let list): list.count
    case .faces(_, let window): window.total
    }
  }

  var asksForDiscarded: Bool { if case .items(let list) = self { list.asksForDiscarded } else { false } }

  /// The searched words that the print in a picture may have.
  var printSearches: [WordSearch] {
    if case .items(let list) = self { list.listing.query?.printSearches ?? [] } else { [] }
  }

  /// How far out of the way an item of a slideshow may be.
  var reachOfSlideshow: Visibility {
    if case .items(let list) = self { Purpose.picking.reach(of: list.listing.query) } else { .shown }
  }

  /// The item at an index. In a list of faces, it comes with the face that it is listed for.
  subscript(index: Int) -> (item: Item, face: FaceID?)? {
    switch self {
    case .items(let list): list[index].map { ($0, nil) }
    case .faces(_, let window): window[index].map { ($0.item, $0.id) }
    }
  }

  func requests(around index: Int) -> [any Request] {
    let start = max(0, index / 32 - 1) * 32
    switch self {
    case .items(let list): return list.requests(for: start..<start + 96)
    case .faces(let list, _): return [FacesRequest(list: list, range: start..<start + 96)]
    }
  }

  /// Takes an answer. Returns the new index of the entry that was at `index`.
  mutating func receive(_ answer: Answer, following index: Int) -> Int? {
    switch self {
    case .items(var list):
      let moved = list.receive(answer, following: index)
      self = .items(list)
      return moved
    case .faces(let list, let old):
      guard let (_, window) = answer.to(FacesRequest.self) else { return nil }
      self = .faces(list, window)
      return window.index { $0.id == old[index]?.id }
    }
  }
}
