import Basics

/// Files to copy or link into a folder.
package struct CopyOrder: Equatable, Sendable {
  /// The files to copy. Unlike those of an `ItemSet`, these paths are used as given, without consulting the catalog.
  package enum Source: Equatable, Sendable {
    case files([BytePath])
    case listing(Listing)
  }

  package var source: Source
  package var folder: BytePath
  package var asLinks: Bool

  package init(_ source: Source, into folder: BytePath, asLinks: Bool) {
    self.source = source
    self.folder = folder
    self.asLinks = asLinks
  }
}
