import Basics
import Model
import Testing

struct TypedSizeTests {
  @Test(arguments: [
    ("size:100MB..", 100_000_000...Int.max), ("SIZE:..500kb", 0...500_000),
    ("size:1..2.5G", 1_000_000_000...2_500_000_000),
    ("size:1,5MB..", 1_500_000...Int.max), ("size:1,500kB..", 1_500_000...Int.max), ("size:>2MiB", 2_097_152...Int.max),
    ("size:5MB", 5_000_000...5_999_999), ("size:1234", 1234...1234), ("size:\"2 MB..\"", 2_000_000...Int.max),
  ])
  func aSizeIsReadAsPeopleTypeIt(text: String, bytes: ClosedRange<Int>) throws {
    #expect(try Query.parse(text, people: []) == .size(bytes))
  }

  @Test(arguments: ["size:", "size:..", "size:big", "size:5..1MB", "size:3XB", "size:999999999999999TB"])
  func whatIsNoSizeIsRefused(text: String) {
    #expect(throws: QueryError.self) { try Query.parse(text, people: []) }
  }
}
