import Basics
import Platform

/// Hands out file names that are unique even when letter case is ignored. Cameras reuse the same names.
struct FreeNames {
  /// The longest stem, in bytes. It leaves room for a number and an ending.
  private static let longestStem = 235

  private var taken: Set<String>
  /// The last number that each name was given, so that a thousand files with one name do not take a million tries.
  private var numbers: [String: Int] = [:]

  /// Lists the names that are taken in a folder. Without a folder, every name is free. It blocks.
  init(in folder: BytePath?) throws {
    taken = Set(try (folder.map(FileSystem.list) ?? []).map { Self.key(of: $0.name) })
  }

  mutating func take(like name: BytePath) -> BytePath { take(like: [name])[0] }

  /// Returns free names for the files of one item. If they need a number they all get the same, so that they stay a
  /// pair.
  mutating func take(like names: [BytePath]) -> [BytePath] {
    func isSameLetter(_ one: UInt8, _ other: UInt8) -> Bool { one | 0x20 == other | 0x20 }
    let first = names[0].withoutExtension.bytes
    let shared = names.map { zip($0.withoutExtension.bytes, first).prefix(while: isSameLetter).count }.min() ?? 0
    let parts = names.map { name in
      var stem = BytePath(bytes: name.bytes.prefix(shared))
      while stem.bytes.count > Self.longestStem { stem = BytePath(String(stem.description.dropLast())) }
      return (stem: stem.bytes, ending: Array(name.bytes.dropFirst(shared)))
    }
    let wanted = Self.key(of: names[0])
    var candidates = parts.map { BytePath(bytes: $0.stem + $0.ending) }
    while candidates.contains(where: { taken.contains(Self.key(of: $0)) }) {
      numbers[wanted, default: 1] += 1
      let number = Array("-\(numbers[wanted, default: 1])".utf8)
      candidates = parts.map { BytePath(bytes: $0.stem + number + $0.ending) }
    }
    taken.formUnion(candidates.map(Self.key))
    return candidates
  }

  private static func key(of name: BytePath) -> String { name.description.lowercased() }
}
