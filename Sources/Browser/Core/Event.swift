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
  /// Some work waits for another process, as the sentence says. Nil when that wait is over.
  case waiting(String?)
  /// Analysis cannot run.
  case blocked(Obstacle)
  /// By this process or another. What is on the screen is loaded again.
  case libraryChanged
  /// Files may have come, gone or changed.
  case foldersChanged
  case agreementChanged(Bool)
  /// The catalog's identity as it is now. It differs after a wipe, by this process or another.
  case catalogSeen(identity: String?)
  case loaded(Answer)
  case loadFailed(AnyRequest, reason: String)
  /// A correction is stored, or has failed.
  case corrected
  /// Time has passed while `isAnimating`.
  case tick(seconds: Double)
  case sound(SoundReport)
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
  /// Turning it on may fetch the model. A scan follows either way.
  case setScenes(isOn: Bool)
  case changeFolder(BytePath, isAdding: Bool)
  case load(AnyRequest)
  /// Its answer is no longer wanted, so that a held key builds no backlog.
  case withdraw(AnyRequest)
  case correct(Correction)
  case trash(TrashOrder)
  case export(Export)
  case exportPhotos(PhotoExport)
  case stopExport
  case copyFiles(CopyOrder)
  case copyToClipboard(BytePath)
  /// A video is opened at a time.
  case openOutside(BytePath, at: Double?)
  case sound(SoundOrder)
  case wipe
  /// Those that were loaded may show what has been wiped.
  case forgetPictures
  case redraw
  case suspend
  case quit
}
