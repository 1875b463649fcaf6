import Basics

/// A picture, a tile or a piece of metadata in a HEIF file.
struct HEIFItem {
  struct Property {
    let type: String
    let body: ArraySlice<UInt8>
    /// Whether a reader that does not know this property must refuse the item.
    let isEssential: Bool
  }

  var type = ""
  var parts: [ArraySlice<UInt8>] = []
  /// The item's properties. Crops and rotations apply in this order.
  var properties: [Property] = []

  subscript(property type: String) -> ArraySlice<UInt8>? { properties.first { $0.type == type }?.body }

  /// The size before any crop or rotation.
  var size: PixelSize? {
    guard let body = self[property: "ispe"] else { return nil }
    var cursor = ByteCursor(rest: body.dropFirst(4))
    return PixelSize(width: cursor.next(4), height: cursor.next(4))
  }

  /// The combined effect of the item's `irot` and `imir` properties.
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

  /// Returns the colour property of one kind. An item may have both an ICC profile and colour codes, each in its own
  /// property.
  func colours(ofKind kind: String) -> ArraySlice<UInt8>? {
    properties.first { $0.type == "colr" && $0.body.starts(with: kind.utf8) }?.body.dropFirst(4)
  }
}
