import Basics
import Model
import Screen

/// Draws a question. It has a row of faces for each of the two people, and beside them the photo that the candidate's
/// cover is from.
struct QuestionView {
  static let mostFaces = 5

  let question: Question
  /// Sample faces of each person. Until they are loaded, only the person's cover is shown.
  let samples: [PersonID: [Face]]

  func draw(on canvas: inout Canvas, _ context: Context) {
    let body = context.body.inset(x: 1)
    canvas.write(question.text, .title, in: body.row(0), .centre)
    let area = body.dropping(top: 1)
    let width = area.width * 3 / 5
    // Each row has a heading, a border above and below, and a line of years.
    let room = Size(width: width / 3 - 2, height: max(1, area.height / 2 - 4))
    let side = context.fit(PixelSize(side: 1), in: Rect(room)).size
    let rowHeight = side.height + 4
    let block = area.centred(Size(width: area.width, height: rowHeight * 2))
    for (index, person) in [question.person, question.candidate].enumerated() {
      let row = Rect(x: block.x, y: block.y + index * rowHeight, width: width, height: rowHeight).intersection(area)
      draw(person, in: row, side: side, role: index == 0 ? .border : .cursor, on: &canvas)
    }
    drawPhoto(in: block.dropping(left: width + 1, top: 1, bottom: 1), on: &canvas, context)
  }

  private func draw(_ person: Person, in row: Rect, side: Size, role: Role, on canvas: inout Canvas) {
    let name = person.name.map { Span($0, .title) } ?? Span("No name", .muted)
    canvas.write([name, Span("   " + person.counts, .muted)], in: row.row(0).inset(x: 1))
    let faces = (samples[person.id] ?? []).prefix(row.width / (side.width + 2)).sorted { (face: Face) in
      face.item.taken?.digits ?? 0
    }
    let tiles = faces.map { (id: $0.id, year: $0.item.taken?.year) }
    for (column, tile) in (tiles.isEmpty ? [(person.cover, nil)] : tiles).enumerated() {
      let rect = Rect(
        x: row.x + column * (side.width + 2), y: row.y + 1, width: side.width + 2, height: side.height + 2)
      canvas.border(rect, role, visible: row)
      canvas.place(Placement(.face(tile.id), in: rect.inset(x: 1, y: 1).intersection(row)))
      let caption = Rect(x: rect.x, y: rect.maxY, width: rect.width, height: 1).intersection(row)
      canvas.write(tile.year.map { "\($0)" } ?? "", .muted, in: caption, .centre)
    }
  }

  private func drawPhoto(in area: Rect, on canvas: inout Canvas, _ context: Context) {
    let item = question.face.item
    let outline = PictureSource.Outline(box: question.face.box, isCurrent: true)
    let source =
      question.face.time.map { PictureSource.frame(item: item.id, time: $0) }
      ?? .photo(item: item.id, region: .whole, outlines: [outline])
    canvas.place(Placement(source, standIn: .preview(item: item.id), in: context.fit(item.size, in: area)))
  }
}
