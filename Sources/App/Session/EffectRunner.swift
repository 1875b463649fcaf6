import Basics
import Browser
import Library
import Model
import Platform

/// Turns the browser's effects into calls to the library, and their results into events.
final class EffectRunner {
  private let library: PhotoLibrary
  private let invocation: Invocation
  private let events: Mailbox<Event>
  private let storeWatcher: DirectoryWatcher
  private let folderWatcher: FolderWatcher
  private let loader: Loader
  /// For answers that take long in a large library, and must not hold up the next screen.
  private let slowLoader: Loader
  /// What the user decides is stored in the order in which it was decided. This is the last of that line.
  private var lastDecision: Task<Void, Never>?
  private var scan: Task<Void, Never>?
  private var regrouping: Task<Void, Never>?
  private var exporting: Task<Void, Never>?

  init(
    library: PhotoLibrary, invocation: Invocation, events: Mailbox<Event>, storeWatcher: DirectoryWatcher,
    folderWatcher: FolderWatcher
  ) {
    self.folderWatcher = folderWatcher
    (self.library, self.invocation, self.events, self.storeWatcher) = (library, invocation, events, storeWatcher)
    (loader, slowLoader) = (Loader(library: library, events: events), Loader(library: library, events: events))
  }

  func run(_ effect: Effect) {
    switch effect {
    case .start: start()
    case .restoreBackup:
      decide { library in
        try await library.restoreBackup()
        return "The names are restored from the backup"
      }
      start()
    case .agree:
      decide { library in
        try await library.agree()
        return nil
      }
      startScan()
    case .scan: startScan()
    case .changeFolder(let path, let isAdding):
      scan?.cancel()
      decide { library in
        if isAdding { try await library.addFolders([path]) } else { try await library.removeFolder(path) }
        return "\(isAdding ? "Added" : "Removed") \(path)"
      }
      start(addingFolders: false)
    case .stopScan: scan?.cancel()
    case .load(let request): (request.isSlow ? slowLoader : loader).load(request)
    case .correct(let correction):
      decide { try await $0.apply(correction) }
      regroup()
    case .wipe:
      scan?.cancel()
      regrouping?.cancel()
      decide { library in
        try await library.wipe(everything: false)
        return "Wiped the analysis; names are kept"
      }
    case .export(let export):
      startExport { [events] library, report in
        do {
          events.post(.done(try await library.export(export, report: report)))
        } catch is TargetExists {
          events.post(.exportWouldOverwrite(export))
        }
      }
    case .copyFiles(let order):
      startExport { [events] in events.post(.done(try await $0.copyFiles(order, report: $1))) }
    case .stopExport: exporting?.cancel()
    case .openOutside(let path, let time):
      Task { [events] in
        do {
          try await Desktop.open(path, at: time)
        } catch {
          events.post(.failed("\(error)"))
        }
      }
    case .copyToClipboard, .forgetPictures, .redraw, .suspend, .quit: break
    }
  }

  func storesChanged() {
    events.post(.libraryChanged)
    lastDecision = after([lastDecision]) { [library, events] in
      if let hasAgreed = try? await library.hasAgreed() { events.post(.agreementChanged(hasAgreed)) }
    }
  }

  /// Stops the background work, but lets every decision reach the disk.
  func finish(bookmark: [UInt8]?) throws {
    scan?.cancel()
    regrouping?.cancel()
    exporting?.cancel()
    _ = events.takeAll()
    try wait { [library, tasks = [lastDecision, scan, regrouping, exporting]] in
      for task in tasks { await task?.value }
      try? await library.backUp()
      if let bookmark { try? await library.setBookmark(bookmark) }
      await library.close()
    }
    for case .failed(let text) in events.takeAll() { throw Problem(text) }
  }

  private func after(_ tasks: [Task<Void, Never>?], _ work: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
    Task {
      for task in tasks { await task?.value }
      await work()
    }
  }

  private func start(addingFolders: Bool = true) {
    lastDecision = after([lastDecision]) { [library, events, storeWatcher, invocation] in
      do {
        try await library.prepare()
        try await library.recover()
        if addingFolders { try await library.addFolders(invocation.arguments) }
        if addingFolders && invocation.has(.yes) { try await library.agree() }
        for directory in library.storeDirectories { storeWatcher.watch(directory, whileWriting: true) }
        events.post(.opened(hasAgreed: try await library.hasAgreed(), hasFolders: try await library.hasFolders()))
      } catch {
        events.post(.blocked(Self.obstacle(await library.explain(error))))
      }
    }
  }

  private static func obstacle(_ error: any Error) -> Obstacle {
    if let damage = error as? DamagedNames, let day = damage.backup {
      var obstacle = Obstacle(
        problem: damage.problem, remedy: "Restore the backup from \(day). The damaged file is kept beside the backups.")
      obstacle.offersBackup = true
      return obstacle
    }
    return error as? Obstacle
      ?? Obstacle(problem: "\(error)", remedy: "Mend that and retry, or keep the library elsewhere with --data-dir.")
  }

  private func decide(_ work: @escaping @Sendable (PhotoLibrary) async throws -> String?) {
    lastDecision = after([lastDecision]) { [library, events] in
      do {
        if let done = try await work(library) { events.post(.done(done)) }
      } catch {
        let explained = await library.explain(error)
        events.post(explained is DamagedNames ? .blocked(Self.obstacle(explained)) : .failed("\(explained)"))
      }
      events.post(.libraryChanged)
    }
  }

  /// A grouping under way is out of date with each new decision, so it gives way to the next.
  private func regroup() {
    regrouping?.cancel()
    regrouping = after([lastDecision, regrouping]) { [library, events] in
      do {
        try Task.checkCancellation()
        try await library.regroup()
        events.post(.libraryChanged)
      } catch is CancellationError {
      } catch {
        events.post(.failed("\(error)"))
      }
    }
  }

  private func startExport(
    _ work: @escaping @Sendable (PhotoLibrary, @escaping @Sendable (ScanProgress) -> Void) async throws -> Void
  ) {
    exporting = after([lastDecision, exporting]) { [library, events] in
      do {
        try await work(library) { events.post(.exportProgress($0)) }
      } catch is CancellationError {
        events.post(.done("The export was stopped; no file was written"))
      } catch {
        events.post(.failed("\(error)"))
      }
      events.post(.exportProgress(nil))
    }
  }

  private func startScan() {
    scan?.cancel()
    scan = after([lastDecision, scan]) { [library, events, folderWatcher] in
      guard !Task.isCancelled else { return }
      folderWatcher.scanStarted()
      let report: @Sendable (ScanProgress) -> Void = { events.post(.progress($0)) }
      do {
        try await library.scan(report: report)
      } catch let error where error is CancellationError || error is StoppedByWipe {
      } catch {
        events.post(.blocked(Self.obstacle(error)))
        // Browsing and highlights need no models.
        if error is Obstacle { _ = try? await library.scan(usingModels: false, report: report) }
      }
      await library.unloadModels()
      await folderWatcher.scanEnded(in: library)
      events.post(.progress(nil))
      events.post(.libraryChanged)
    }
  }
}
