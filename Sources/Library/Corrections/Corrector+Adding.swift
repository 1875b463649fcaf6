import Basics
import Decisions
import Metadata
import Model

extension Corrector {
  func addFace(in id: ItemID, box: Box?, to destination: Correction.Destination) async throws -> String {
    let (asset, item) = try await stores.catalog.read { try $0.items.entry(id) }
    guard item.kind == .photo else { throw Problem("\(item.path) is a video, and faces are added to photos only") }
    let faces = try await stores.catalog.read { try $0.faces.faces(inPhoto: id) }
    let target = try await target(destination)
    guard let box else { return try await addPresence(of: target, in: asset, among: faces) }

    let region = FaceRegion(
      content: asset.content, box: asset.orientation.inverse.apply(to: box.intersection(.whole)), time: nil)
    guard region.box.area > 0 else { throw Problem("the box covers nothing of the photo") }
    let found = faces.filter { $0.addition == nil }
    if let index = FaceRegion.match([region], to: found.map(\.region))[0] {
      return try await move([found[index].id], to: destination)
    }
    return try await edit("Added a face to \(target.title)") { editor in
      let person = try target.establish(in: &editor)
      try editor.addDrawnFace(at: region, of: person, sparing: Set(found.compactMap(\.anchor)))
    }
  }

  private func addPresence(of target: Target, in asset: Asset, among faces: [LocatedFace]) async throws -> String {
    try await edit("Noted that \(target.title) is in the photo") { editor in
      let person = try target.establish(in: &editor)
      if let own = faces.first(where: { $0.person == person }) {
        try editor.anchorFace(own, to: person, .confirmed)
      } else {
        try editor.addPresence(of: person, in: asset.content)
      }
    }
  }
}
