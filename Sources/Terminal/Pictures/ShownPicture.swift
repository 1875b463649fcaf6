import Screen

/// An encoded picture with its rectangle on the screen.
package struct ShownPicture: Equatable {
  package let picture: EncodedPicture
  package let rect: Rect

  package init(_ picture: EncodedPicture, in rect: Rect) {
    self.picture = picture
    self.rect = rect
  }

  /// The pieces that fit into the rectangle.
  var pieces: ArraySlice<EncodedPicture.Piece> { picture.pieces.prefix { $0.row < rect.height } }

  package static func == (left: Self, right: Self) -> Bool { left.picture === right.picture && left.rect == right.rect }
}
