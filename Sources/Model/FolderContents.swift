/// The sorted names in a folder that can complete a path being typed.
package struct FolderContents: Equatable, Sendable {
  package let folders: [String]
  package let zips: [String]

  package init(folders: [String], zips: [String]) {
    self.folders = folders
    self.zips = zips
  }
}
