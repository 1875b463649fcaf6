import Basics
import Model
import Screen

/// Everything that can happen to the browser.
package enum Event: Sendable {
  case input(Input)
  case resized(Size, cell: PixelSize)
  case opened(hasAgreed: Bool, hasFolders: Bool)
  /// Nil when the scan is over.
  case progress(ScanProgress?)
  /// Analysis cannot run.
  case blocked(Obstacle)
  /// By this process or another. What is on the screen is loaded again.
  case libraryChanged
  case agreementChanged(Bool)
  case loaded(Request, Reply)
  case done(String)
  case failed(String)
}

/// Everything that the browser can ask of the world.
package enum Effect: Equatable, Sendable {
  /// Opens the library, or tries again.
  case start
  case agree
  case scan
  case stopScan
  case load(Request)
  case correct(Correction)
  case wipe
  case redraw
  case suspend
  case quit
}

package enum Request: Hashable, Sendable {
  case people(hidden: Bool, limit: Int)
  case person(String)
  case faces(of: String, Range<Int>)
  case facesIn(item: Int)
  case storage
}

package enum Reply: Sendable {
  case people(PeopleList)
  case person(Person?)
  case faces(Window<Face>)
  case facesIn([Face])
  case storage(StorageReport)
}
