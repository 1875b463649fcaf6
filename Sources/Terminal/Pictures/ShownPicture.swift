import Screen

/// An encoded picture with its rectangle on the screen.
package struct ShownPicture: Equatable {
  package let picture: EncodedPicture
  package let rect: Rect
  /// Whether text may stand on top of it.
  let isUnderText: Bool

  package init(_ picture: EncodedPicture, in rect: Rect, isUnderText: Bool = false) {
    self.isUnderText = isUnderText
    self.picture = picture
    self.rect = rect
  }

  /// The pieces that fit into the rectangle.
  var pieces: ArraySlice<EncodedPicture.Piece> { picture.pieces.prefix { $0.row < rect.height } }

  package static func == (left: Self, right: Self) -> Bool { left.picture === right.picture && left.rect == right.rect }
}
