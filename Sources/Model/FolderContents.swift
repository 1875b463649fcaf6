/// The sorted names in a folder that can complete a path being typed.
package struct FolderContents: Equatable, Sendable {
  package static let musicExtensions: Set<String> = [
    "mp3", "m4a", "aac", "flac", "ogg", "oga", "opus", "wav", "aiff", "aif", "wma",
  ]
  package static let extensions = musicExtensions.union(["zip"])

  package let folders: [String]
  /// The names of the zip files and of the music.
  package let files: [String]

  package init(folders: [String], files: [String]) {
    self.folders = folders
    self.files = files
  }
}
