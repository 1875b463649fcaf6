import Basics
import Library
import Model
import Screen

/// The details of an item. They give everything about the copy that is shown, and for each other copy only what
/// differs.
struct DetailRows: Sendable {
  private struct Row: Equatable {
    let title: String
    let text: String
    var isPath = false
  }

  private static let indent = 10
  /// Texts are cut to this length, because a caption can be pages long, and is wrapped again for each frame.
  private static let longestText = 2000

  private var copies: [FileDetails] = []
  private var faces: [Face] = []

  mutating func receive(_ answer: Answer) {
    if let (_, latest) = answer.to(CopiesRequest.self) { copies = latest }
    if let (_, latest) = answer.to(FacesInItemRequest.self) { faces = latest }
  }

  /// Returns the height of the details. While those of the next item load, the previous height is kept, so that the
  /// picture is placed only once.
  func height(width: Int, _ context: Context) -> Int {
    copies.first.map { lines(for: $0.item, width: width, isBrief: true, context).count } ?? 4
  }

  /// - Parameter isBrief: Whether to limit each row to two lines, and a path to one.
  func lines(for item: Item, width: Int, isBrief: Bool, _ context: Context) -> [[Span]] {
    let room = max(1, width - Self.indent)
    return rows(for: item, context).flatMap { row in
      let text = row.isPath && isBrief ? row.text.truncated(to: room, keepingEnd: true) : row.text
      var lines = hangingLines(Span(row.title, .key), text, indent: Self.indent, width: width)
      if isBrief && lines.count > 2 {
        lines = [lines[0], [lines[1][0], Span(lines[1][1].text.truncated(to: room - 2) + " …")]]
      }
      return lines
    }
  }

  private func rows(for item: Item, _ context: Context) -> [Row] {
    let own = copies.filter { $0.item.id == item.id }
    let shown = own.first { $0.item.path == item.path } ?? own.first ?? FileDetails(item: item)
    let facts = Self.facts(of: shown)
    func path(of copy: FileDetails, title: String) -> Row {
      Row(
        title: title, text: context.shortened(copy.item.path) + (copy.item.isOffline ? " (offline)" : ""), isPath: true)
    }
    let size = Row(title: "Size", text: "\(item.size.width)×\(item.size.height), \(shown.item.fileSize.asByteSize)")
    let others = own.filter { $0 != shown }.flatMap { copy in
      let differing = Self.facts(of: copy).filter { !facts.contains($0) }
      return [path(of: copy, title: "Copy")] + differing.map { Row(title: "", text: "\($0.title): \($0.text)") }
    }
    return people(in: item) + facts + [size, path(of: shown, title: "Path")] + others
  }

  private func people(in item: Item) -> [Row] {
    let own = faces.filter { $0.item.id == item.id }
    let parts = own.namesWithAges + (own.unnamedCount > 0 ? ["\(own.unnamedCount.grouped) without a name"] : [])
    return parts.isEmpty ? [] : [Row(title: "People", text: parts.joined(separator: " · "))]
  }

  private static func facts(of file: FileDetails) -> [Row] {
    let date = [file.item.taken?.dateAndClock ?? "unknown", file.dateSource?.phrase].compactMap { $0 }
    let guess = file.guessedLocality.map { "probably \($0) (a guess from the photos around it)" }
    let place = [file.locality?.description ?? guess, file.coordinate?.description].compactMap { $0 }
    let texts: [(title: String, text: String?)] = [
      ("Date", date.joined(separator: ", ")), ("Place", place.joined(separator: " · ")), ("Title", file.words.title),
      ("Caption", file.words.caption),
      ("Keywords", file.words.keywords.map { $0.joined(separator: " > ") }.joined(separator: ", ")),
      ("Rating", file.rating.map { "\($0) of 5" }), ("Camera", file.item.camera), ("Text", file.printedText),
    ]
    return texts.compactMap { title, text in
      guard let text, !text.isEmpty else { return nil }
      let line = text.prefix(longestText).split(whereSeparator: \.isWhitespace).joined(separator: " ")
      return Row(title: title, text: line + (text.count > longestText ? "…" : ""))
    }
  }
}
