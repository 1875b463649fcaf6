import Basics

typealias FileID = TypedID<UnreadFile, Int>

/// A file that is new or has changed.
struct UnreadFile: Sendable {
  let id: FileID
  let path: BytePath
  let modified: Int
  let sidecars: [BytePath]
  /// The other photos and videos of its stem in its directory, but for those that have failed for good.
  var namesakes: [Namesake] = []
  /// What was at its path when that was last read.
  var earlier: (content: ContentID, end: FileEnd)?

  /// The ID of the library that reads it.
  var library = ""

  /// Those that it may be the other half of.
  var photos: [BytePath] { namesakes.filter { $0.role == .photo }.map(\.path) }
}

struct Namesake: Sendable {
  let path: BytePath
  /// The names of the sidecars that it may have.
  let sidecars: [BytePath]

  var role: Pairing.Role { Pairing(path.name).role }
}
