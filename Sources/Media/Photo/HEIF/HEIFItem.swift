import Basics

/// A picture, a tile or a piece of metadata in a HEIF file.
struct HEIFItem {
  struct Property {
    let type: String
    let body: ArraySlice<UInt8>
    /// Whether a reader that does not know it must leave the item alone.
    let isEssential: Bool
  }

  var type = ""
  var parts: [ArraySlice<UInt8>] = []
  /// Crops and turns apply in this order.
  var properties: [Property] = []

  subscript(property type: String) -> ArraySlice<UInt8>? { properties.first { $0.type == type }?.body }

  /// Before any crop or turn.
  var size: PixelSize? {
    guard let body = self[property: "ispe"] else { return nil }
    var cursor = ByteCursor(rest: body.dropFirst(4))
    return PixelSize(width: cursor.next(4), height: cursor.next(4))
  }

  /// What its `irot` and `imir` add up to.
  var orientation: Orientation {
    let probe = Box(x: 0, y: 0, width: 0.5, height: 0.25)
    var turned = probe
    for property in properties {
      guard let value = property.body.first else { continue }
      if property.type == "irot" {
        turned = [Orientation.upright, .turnLeft, .upsideDown, .turnRight][Int(value & 3)].apply(to: turned)
      }
      if property.type == "imir" { turned = (value & 1 == 0 ? Orientation.flipped : .mirrored).apply(to: turned) }
    }
    return Orientation.allCases.first { $0.apply(to: probe) == turned } ?? .upright
  }

  /// An item may have both an ICC profile and codes for its colours, each in a property of its own.
  func colours(ofKind kind: String) -> ArraySlice<UInt8>? {
    properties.first { $0.type == "colr" && $0.body.starts(with: kind.utf8) }?.body.dropFirst(4)
  }
}
