import Basics
import Model
import Screen

/// Lays out and draws a sheet. Under the question is a row of the subjects' own faces, and under that the entries.
struct SheetView {
  private static let columns = 6
  /// The question, the years under the subjects' faces, and the gaps around two rows of entries take this many lines.
  private static let linesWithoutPictures = 5

  let sheet: Sheet
  let context: Context

  /// The pictures are as large as they can be with a whole sheet in view.
  private var pictureHeight: Int {
    let width = (context.body.width - 2) / Self.columns - 2
    let byWidth = Int((Double(width) * context.cell.aspect).rounded())
    return max(2, min(byWidth, (context.body.height - Self.linesWithoutPictures) / 3))
  }

  /// Whatever height is left over goes between the three parts.
  private var gap: Int { min(1, max(0, context.body.height - Self.linesWithoutPictures - 3 * pictureHeight) / 2) }

  var layout: GridLayout {
    let area = context.body.dropping(top: pictureHeight + 2 + 2 * gap)
    return GridLayout([GridSection(count: sheet.entries.count)], in: area, shrinksToFit: true, context)
  }

  private var question: String {
    let first = sheet.subjects[0].person
    switch sheet.topic {
    case .more: return "Which of these are \(first.name ?? "the person at the top")?"
    case .joined: return "Are these all \(first.title)?"
    case .between: return "Which are \(first.title), and which \(sheet.subjects[1].person.title)?"
    }
  }

  private var note: String {
    switch sheet.topic {
    case .more where sheet.longShotCount == sheet.entries.count: "Only long shots are left"
    case .more where sheet.longShotCount > 0: "Those marked ? are long shots"
    case .more: "The likeliest first"
    case .joined: "\(sheet.entries.count.grouped) new, the least certain first"
    case .between: "They look alike"
    }
  }

  /// Says what answering would do, once a face is ticked. An entry can stand for many faces.
  private func outcome(owners: [PersonID?]) -> String? {
    let ticked = zip(sheet.entries, owners).filter { $1 != nil }.flatMap(\.0.faces).count
    guard case .more = sheet.topic, ticked > 0 else { return nil }
    let rest = sheet.entries.flatMap(\.faces).count - ticked
    return "\(context.key(.same, in: .review)) adds \(ticked.grouped)"
      + (rest > 0 ? ", and rules out \(rest.grouped)" : "")
  }

  func drawHead(owners: [PersonID?], on canvas: inout Canvas) {
    let head = context.body.inset(x: 1)
    let used = canvas.write(question, .title, in: head.row(0))
    canvas.write(outcome(owners: owners) ?? note, .highlight, in: head.row(0).dropping(left: used + 2), .right)
    let width = head.width / sheet.subjects.count
    for (index, subject) in sheet.subjects.enumerated() {
      let area = Rect(x: head.x + index * width, y: head.y + 1 + gap, width: width, height: pictureHeight + 1)
      draw(subject, in: area.intersection(head), on: &canvas)
    }
  }

  private func draw(_ subject: Sheet.Subject, in area: Rect, on canvas: inout Canvas) {
    let side = Size(width: Int((Double(pictureHeight) / context.cell.aspect).rounded()), height: pictureHeight)
    let count = max(1, (area.width + 2) / (side.width + 2))
    let faces = subject.references.prefix(count).sorted { (face: Face) in face.item.attested?.digits ?? 0 }
    for (column, face) in faces.enumerated() {
      let rect = Rect(x: area.x + column * (side.width + 2), y: area.y, width: side.width, height: side.height)
      canvas.place(Placement(.face(face.id), in: rect.intersection(area)))
      let year = face.item.attested.map { " \($0.year)" } ?? ""
      let name = subject.person.shortName?.truncated(to: side.width - year.columns) ?? ""
      let line = Rect(x: rect.x, y: rect.maxY, width: side.width + 1, height: 1)
      canvas.write([Span(name), Span(name.isEmpty ? year.trimmed : year, .muted)], in: line.intersection(area))
    }
  }

  func tile(for entry: Sheet.Entry, owner: PersonID?) -> Tile {
    let signs = [
      entry.faces.count > 1 ? "+\(entry.faces.count - 1)" : nil, entry.suggestion?.isLongShot == true ? "?" : nil,
    ]
    let badge = signs.compactMap { $0 }.joined(separator: " ")
    var tile = Tile(picture: .face(entry.face.id), badge: badge.isEmpty ? nil : badge)
    if sheet.subjects.count > 1 {
      let index = sheet.subjects.firstIndex { $0.person.id == owner }
      let names = sheet.subjects.map { $0.person.shortName ?? "" }
      let name = index.map { names[0] == names[1] ? sheet.subjects[$0].person.title : names[$0] }
      tile.picks = [Span(name ?? "neither", index == 0 ? .selected : index == 1 ? .highlight : .muted)]
    } else {
      tile.isSelected = owner != nil
      tile.picks = entry.face.item.attested.map { [Span("\($0.year)", .muted)] } ?? []
    }
    return tile
  }

  func status(of entry: Sheet.Entry) -> String {
    let signs = (entry.suggestion?.signs ?? []).map { sign in
      switch sign {
      case .saidPresent: "said to be in this photo"
      case .baby: "a baby at the right time"
      case .rightAge: "the right age"
      case .sameOccasion: "seen on the same occasion"
      case .usualCompany: "in their usual company"
      }
    }
    let size = entry.faces.count > 1 ? ["a group of \(entry.faces.count.grouped)"] : []
    let parts = [entry.suggestion?.outlook.sentenceCased].compactMap { $0 } + size + signs
    let facts = parts.map { $0 + " · " }.joined()
    return facts
      + context.pathLine(entry.face.item).truncated(
        to: max(1, context.size.width - 2 - facts.columns), keepingEnd: true)
  }
}

extension Person {
  fileprivate var shortName: String? { name?.split(separator: " ").first.map(String.init) }
}
