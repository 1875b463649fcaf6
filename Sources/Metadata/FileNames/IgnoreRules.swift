import Basics
import Model
import Platform

/// What a scan leaves out: junk, and the patterns of the `.likenessignore` files on the way down.
package struct IgnoreRules: Sendable {
  private struct Rule: Sendable {
    let depth: Int
    /// The pattern's parts, one for each level of the path. `**` stands for any number of levels.
    let parts: [String]
    let isException: Bool
    let isForDirectories: Bool
  }

  package static let fileName = ".likenessignore"
  private static let junk: Set<String> = [
    "@eadir", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", "@__thumb", "__macosx", "$recycle.bin",
    "recycler",
    "system volume information", "lost+found",
  ]
  /// The endings of folders that hold only another program's previews.
  private static let previewBundles: Set<String> = ["lrdata", "lrcat-data", "lrprev"]
  /// The endings of other programs' libraries, which hold previews beside the user's files.
  private static let libraryBundles: Set<String> = [
    "photoslibrary", "photolibrary", "migratedphotolibrary", "aplibrary", "migratedaplibrary", "cocatalog",
  ]
  private static let longestPattern = 1000

  private var rules: [Rule] = []

  package init() {}

  /// Adds the patterns of the ignore file in `directory`. Returns a message for each line that is not a valid pattern.
  package mutating func add(_ file: String, in directory: BytePath) -> [String] {
    TypedText.lines(file).compactMap { number, line in
      let isException = line.hasPrefix("!")
      var text = String(line.dropFirst(isException ? 1 : 0)).trimmed.folded.replacing("\\", with: "/")
      if text.hasPrefix("./") { text.removeFirst() }
      let parts = text.split(separator: "/").map { String($0).trimmed }
      guard !parts.isEmpty, text.utf8.count <= Self.longestPattern,
        !text.unicodeScalars.contains(where: \.isControlling)
      else {
        return "line \(number): this is not a pattern of up to \(Self.longestPattern) characters"
      }
      let isAnchored = text.dropLast().contains("/")
      rules.append(
        Rule(
          depth: directory.components.count, parts: isAnchored ? parts : ["**"] + parts, isException: isException,
          isForDirectories: text.hasSuffix("/")))
      return nil
    }
  }

  /// Returns whether a scan leaves out this entry. The last pattern that matches decides.
  package func excludes(_ name: BytePath, in directory: BytePath, isDirectory: Bool) -> Bool {
    let isJunk = name.bytes.first == UInt8(ascii: ".") || (isDirectory && Self.isJunk(folder: name, in: directory))
    guard !rules.isEmpty else { return isJunk }
    let levels = (directory.components + [name]).map(\.description.folded)
    let deciding = rules.last {
      (isDirectory || !$0.isForDirectories) && Self.match($0.parts, Array(levels.dropFirst($0.depth)))
    }
    return deciding.map { !$0.isException } ?? isJunk
  }

  private static func isJunk(folder: BytePath, in directory: BytePath) -> Bool {
    let name = folder.description.lowercased()
    if libraryBundles.contains(directory.fileExtension) || directory.name == BytePath("iPhoto Library") {
      return !["originals", "masters"].contains(name)
    }
    return junk.contains(name) || previewBundles.contains(folder.fileExtension)
  }

  private static func match(_ parts: [String], _ levels: [String]) -> Bool {
    var reached: Set<Int> = [0]
    for part in parts {
      guard let first = reached.min() else { return false }
      reached =
        part == "**"
        ? Set(first...levels.count)
        : Set(reached.filter { $0 < levels.count && FileSystem.name(levels[$0], matches: part) }.map { $0 + 1 })
    }
    return reached.contains(levels.count)
  }
}
