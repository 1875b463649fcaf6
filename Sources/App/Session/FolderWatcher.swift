import Library
import Platform
import Synchronization

/// Says when the library's folders are worth scanning again.
final class FolderWatcher: Sendable {
  /// A copy of many files is let go on for a moment, so that one scan takes many.
  private static let quiet = Duration.seconds(1)
  /// For disks that are offline or on the network, which tell us nothing.
  private static let blindInterval = Duration.seconds(120)

  private let watcher = DirectoryWatcher()
  private let state = Mutex<(due: ContinuousClock.Instant?, scanStart: ContinuousClock.Instant?)>((nil, nil))

  var descriptor: Int32 { watcher.descriptor }

  /// Nil during a scan: what changes meanwhile is taken up after it.
  var due: ContinuousClock.Instant? { state.withLock { $0.scanStart == nil ? $0.due : nil } }

  func noteChanges() {
    if !watcher.takeChanges().isEmpty { askForScan() }
  }

  func askForScan() {
    state.withLock { $0.due = min($0.due ?? .now + Self.quiet, .now + Self.quiet) }
  }

  /// Returns whether a scan is due, once.
  func takeDue() -> Bool {
    guard let due, due <= .now else { return false }
    state.withLock { $0.due = nil }
    return true
  }

  func scanStarted() { state.withLock { $0 = (nil, .now) } }

  /// For a scan that has seen every file, and goes on with slow work. It should ask `isOverdue` meanwhile.
  func startWatching(_ library: PhotoLibrary) async { await watch(library, whileScanning: true) }

  /// Whether a scan would be due if none were running.
  var isOverdue: Bool { state.withLock { $0.due.map { $0 <= .now } ?? false } }

  func scanEnded(in library: PhotoLibrary) async { await watch(library, whileScanning: false) }

  private func watch(_ library: PhotoLibrary, whileScanning isScanning: Bool) async {
    let known = watcher.watchCount
    let seesAll = (try? await library.watchFolders(with: watcher)) ?? true
    state.withLock { state in
      // Files may have come into a new directory between its listing and its watch.
      let wait =
        watcher.watchCount > known
        ? Self.quiet : seesAll ? nil : max(Self.blindInterval, (.now - (state.scanStart ?? .now)) * 20)
      state = (state.due ?? wait.map { .now + $0 }, isScanning ? state.scanStart : nil)
    }
  }
}
