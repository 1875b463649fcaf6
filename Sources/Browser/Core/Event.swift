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
  /// Files may have come, gone or changed.
  case foldersChanged
  case agreementChanged(Bool)
  case loaded(Request, Reply)
  /// Time has passed while `isAnimating`.
  case tick(seconds: Double)
  /// Nil when the export is over.
  case exportProgress(ScanProgress?)
  case exportWouldOverwrite(Export)
  case done(String)
  case failed(String)
}

/// Everything that the browser can ask of the world.
package enum Effect: Equatable, Sendable {
  /// Opens the library, or tries again.
  case start
  case restoreBackup
  case agree
  case scan
  case stopScan
  case changeFolder(BytePath, isAdding: Bool)
  case load(Request)
  case correct(Correction)
  case export(Export)
  case stopExport
  case copyFiles(CopyOrder)
  case copyToClipboard(BytePath)
  /// A video is opened at a time.
  case openOutside(BytePath, at: Double?)
  case wipe
  case redraw
  case suspend
  case quit
}

package enum Request: Hashable, Sendable {
  case people(hidden: Bool, limit: Int)
  case person(String)
  case names
  case profile(String)
  case faces(FaceList, Range<Int>)
  case split(String)
  case questions(limit: Int)
  case facesIn(item: Int)
  case sections(Listing)
  case items(Listing, Listing.Stretch)
  case video(item: Int)
  case frameTime(item: Int, from: Double, steps: Int)
  case storage
}

package enum Reply: Sendable {
  case people(PeopleList)
  case person(Person?)
  case names([Person])
  case profile(Profile)
  case faces(Window<Face>)
  case split([[String]])
  case questions([Question])
  case facesIn([Face])
  case sections([Listing.Section])
  case items([Item])
  case video(VideoDetails)
  case frameTime(Double)
  case storage(StorageReport)
}
