import Browser
import Library
import Model
import Synchronization

/// The browser's scan, with the steps before and after it. Only one runs at a time, and the next may cancel it.
final class ScanJob: Sendable {
  private let library: PhotoLibrary
  private let events: Mailbox<Event>
  private let folderWatcher: FolderWatcher
  /// Whether to turn on search by description. This survives a cancelled job, so that the next one continues the
  /// download.
  private let wantsScenes = Atomic(false)

  init(library: PhotoLibrary, events: Mailbox<Event>, folderWatcher: FolderWatcher) {
    self.library = library
    self.events = events
    self.folderWatcher = folderWatcher
  }

  /// Sets whether the next job first turns on search by description.
  func setWantsScenes(_ isWanted: Bool) { wantsScenes.store(isWanted, ordering: .relaxed) }

  func run() async {
    guard !Task.isCancelled else { return }
    folderWatcher.scanStarted()
    do {
      if wantsScenes.load(ordering: .relaxed) { try await turnOnScenes() }
      try await scan()
    } catch let error where error is CancellationError || error is StoppedByWipe {
    } catch let obstacle as Obstacle where obstacle.concernsOneAnalysis {
      events.post(.failed("\(obstacle)"))
    } catch {
      events.post(.blocked(Obstacle(await library.explain(error))))
      // Browsing and highlights need no models.
      if error is Obstacle { _ = try? await library.scan(usingModels: false, report: report) }
    }
    if !Task.isCancelled, let report = try? await library.takeArrivals(), report.arrivals.contains(where: \.isNotable) {
      events.post(.arrived(report))
    }
    await tellNews()
    await library.unloadModels()
    await folderWatcher.scanEnded(in: library)
    events.post(.progress(nil))
    events.post(.libraryChanged)
  }

  @Sendable private func report(_ progress: ScanProgress) { events.post(.progress(progress)) }

  private func tellNews() async {
    if !Task.isCancelled, let news = try? await library.takeNews() { events.post(.news(news)) }
  }

  private func turnOnScenes() async throws {
    do {
      try await library.turnOnScenes(report: report)
      events.post(.done("Search by description is on"))
    } catch let error where !(error is CancellationError) {
      events.post(.failed("\(error)"))
    }
    setWantsScenes(false)
  }

  /// Scans, and interrupts the second pass whenever there are new files to take in.
  private func scan() async throws {
    let secondPass = SecondPass { [self] in
      await tellNews()
      await folderWatcher.startWatching(library)
    } mustYield: { [folderWatcher] in
      folderWatcher.isOverdue
    }
    try await library.scan(secondPass: secondPass, report: report)
    while folderWatcher.isOverdue, try await library.hasSlowAnalyses() {
      folderWatcher.scanStarted()
      try await library.scan(secondPass: secondPass, report: report)
    }
  }
}

extension Arrival {
  private static let fewTaggedFiles = 20

  /// Whether it is worth a dialog. A few stars or names in XMP are not, since cameras and file managers write them too.
  fileprivate var isNotable: Bool {
    origin != .xmp || files > Self.fewTaggedFiles || favourites + discarded + rotations > 0
  }
}

extension Obstacle {
  /// Makes an obstacle from an error that keeps the library from opening, or a scan from running.
  init(_ error: any Error) {
    if let damage = error as? DamagedNames, let day = damage.backup {
      self.init(
        problem: damage.problem, remedy: "Restore the backup from \(day). The damaged file is kept beside the backups.")
      offersBackup = true
      return
    }
    self =
      error as? Obstacle
      ?? Obstacle(problem: "\(error)", remedy: "Fix that and retry, or keep the library elsewhere with --data-dir.")
  }
}
