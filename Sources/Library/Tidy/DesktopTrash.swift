import Basics
import CGIO
import Decisions
import Foundation
import Platform

/// The trash that file managers show, as freedesktop.org specifies it. Every call blocks.
///
/// GIO moves files there, but this type brings them back. GIO lists and restores files only through a desktop's daemon,
/// which a server lacks.
struct DesktopTrash {
  enum Return: Sendable {
    case restored
    /// The file never left, or somebody has already brought it back.
    case inPlace
    case gone
  }

  private let home: BytePath
  /// For each trash that was read, the names in it by the paths that they came from.
  private var contents: [BytePath: [BytePath: [BytePath]]] = [:]

  init(environment: Environment) { home = environment.dataHome / "Trash" }

  /// Moves a file to the trash. That is a rename on the file's own disk, so the file is always in one place or the
  /// other.
  static func put(_ path: BytePath) throws {
    guard let reason = path.withCString(likeness_trash) else { return }
    defer { g_free(reason) }
    throw Problem("no trash takes it (\(String(cString: reason)))")
  }

  /// Brings a file back from the trash. It never replaces another file.
  mutating func restore(_ entry: TrashEntry) throws -> Return {
    func isIt(_ path: BytePath) -> Bool {
      (try? FileStatus(path, followingLinks: false)).map { TrashEntry(entry.path, $0) } == entry
    }
    if isIt(entry.path) { return .inPlace }
    for (trash, top) in trashes(for: entry.path) {
      guard let name = names(in: trash, top: top)[entry.path]?.first(where: { isIt(trash / "files" / $0) }) else {
        continue
      }
      try FileSystem.makeDirectory(entry.path.parent, permissions: 0o777)
      try FileSystem.moveBack(trash / "files" / name, to: entry.path)
      try FileSystem.remove(trash / "info" / name + ".trashinfo")
      return .restored
    }
    return .gone
  }

  /// Returns the trashes that may hold a file. Another disk has its trash in its top folder, and the paths in it are
  /// relative to that folder.
  private func trashes(for path: BytePath) -> [(trash: BytePath, top: BytePath)] {
    [(home, home.parent)]
      + path.ancestors.flatMap { [($0 / ".Trash-\(geteuid())", $0), ($0 / ".Trash/\(geteuid())", $0)] }
  }

  private mutating func names(in trash: BytePath, top: BytePath) -> [BytePath: [BytePath]] {
    if let known = contents[trash] { return known }
    var names: [BytePath: [BytePath]] = [:]
    for info in (try? FileSystem.list(trash / "info")) ?? [] where info.status.kind == .file {
      guard let text = (trash / "info" / info.name).withCString(likeness_trashed_path) else { continue }
      defer { g_free(text) }
      let path = BytePath(cString: text)
      names[path.isAbsolute ? path : top / path, default: []].append(info.name.withoutExtension)
    }
    contents[trash] = names
    return names
  }
}
