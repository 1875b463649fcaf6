import Basics
import Model

/// The named faces that one program wrote for one picture.
package struct TagSet: Codable, Equatable, Sendable {
  package struct Tag: Codable, Equatable, Sendable {
    package let name: String
    package let box: Box

    /// Fails for what is no name or no box.
    init?(name: String?, box: Box?) {
      guard let name = name.flatMap({ try? PersonName.cleaned($0) }), let box, box.width > 0, box.height > 0,
        [box.x, box.y, box.width, box.height].allSatisfy((-1...2).contains)
      else { return nil }
      self.name = name
      self.box = box
    }
  }

  package let tags: [Tag]

  /// For the index of each face that a tag lands on, the name.
  ///
  /// Boxes should be in stored pixels, but many programs write upright ones. The reading that fits the faces better wins.
  func names(for faces: [Box], orientation: Orientation) -> [Int: String] {
    let readings = [tags.map(\.box), tags.map { orientation.inverse.apply(to: $0.box) }].map { boxes in
      // Hand-drawn boxes are often far larger than the face.
      func fit(_ tag: Int, _ face: Int) -> Double {
        boxes[tag].intersection(faces[face]).area > 0.3 * min(faces[face].area, boxes[tag].area)
          ? boxes[tag].overlap(faces[face]) : 0
      }
      let pairs = bestPairs(boxes.indices, faces.indices, minimum: 0.1, score: fit)
      return (pairs: pairs, fit: pairs.map(fit).reduce(0, +))
    }
    let best = readings[1].fit > readings[0].fit * 1.2 ? readings[1] : readings[0]
    return Dictionary(uniqueKeysWithValues: best.pairs.map { ($1, tags[$0].name) })
  }
}

extension XMPPacket {
  static let regions = "mwg-rs:Regions/mwg-rs:RegionList"

  /// MWG gives a box by its centre. Nil for a region that is not a face.
  func faceBox(at region: String) -> Box? {
    let numbers = ["x", "y", "w", "h"].compactMap {
      self["\(region)/mwg-rs:Area/stArea:\($0)"].flatMap { Double($0.trimmed) }
    }
    guard numbers.count == 4, self["\(region)/mwg-rs:Type"]?.trimmed.lowercased() ?? "face" == "face" else {
      return nil
    }
    return Box(midX: numbers[0], midY: numbers[1], width: numbers[2], height: numbers[3])
  }

  /// MWG's regions, then Microsoft's, which gives a box by its corner.
  package var tagSets: [TagSet] {
    let standard = elements(of: Self.regions).compactMap {
      TagSet.Tag(name: self["\($0)/mwg-rs:Name"], box: faceBox(at: $0))
    }
    let microsoft = elements(of: "MP:RegionInfo/MPRI:Regions").compactMap { region -> TagSet.Tag? in
      let numbers =
        self["\(region)/MPReg:Rectangle"]?.split(separator: ",").compactMap { Double(String($0).trimmed) } ?? []
      guard numbers.count == 4 else { return nil }
      return TagSet.Tag(
        name: self["\(region)/MPReg:PersonDisplayName"],
        box: Box(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3]))
    }
    return [standard, microsoft].filter { !$0.isEmpty }.map(TagSet.init)
  }
}
