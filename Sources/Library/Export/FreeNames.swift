import Basics
import Platform

/// Hands out file names that differ even where letter case does not count. Cameras use the same ones again and again.
struct FreeNames {
  /// In bytes. It leaves room for a number and an ending.
  private static let longestStem = 235

  private var taken: Set<String>
  /// The last number that each name was given, so that a thousand namesakes take no million tries.
  private var numbers: [String: Int] = [:]

  /// Blocks. Without a folder, every name is free.
  init(in folder: BytePath?) throws {
    taken = Set(try (folder.map(FileSystem.list) ?? []).map { Self.key(of: $0.name) })
  }

  mutating func take(like name: BytePath) -> BytePath {
    let wanted = Self.key(of: name)
    let ending = name.bytes.dropFirst(name.withoutExtension.bytes.count)
    var stem = name.withoutExtension
    while stem.bytes.count > Self.longestStem { stem = BytePath(String(stem.description.dropLast())) }
    var candidate = BytePath(bytes: stem.bytes + ending)
    while !taken.insert(Self.key(of: candidate)).inserted {
      numbers[wanted, default: 1] += 1
      candidate = BytePath(bytes: stem.bytes + "-\(numbers[wanted, default: 1])".utf8 + ending)
    }
    return candidate
  }

  private static func key(of name: BytePath) -> String { name.description.lowercased() }
}
