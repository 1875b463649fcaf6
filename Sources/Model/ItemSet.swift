import Basics

/// The photos and videos that the user acts on.
package enum ItemSet: Equatable, Sendable {
  case items([ItemID])
  /// As they were on the screen, each with the copy that was shown.
  case shown([Item])
  /// Where copies of a picture differ, as in their dates, that very copy counts.
  case files([BytePath])
  case listing(Listing)
}
