import Basics
import Screen

/// A command's result in both forms. Only the one that is printed is made.
struct Output: Sendable {
  let json: @Sendable () -> JSON
  let bytes: @Sendable () -> [UInt8]
  var exitCode = ExitCode.done

  init(json: @autoclosure @escaping @Sendable () -> JSON, bytes: @autoclosure @escaping @Sendable () -> [UInt8]) {
    self.json = json
    self.bytes = bytes
  }

  /// Names and file names in the lines reach the terminal as text alone.
  init(json: @autoclosure @escaping @Sendable () -> JSON, lines: @autoclosure @escaping @Sendable () -> [String]) {
    self.init(json: json(), bytes: lines().flatMap { ($0.printable + "\n").utf8 })
  }

  static func done(_ text: String) -> Output { Output(json: .object(["done": text]), lines: [text]) }

  /// Nothing at all where there are no rows under the header.
  static func table(header: [String]? = nil, _ rows: [[String]]) -> [String] {
    guard let first = rows.first else { return [] }
    let all = (header.map { [$0] } ?? []) + rows
    let widths = first.indices.dropLast().map { column in all.map { $0[column].columns }.max() ?? 0 }
    return all.map { row in (zip(row, widths).map { $0.padded(to: $1) } + row.suffix(1)).joined(separator: "  ") }
  }
}
