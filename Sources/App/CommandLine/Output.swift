import Basics
import Screen

/// A command's result, both as JSON and as text. Only the form that is printed is computed.
struct Output: Sendable {
  let json: @Sendable () -> JSON
  let bytes: @Sendable () -> [UInt8]
  var exitCode = ExitCode.done

  init(json: @autoclosure @escaping @Sendable () -> JSON, bytes: @autoclosure @escaping @Sendable () -> [UInt8]) {
    self.json = json
    self.bytes = bytes
  }

  /// Control characters in the lines are replaced, so that a name or a file name cannot command the terminal.
  init(json: @autoclosure @escaping @Sendable () -> JSON, lines: @autoclosure @escaping @Sendable () -> [String]) {
    self.init(json: json(), bytes: lines().flatMap { ($0.printable + "\n").utf8 })
  }

  static func done(_ text: String) -> Output { Output(json: .object(["done": text]), lines: [text]) }

  /// Aligns rows in columns. If there are no rows, not even the header is returned.
  static func table(header: [String]? = nil, _ rows: [[String]]) -> [String] {
    guard let first = rows.first else { return [] }
    let all = (header.map { [$0] } ?? []) + rows
    let widths = first.indices.dropLast().map { column in all.map { $0[column].columns }.max() ?? 0 }
    return all.map { row in (zip(row, widths).map { $0.padded(to: $1) } + row.suffix(1)).joined(separator: "  ") }
  }
}
