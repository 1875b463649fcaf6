import Basics
import Model
import Screen

struct PhotoPage: Page {
  let scope = KeyScope.photo
  private let face: Face
  private var showsBox = true

  init(face: Face) { self.face = face }

  func requests(_ context: Context) -> [Request] { [] }
  func receive(_ reply: Reply, to request: Request, _ context: Context) -> [Intent] { [] }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    guard action == .boxes else { return nil }
    showsBox.toggle()
    return []
  }

  func hints(_ context: Context) -> [Action] { [.boxes] }
  func status(_ context: Context) -> String {
    context.shortened(face.item.path).truncated(to: context.size.width - 2, keepingEnd: true)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let outlines = showsBox ? [PictureSource.Outline(box: face.box, isCurrent: true)] : []
    canvas.place(
      Placement(
        .photo(item: face.item.id, region: .whole, outlines: outlines), standIn: .preview(item: face.item.id),
        in: context.fit(face.item.size, in: context.body.inset(x: 1).dropping(top: 1))))
  }
}
