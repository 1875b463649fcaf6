import Basics
import Browser
import Foundation
import Library
import Platform
import Screen
import Terminal

/// The browser's main loop. It sleeps until something happens, handles every event that is waiting, and then draws
/// once.
final class BrowserLoop {
  private let terminal: Terminal
  private let wakeup: Wakeup
  private let effects: EffectRunner
  private let pictures: PictureLoader
  private var state: BrowserState
  private var reloadDue: ContinuousClock.Instant?
  /// When the browser was last sent a tick, or nil while nothing is animated.
  private var lastTick: ContinuousClock.Instant?
  private var isRunning = true

  static func run(_ invocation: Invocation, environment: Environment) throws {
    var options = try invocation.libraryOptions(environment: environment)
    options.runsInBackground = true
    let library = PhotoLibrary(options: options)
    // A missing folder is reported at once. A library that cannot be opened instead gets a screen with a retry.
    let (isWritable, bookmark, hasNames) = try wait {
      do {
        _ = try await library.checkFolders(invocation.arguments)
      } catch let error where error is SystemError || error is Problem {
        throw error
      } catch {}
      let isWritable = (try? await library.prepare()) != nil
      let bookmark = await library.bookmark()
      // A wipe removes the bookmark, but whoever has given names is no newcomer.
      return (isWritable, bookmark, bookmark == nil ? (try? await library.hasNames()) == true : true)
    }
    let settings = try Settings(invocation, environment: environment)
    guard Console.input.isTerminal, Console.output.isTerminal else {
      throw UsageError("the browser needs a terminal; for scripts there are commands such as “likeness scan FOLDER”")
    }
    var state = BrowserState(settings.preferences, dataDirectory: library.dataDirectory, home: environment.home)
    if let saved = bookmark.flatMap({ try? JSONDecoder().decode(Bookmark.self, from: Data($0)) }) {
      state.reopen(at: saved)
    } else if !hasNames {
      state.welcomeNewcomer()
    }
    // Warnings that are printed before the browser opens are still in view after it has closed.
    for warning in settings.warnings { Console.errors.write("likeness: \(warning.printable)\n") }
    if !settings.warnings.isEmpty { _ = state.update(.failed("ignored " + settings.warnings.joined(separator: "; "))) }
    let wakeup = Wakeup()
    // This must come before curses starts, which would otherwise take these signals for itself.
    wakeup.catchSignals()
    let terminal = try Terminal(
      abilities: settings.abilities(in: environment), usesMouse: settings.usesMouse, environment: environment,
      crashNote:
        "likeness crashed. Your names are safe. There may be details in \(library.logFile.description.printable)\n")
    let restoreErrors = Console.errors.redirect(to: isWritable ? library.logFile : nil)
    let loop = BrowserLoop(state: state, terminal: terminal, wakeup: wakeup, library: library, invocation: invocation)
    loop.run()
    terminal.close()
    restoreErrors()
    func tell(_ wait: String) { Console.errors.write("likeness: \(wait.printable)\n") }
    loop.state.waits.last.map(tell)
    try loop.effects.finish(bookmark: try? Array(JSONEncoder().encode(loop.state.bookmark)), onWait: tell)
  }

  private init(state: BrowserState, terminal: Terminal, wakeup: Wakeup, library: PhotoLibrary, invocation: Invocation) {
    self.state = state
    self.terminal = terminal
    self.wakeup = wakeup
    effects = EffectRunner(
      library: library, adding: invocation.arguments, agreesAtStart: invocation.has(.yes), wakeup: wakeup)
    pictures = PictureLoader(library: library, wakeup: wakeup)
  }

  private func run() {
    effects.run(.start)
    var geometry: (Size, PixelSize)?
    while isRunning {
      if geometry.map({ $0 != (terminal.size, terminal.abilities.cell) }) ?? true {
        geometry = (terminal.size, terminal.abilities.cell)
        send(.resized(terminal.size, cell: terminal.abilities.cell))
      }
      terminal.show(state.view()) { frame, layer in
        pictures.resolve(
          &frame, into: layer, encoder: PictureEncoder(terminal.abilities), isLinkSlow: terminal.isLinkSlow)
      }
      awaitEvents()
    }
  }

  private func awaitEvents() {
    let storeWatcher = effects.storeWatcher
    let folderWatcher = effects.folderWatcher
    lastTick = state.isAnimating ? lastTick ?? .now : nil
    let tickDue = lastTick.map { $0 + .milliseconds(33) }
    let deadline = [terminal.deadline, reloadDue, tickDue, folderWatcher.due].compactMap { $0 }.min()
    let readable = wakeup.wait(
      for: [Console.input.rawValue, storeWatcher.descriptor, folderWatcher.descriptor],
      timeout: deadline.map { $0 - .now })
    if wakeup.take(.stopRequested) { perform(.suspend) }
    if [Wakeup.Signal.resized, .continued].map(wakeup.take).contains(true) { terminal.measure() }
    guard let inputs = terminal.read(isReadable: readable.contains(Console.input.rawValue)) else {
      isRunning = false
      return
    }
    for event in effects.takeEvents() + inputs.map(Event.input) where isRunning { send(event) }

    if let last = lastTick, let tickDue, case let now = ContinuousClock.now, now >= tickDue {
      lastTick = now
      send(.tick(seconds: (now - last) / .seconds(1)))
    }

    if readable.contains(folderWatcher.descriptor) { folderWatcher.noteChanges() }
    if folderWatcher.takeDue() { send(.foldersChanged) }

    // A scan writes all the time, so the screen is reloaded only a few times a second.
    if readable.contains(storeWatcher.descriptor),
      storeWatcher.takeChanges().contains(where: { $0.fileExtension.hasPrefix("sqlite") })
    {
      reloadDue = reloadDue ?? .now + .milliseconds(300)
    }
    if let due = reloadDue, due <= .now {
      reloadDue = nil
      effects.storesChanged()
    }
  }

  private func send(_ event: Event) {
    if case .progress(nil) = event { pictures.forgetFailures() }
    for effect in state.update(event) { perform(effect) }
  }

  private func perform(_ effect: Effect) {
    switch effect {
    case .quit: isRunning = false
    case .redraw: terminal.measure()
    case .copyToClipboard(let bytes): terminal.copy(bytes)
    case .suspend:
      terminal.suspended(wakeup.stopProcess)
      lastTick = nil
    case .forgetPictures: pictures.forgetAll()
    default: effects.run(effect)
    }
  }
}
