import Library
import Platform
import Synchronization

/// Decides when the library's folders are worth scanning again.
final class FolderWatcher: Sendable {
  /// The delay between a change and the scan. While many files are copied, one scan can so take in many of them.
  private static let quiet = Duration.seconds(1)
  /// The least time between scans of disks that are offline or on the network, which report no changes.
  private static let blindInterval = Duration.seconds(120)

  private let watcher = DirectoryWatcher()
  private let state = Mutex<(due: ContinuousClock.Instant?, scanStart: ContinuousClock.Instant?)>((nil, nil))

  var descriptor: Int32 { watcher.descriptor }

  /// When the next scan is due. It is nil during a scan, and changes made meanwhile are handled after it.
  var due: ContinuousClock.Instant? { state.withLock { $0.scanStart == nil ? $0.due : nil } }

  func noteChanges() {
    if !watcher.takeChanges().isEmpty { askForScan() }
  }

  func askForScan() {
    state.withLock { $0.due = min($0.due ?? .now + Self.quiet, .now + Self.quiet) }
  }

  /// Returns whether a scan is due, and if so resets the timer.
  func takeDue() -> Bool {
    guard let due, due <= .now else { return false }
    state.withLock { $0.due = nil }
    return true
  }

  func scanStarted() { state.withLock { $0 = (nil, .now) } }

  /// Starts watching during a scan that has listed every file, and continues with slow work. That scan should check
  /// `isOverdue` meanwhile.
  func startWatching(_ library: PhotoLibrary) async { await watch(library, whileScanning: true) }

  /// Whether a scan would be due if none were running.
  var isOverdue: Bool { state.withLock { $0.due.map { $0 <= .now } ?? false } }

  func scanEnded(in library: PhotoLibrary) async { await watch(library, whileScanning: false) }

  private func watch(_ library: PhotoLibrary, whileScanning isScanning: Bool) async {
    let known = watcher.watchCount
    let seesAll = (try? await library.watchFolders(with: watcher)) ?? true
    state.withLock { state in
      // Files may have arrived in a new directory after it was listed and before it was watched.
      let wait =
        watcher.watchCount > known
        ? Self.quiet : seesAll ? nil : max(Self.blindInterval, (.now - (state.scanStart ?? .now)) * 20)
      state = (state.due ?? wait.map { .now + $0 }, isScanning ? state.scanStart : nil)
    }
  }
}
