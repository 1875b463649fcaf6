import Basics

/// The photos and videos that the user acts on.
package enum ItemSet: Equatable, Sendable {
  case items([ItemID])
  /// Where copies of a picture differ, as in their dates, that very copy counts.
  case files([BytePath])
  case listing(Listing)
}
