import Basics
import Browser
import Model
import Screen
import Testing

/// Events in, effects out. No library answers, so this holds what the browser does whatever the library contains.
struct UpdateTests {
  var state = BrowserState(Preferences(), dataDirectory: BytePath("/home/me/data"), home: BytePath("/home/me"))
  var screen: String { state.view().lines.joined(separator: "\n") }

  init() { _ = state.update(.resized(Size(width: 100, height: 40), cell: PixelSize(width: 10, height: 20))) }

  /// Returns the effects other than loading and sound.
  @discardableResult
  mutating func send(_ event: Event) -> [Effect] {
    state.update(event).filter { effect in
      switch effect {
      case .load, .withdraw, .sound: false
      default: true
      }
    }
  }

  /// Key names with spaces between them.
  @discardableResult
  mutating func press(_ names: String) throws -> [Effect] {
    try names.split(separator: " ").flatMap { send(.input(.key(try #require(Key(name: String($0)))))) }
  }

  mutating func loads(after event: Event) -> [AnyRequest] {
    state.update(event).compactMap { if case .load(let request) = $0 { request } else { nil } }
  }

  mutating func open() { send(.opened(hasAgreed: true, hasFolders: true)) }

  @Test(arguments: [(true, true, [Effect.scan]), (false, true, []), (true, false, []), (false, false, [])])
  mutating func itScansAtOnceOnlyWithFoldersAndAnAgreement(hasAgreed: Bool, hasFolders: Bool, expected: [Effect]) {
    let effects = send(.opened(hasAgreed: hasAgreed, hasFolders: hasFolders))
    #expect(effects == expected)
    #expect(screen.contains("May Likeness analyze") == (hasFolders && !hasAgreed))
  }

  @Test(arguments: [("y", [Effect.agree]), ("n", [.scan]), ("q", [.quit]), ("enter", []), ("u", [])])
  mutating func onlyYesAgrees(key: String, expected: [Effect]) throws {
    send(.opened(hasAgreed: false, hasFolders: true))
    let effects = try press(key)
    #expect(effects == expected)
  }

  @Test mutating func nothingIsLoadedBeforeTheLibraryIsOpenAndThenOnlyWhenItChanges() {
    let events: [Event] = [
      .libraryChanged, .opened(hasAgreed: true, hasFolders: true), .progress(nil), .done("Done"), .libraryChanged,
    ]
    let requests = events.map { loads(after: $0) }
    #expect(requests.map(\.isEmpty) == [true, false, true, true, false])
    #expect(requests[1] == requests[4])
  }

  @Test mutating func whatALeftScreenAskedForIsWithdrawn() {
    let first = loads(after: .opened(hasAgreed: true, hasFolders: true))
    let effects = state.update(.input(.key(Key(.character("7")))))
    #expect(first.contains { effects.contains(.withdraw($0)) })
    #expect(effects.contains { if case .load(let request) = $0 { !first.contains(request) } else { false } })
  }

  @Test mutating func aSecondDecisionWaitsUntilTheScreenShowsTheFirst() throws {
    let stale = loads(after: .opened(hasAgreed: true, hasFolders: true))
    let atOnce = try press("u ctrl-r q")
    #expect(atOnce == [.correct(.undo)])
    let fresh = loads(after: .corrected)
    let afterStale = stale.flatMap { send(.loadFailed($0, reason: "no library")) }
    #expect(afterStale == [])
    let afterFresh = fresh.flatMap { send(.loadFailed($0, reason: "no library")) }
    #expect(afterFresh == [.correct(.redo)])
  }

  @Test mutating func controlKeysPassTheKeysThatWait() throws {
    open()
    let effects = try press("u u ctrl-l ctrl-z ctrl-c")
    #expect(effects == [.correct(.undo), .redraw, .suspend, .quit])
  }

  @Test mutating func noKeyWaitsBehindAnotherProcess() throws {
    open()
    try press("u u q")
    let effects = send(.waiting("waiting for process 7"))
    #expect(effects == [.correct(.undo), .quit])
  }

  @Test mutating func aPasteIsNoCommand() {
    open()
    let effects = send(.input(.paste("uq")))
    #expect(effects == [])
  }

  @Test mutating func afterAWipeChangedFoldersStartNoScanUntilPhotosAreAskedFor() throws {
    open()
    let effects = [send(.foldersChanged), send(.agreementChanged(false)), send(.foldersChanged), try press("2")]
    #expect(effects == [[.scan], [.forgetPictures], [], [.scan]])
  }

  @Test mutating func picturesAreForgottenWhenTheCatalogIsAnother() {
    open()
    let effects = ["a", "a", "b"].map { send(.catalogSeen(identity: $0)) }
    #expect(effects == [[], [], [.forgetPictures]])
  }

  @Test mutating func anObstacleIsShownAndStopsScansUntilARetry() throws {
    open()
    send(.blocked(Obstacle(problem: "the model is missing", remedy: "Fetch it.")))
    #expect(screen.contains("model is missing") && screen.contains("Fetch it."))
    let effects = [send(.foldersChanged), try press("r")]
    #expect(effects == [[], [.start]])
  }

  @Test mutating func quittingDuringAnExportAsksFirst() throws {
    open()
    send(.exportProgress(ScanProgress(.exporting)))
    let effects = [try press("q"), try press("y")]
    #expect(effects[0] == [] && effects[1].contains(.quit))
  }

  @Test mutating func aNoticeLastsUntilTheNextKey() throws {
    open()
    send(.failed("the disk is full"))
    send(.libraryChanged)
    #expect(screen.contains("The disk is full"))
    try press("left")
    #expect(!screen.contains("disk is full"))
  }

  @Test mutating func progressShowsTheTimeLeft() {
    open()
    send(.resized(Size(width: 140, height: 24), cell: PixelSize(width: 10, height: 20)))
    send(.progress(ScanProgress(ScanProgress.Phase("Finding faces"), done: 412, total: 1930, secondsLeft: 70)))
    #expect(screen.contains("Finding faces 412/1,930 ━━━───────────── 1 min"))
  }
}
