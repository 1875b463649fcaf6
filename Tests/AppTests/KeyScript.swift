import App
import Basics
import Browser
import Foundation
import Library
import Model
import Platform
import Screen
import TestSupport
import Testing

/// The browser on a real library, without a terminal. Every effect is finished before the next key, so nothing sleeps.
final class KeyScript {
  let library: PhotoLibrary
  private(set) var state: BrowserState
  /// Those that were not run, since they need a terminal or would reach outside the sandbox.
  private(set) var withheld: [Effect] = []
  /// Held, since its files go with its last reference.
  private let sandbox: Sandbox
  private let runner: EffectRunner

  init(
    _ sandbox: Sandbox, width: Int = 80, height: Int = 24, preferences: Preferences = Preferences(),
    bookmark: Bookmark? = nil, isNewcomer: Bool = false
  ) async throws {
    library = sandbox.library()
    self.sandbox = sandbox
    runner = EffectRunner(library: library, wakeup: Wakeup())
    state = BrowserState(preferences, dataDirectory: sandbox.data, home: sandbox.home)
    if let bookmark { state.reopen(at: bookmark) }
    if isNewcomer { state.welcomeNewcomer() }
    try await resize(width, height)
    runner.run(.start)
    await settle()
  }

  func resize(_ width: Int, _ height: Int) async throws {
    try await send(.resized(Size(width: width, height: height), cell: PixelSize(width: 10, height: 20)))
  }

  /// Key names with spaces between them.
  func press(_ names: String) async throws {
    for name in names.split(separator: " ") { try await send(.input(.key(try #require(Key(name: String(name)))))) }
  }

  /// No effect has ended when the next key comes.
  func press(atOnce names: String) async throws {
    await send(atOnce: try names.split(separator: " ").map { .input(.key(try #require(Key(name: String($0))))) })
  }

  func type(_ text: String) async throws {
    for scalar in text.unicodeScalars { try await send(.input(.key(Key(.character(scalar))))) }
  }

  func send(_ event: Event) async throws { await send(atOnce: [event]) }

  /// No effect has ended when the next event comes, as with a quick typist.
  func send(atOnce events: [Event]) async {
    for event in events { handle(event) }
    await settle()
  }

  /// Takes in what another process has done to the library.
  func noticeStores() async {
    runner.storesChanged()
    await settle()
  }

  private func settle() async {
    while true {
      await runner.waitUntilIdle()
      let events = runner.takeEvents()
      if events.isEmpty { return }
      for event in events { handle(event) }
    }
  }

  private func handle(_ event: Event) {
    // By the real clock, any test's photos are from this day once a year.
    if case .news(let news) = event, !news.hasItems, sandbox.variables[Sandbox.today] == nil { return }
    for effect in state.update(event) {
      if mayRun(effect) { runner.run(effect) } else { withheld.append(effect) }
    }
  }

  private func mayRun(_ effect: Effect) -> Bool {
    switch effect {
    case .export(let export): isInSandbox(export.target)
    case .exportPhotos(let export): isInSandbox(export.target)
    case .copyFiles(let order): isInSandbox(order.folder)
    case .changeFolder(let path, _): isInSandbox(path)
    // GIO would take the trash of whoever runs the tests.
    case .trash, .openOutside, .sound, .copyToClipboard, .redraw, .suspend, .quit: false
    case .start, .restoreBackup, .agree, .scan, .stopScan, .setScenes, .setText, .load, .withdraw, .correct,
      .stopExport, .wipe,
      .forgetPictures:
      true
    }
  }

  private func isInSandbox(_ path: BytePath) -> Bool {
    FileSystem.resolve(path).isWithin(sandbox.home) && !path.components.contains(BytePath(".."))
  }

  /// Pictures show as shading.
  var screen: String {
    let drawn = state.view()
    var frame = drawn
    for placement in frame.placements {
      for row in 0..<placement.rect.height {
        frame.write(String(repeating: "░", count: placement.rect.width), in: placement.rect.row(row), style: Style())
      }
      for label in placement.labels ?? [] {
        let cells = drawn.cells[(label.y * drawn.size.width + label.x)...].prefix(label.width)
        frame.write(cells.map(\.text).joined(), in: label, style: Style())
      }
    }
    return frame.lines.joined(separator: "\n") + "\n"
  }

  /// Compares with `Snapshots/NAME-WIDTHxHEIGHT.txt`.
  func expectSnapshot(_ name: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let size = state.view().size
    let path = BytePath(#filePath).parent / "Snapshots/\(name)-\(size.width)x\(size.height).txt"
    // Sizes on disk and the checkout's place differ between machines.
    // So do the last digits of a level, and with them the heights of bars and the place of a key frame.
    let text = screen.replacing(/[ ┃█]*[▁-▇][▁-█ ┃]*\n/, with: " (bars)\n").replacing("◆", with: "─").replacing(
      /[\d.]+ (kB|MB|bytes) +/, with: "(size)    "
    ).replacing(
      /[…\/]\S*test-models/, with: "(models)")
    try AppTests.expectSnapshot(text, at: path, sourceLocation: sourceLocation)
  }
}

/// With UPDATE_SNAPSHOTS=1 it writes the file instead.
func expectSnapshot(_ text: String, at path: BytePath, sourceLocation: SourceLocation = #_sourceLocation) throws {
  if Environment.current["UPDATE_SNAPSHOTS"] != nil { try path.write(text.utf8) }
  if text != String(decoding: try path.contents(), as: UTF8.self) {
    Issue.record("\(path.name) differs. It is now:\n\(text)", sourceLocation: sourceLocation)
  }
}

extension Sandbox {
  /// Three people in 6, 4 and 2 photos, and two who are seen once.
  static func family() async throws -> Sandbox {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 1)
    let photos = zip(["a", "b", "c", "d", "e"], [6, 4, 2, 1, 1]).flatMap { name, count in
      let centre = faces.direction()
      return (1...count).map {
        SyntheticPhoto("\(name)\($0).jpg", [faces.near(centre)], quality: name == "e" ? 0.5 : 0.8)
      }
    }
    try await sandbox.plant(photos)
    await (try sandbox.scannedLibrary()).close()
    return sandbox
  }
}

let snapshotSizes = [(80, 24), (140, 42)]
