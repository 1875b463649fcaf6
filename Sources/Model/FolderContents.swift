/// The names in a folder that matter to a path being typed, in order.
package struct FolderContents: Equatable, Sendable {
  package let folders: [String]
  package let zips: [String]

  package init(folders: [String], zips: [String]) {
    self.folders = folders
    self.zips = zips
  }
}
