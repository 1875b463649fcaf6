import Basics
import Model
import Screen

/// Divides a page between a text and the photo that it is about. A narrow window has room only for the text.
struct CaptionedLayout {
  private static let narrowestWithPhoto = 110

  let text: Rect
  private let photo: Rect

  init(_ context: Context) {
    let area = context.body.inset(x: 2).dropping(top: 1)
    let hasPhoto = context.size.width >= Self.narrowestWithPhoto
    text = area.dropping(right: hasPhoto ? area.width / 2 : 0)
    photo = area.dropping(left: text.width + 3, bottom: 1)
  }

  func drawPhoto(of item: Item, on canvas: inout Canvas, _ context: Context) {
    if !photo.isEmpty { canvas.place(context.placement(of: item, in: photo)) }
  }
}
