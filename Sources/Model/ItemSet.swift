import Basics

/// The photos and videos that the user acts on.
package enum ItemSet: Equatable, Sendable {
  case items([ItemID])
  /// The items as they were on the screen, each with the path of the copy that was shown.
  case shown([Item])
  /// Items given by path. If copies of a picture differ, for example in their dates, the copy at that path counts.
  case files([BytePath])
  case listing(Listing)
}
