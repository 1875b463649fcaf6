import Basics
import Browser
import Library
import Model
import Platform

/// Turns the browser's effects into calls to the library, and their results into events. Both the real terminal and the
/// tests' key scripts use it.
package final class EffectRunner {
  /// After a sheet is answered, the user waits for the next one and not for the grouping. On two cores, making both at
  /// once would slow the sheet.
  private static let headStartOfSheet = Duration.milliseconds(400)

  /// Reports changes that any process makes to the stores.
  let storeWatcher = DirectoryWatcher()
  let folderWatcher = FolderWatcher()
  private let library: PhotoLibrary
  private let newFolders: [BytePath]
  private let agreesAtStart: Bool
  private let wakeup: Wakeup
  private let events: Mailbox<Event>
  private let tasks: TaskTally
  private let loaders: [Pace: Loader]
  private let scanJob: ScanJob
  /// The task of the latest decision. Each waits for the previous one, so decisions are stored in the order in which
  /// they were made.
  private var lastDecision: Task<Void, Never>?
  private var scan: Task<Void, Never>?
  private var regrouping: Task<Void, Never>?
  private var backingUp: Task<Void, Never>?
  private var exporting: Task<Void, Never>?

  /// `wakeup` is woken whenever there are events to take.
  package init(library: PhotoLibrary, adding newFolders: [BytePath] = [], agreesAtStart: Bool = false, wakeup: Wakeup) {
    self.library = library
    self.newFolders = newFolders
    self.agreesAtStart = agreesAtStart
    self.wakeup = wakeup
    events = Mailbox(waking: wakeup)
    tasks = TaskTally { [events] in events.post(.waiting($0)) }
    loaders = Dictionary(
      uniqueKeysWithValues: Pace.allCases.map { [events, tasks] in
        ($0, Loader(library: library, events: events, tasks: tasks))
      })
    scanJob = ScanJob(library: library, events: events, folderWatcher: folderWatcher)
  }

  package func takeEvents() -> [Event] { events.takeAll() }

  /// Returns once every effect so far has posted its events.
  package func waitUntilIdle() async { await tasks.waitUntilIdle() }

  /// Starts an effect. Effects on the terminal itself are left to the caller.
  package func run(_ effect: Effect) {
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
    case .setScenes(let isOn):
      scan?.cancel()
      scanJob.setWantsScenes(isOn)
      if !isOn {
        decide { library in
          try await library.turnOffScenes()
          return "Search by description is off"
        }
      }
      startScan()
    case .setText(let isOn):
      scan?.cancel()
      decide { library in
        if isOn { try await library.turnOnText() } else { try await library.turnOffText() }
        return isOn ? "The words in pictures will be read" : "The words from pictures are erased"
      }
      startScan()
    case .load(let request): loaders[request.pace]?.load(request)
    case .withdraw(let request): loaders[request.pace]?.withdraw(request)
    case .correct(let correction):
      decide(ending: .corrected) { try await $0.apply(correction) }
      if case .answer = correction { regroup(after: Self.headStartOfSheet) } else { regroup() }
      backUp()
    case .trash(let order):
      decide { [events] library in
        events.post(.waiting("checking the files, and moving them to the trash"))
        defer { events.post(.waiting(nil)) }
        let outcome = try await library.trash(order)
        guard outcome.failed.isEmpty else { throw Problem(outcome.summary) }
        return outcome.summary + "; undo brings it back"
      }
      regroup()
      backUp()
    case .wipe:
      scan?.cancel()
      scanJob.setWantsScenes(false)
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
    case .exportPhotos(let export):
      startExport { [events] library, report in
        let outcome = try await library.exportPhotos(export, report: report)
        events.post(outcome.failed.isEmpty ? .done(outcome.summary) : .failed(outcome.summary))
      }
    case .stopExport: exporting?.cancel()
    case .openOutside(let path, let time):
      Task { [events] in
        do {
          try await Desktop.open(path, at: time)
        } catch {
          events.post(.failed("\(error)"))
        }
      }
    case .sound(let order): library.sound(order) { [events] in events.post(.sound($0)) }
    case .copyToClipboard, .forgetPictures, .redraw, .suspend, .quit: break
    }
  }

  package func storesChanged() {
    events.post(.libraryChanged)
    lastDecision = tasks.start(after: [lastDecision]) { [library, events, folderWatcher] in
      guard let hasAgreed = try? await library.hasAgreed() else { return }
      if (try? await library.needsRebuilding()) == true { folderWatcher.askForScan() }
      events.post(.agreementChanged(hasAgreed))
      events.post(.catalogSeen(identity: try? await library.catalogIdentity()))
    }
  }

  /// Stops the background work, but lets every decision reach the disk. Blocks.
  /// - Parameter onWait: Is told about a wait for another process, which can no longer be shown on the screen.
  func finish(bookmark: [UInt8]?, onWait: (String) -> Void) throws {
    for task in [scan, regrouping, backingUp, exporting] { task?.cancel() }
    run(.sound(.release))
    _ = events.takeAll()
    let finished = Mailbox<Void>(waking: wakeup)
    tasks.start(after: [lastDecision, scan, regrouping, backingUp, exporting]) { [library] in
      try? await library.backUp()
      if let bookmark { try? await library.setBookmark(bookmark) }
      await library.close()
      finished.post(())
    }
    var failures: [String] = []
    var isFinished = false
    while !isFinished {
      _ = wakeup.wait(for: [], timeout: nil)
      isFinished = !finished.takeAll().isEmpty
      for event in events.takeAll() {
        if case .waiting(let sentence?) = event { onWait(sentence) }
        if case .failed(let text) = event { failures.append(text) }
      }
    }
    if let first = failures.first { throw Problem(first) }
  }

  private func start(addingFolders: Bool = true) {
    lastDecision = tasks.start(after: [lastDecision]) { [library, events, storeWatcher, newFolders, agreesAtStart] in
      do {
        try await library.prepare()
        try await library.recover()
        if addingFolders { try await library.addFolders(newFolders) }
        if addingFolders && agreesAtStart { try await library.agree() }
        for directory in library.storeDirectories { storeWatcher.watch(directory, whileWriting: true) }
        storeWatcher.watch(library.analysisDirectory)
        events.post(.catalogSeen(identity: try? await library.catalogIdentity()))
        events.post(.opened(hasAgreed: try await library.hasAgreed(), hasFolders: try await library.hasFolders()))
      } catch {
        events.post(.blocked(Obstacle(await library.explain(error))))
      }
    }
  }

  private func decide(
    ending: Event = .libraryChanged, _ work: @escaping @Sendable (PhotoLibrary) async throws -> String?
  ) {
    lastDecision = tasks.start(after: [lastDecision]) { [library, events] in
      do {
        if let done = try await work(library) { events.post(.done(done)) }
      } catch {
        let explained = await library.explain(error)
        events.post(explained is DamagedNames ? .blocked(Obstacle(explained)) : .failed("\(explained)"))
      }
      events.post(ending)
    }
  }

  /// Starts a grouping. One that is under way is cancelled, since the new decision has made it out of date.
  private func regroup(after delay: Duration = .zero) {
    regrouping?.cancel()
    regrouping = tasks.start(after: [lastDecision, regrouping]) { [library, events] in
      do {
        try await Task.sleep(for: delay)
        try Task.checkCancellation()
        try await library.regroup()
        events.post(.libraryChanged)
      } catch is CancellationError {
      } catch {
        events.post(.failed("\(error)"))
      }
    }
  }

  /// Starts a backup. If several are waiting, only the last one runs.
  private func backUp() {
    backingUp?.cancel()
    backingUp = tasks.start(after: [lastDecision, backingUp]) { [library, events] in
      do {
        try Task.checkCancellation()
        try await library.backUp()
      } catch is CancellationError {
      } catch {
        events.post(.failed("the names are stored, but not backed up: \(error)"))
      }
    }
  }

  private func startExport(
    _ work: @escaping @Sendable (PhotoLibrary, @escaping @Sendable (ScanProgress) -> Void) async throws -> Void
  ) {
    exporting = tasks.start(after: [lastDecision, exporting]) { [library, events] in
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
    scan = tasks.start(after: [lastDecision, scan]) { [scanJob] in await scanJob.run() }
  }
}
