import Basics
import Model
import Screen

/// Everything that can happen to the browser.
package enum Event: Sendable {
  case input(Input)
  case resized(Size, cell: PixelSize)
  case opened(hasAgreed: Bool, hasFolders: Bool)
  /// The scan's progress, or nil when the scan is over.
  case progress(ScanProgress?)
  /// A sentence about work that is waiting for another process, or nil when that wait is over.
  case waiting(String?)
  /// A scan has brought something from another program.
  case arrived(ArrivalReport)
  /// Scans have brought something, or the day has photos from earlier years.
  case news(News)
  /// Analysis cannot run.
  case blocked(Obstacle)
  /// This process or another has changed the library, so what is on the screen must be loaded again.
  case libraryChanged
  /// Files may have been added, removed or changed.
  case foldersChanged
  case agreementChanged(Bool)
  /// The catalog's current identity. It changes when this process or another wipes the library.
  case catalogSeen(identity: String?)
  case loaded(Answer)
  case loadFailed(AnyRequest, reason: String)
  /// A correction has been stored, or has failed.
  case corrected
  /// Time has passed while `isAnimating`.
  case tick(seconds: Double)
  case sound(SoundReport)
  /// The export's progress, or nil when the export is over.
  case exportProgress(ScanProgress?)
  case exportWouldOverwrite(Export)
  case done(String)
  case failed(String)
}

/// Everything that the browser can ask to have done outside itself.
package enum Effect: Equatable, Sendable {
  /// Opens the library, or tries to open it again.
  case start
  case restoreBackup
  case agree
  case scan
  case stopScan
  /// Turns search by description on or off. Turning it on may download the model. A scan follows either way.
  case setScenes(isOn: Bool)
  /// Turns the reading of words in pictures on or off. A scan follows either way.
  case setText(isOn: Bool)
  case changeFolder(BytePath, isAdding: Bool)
  case load(AnyRequest)
  /// Withdraws a request whose answer is no longer wanted, so that a held key builds no backlog.
  case withdraw(AnyRequest)
  case correct(Correction)
  case trash(TrashOrder)
  case export(Export)
  case exportPhotos(PhotoExport)
  case stopExport
  case copyFiles(CopyOrder)
  case copyToClipboard([UInt8])
  /// Opens a file in another program. A video opens at the given time.
  case openOutside(BytePath, at: Double?)
  case sound(SoundOrder)
  case wipe
  /// Drops the loaded pictures, which may show what has been wiped.
  case forgetPictures
  case redraw
  case suspend
  case quit
}
