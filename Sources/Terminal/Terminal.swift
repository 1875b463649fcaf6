import Basics
import CCurses
import CTerminfo
import Foundation
import Platform
import Screen

/// Takes over the terminal until `close` is called. Curses is not thread-safe, so use this only on the thread that made
/// it.
package final class Terminal {
  /// Turns off focus reports, mouse clicks and drags in SGR form, and bracketed paste.
  private static let modesOff = "\u{1B}[?1004l\u{1B}[?1006l\u{1B}[?1002l\u{1B}[?2004l"
  /// A key that is held down repeats at shorter intervals than this.
  private static let keyGap = Duration.milliseconds(120)

  private let modesOn: String
  private var farewell = ""

  package private(set) var abilities: Abilities
  package private(set) var size = Size(width: 80, height: 24)

  private var painter: TextPainter
  private let layer = PictureLayer()
  private var receipts: Receipts
  private let started = ContinuousClock.now
  private var lastInput = ContinuousClock.now
  private var lastRepaint = ContinuousClock.now
  private var secondProbeDue: ContinuousClock.Instant?
  private var reader = InputReader()

  package init(abilities: Abilities, usesMouse: Bool, environment: Environment, crashNote: String) throws {
    modesOn =
      "\u{1B}[?2004h" + (usesMouse ? "\u{1B}[?1002h\u{1B}[?1006h" : "") + (abilities.isInTmux ? "\u{1B}[?1004h" : "")
    self.abilities = abilities
    painter = TextPainter(abilities)
    receipts = Receipts(abilities: abilities, environment: environment)
    self.abilities.isUnicode = Self.adoptLocale(environment)
    CrashHandler.guardTerminal(crashNote: crashNote)
    // Over SSH the server often lacks the terminfo entry of a newer terminal. All of those are compatible with xterm.
    guard [environment["TERM"] ?? "", "xterm-256color"].contains(where: { Self.startCurses(as: $0, environment) })
    else {
      throw Problem("terminfo does not know this terminal, nor xterm-256color")
    }
    guard likeness_capability("cup").pointee != 0 else {
      endwin()
      throw Problem("this terminal cannot move its cursor; check TERM, or use the commands in “likeness --help”")
    }
    let leaving = ["sgr0", "cnorm", "rmcup"].map { (name: String) in
      String(cString: likeness_capability(name)).prefix { $0 != "$" }
    }
    farewell = "\u{1B}[?2026l" + Self.modesOff + leaving.joined()
    noteFarewell()
    raw()
    noecho()
    nonl()
    typeahead(-1)
    idcok(likeness_window(), false)

    if has_colors() {
      start_color()
      use_default_colors()
    }
    wrefresh(likeness_window())
    Console.output.write(modesOn + abilities.probe)
    if !abilities.probe.isEmpty { reader.expectReplies() }
    receipts.noteProbe(at: .now)
    secondProbeDue = abilities.isInTmux ? .now + .milliseconds(500) : nil
    measure()
  }

  /// Starts curses with a terminfo entry that is made at run time. Most true-colour terminals claim only 256 colours in
  /// their own entry, and curses must not scroll the screen, since it does not know of the pictures.
  private static func startCurses(as name: String, _ environment: Environment) -> Bool {
    guard let description = likeness_describe_terminal(name) else { return false }
    setenv("TERMINFO", description, 1)
    free(description)
    defer { if let own = environment["TERMINFO"] { setenv("TERMINFO", own, 1) } else { unsetenv("TERMINFO") } }
    return likeness_new_screen(name) != nil
  }

  /// Sets the process's locale, and returns whether it uses UTF-8. SSH often passes on a locale that the server does
  /// not have.
  package static func adoptLocale(_ environment: Environment) -> Bool {
    let asked = (environment["LC_ALL"] ?? environment["LC_CTYPE"] ?? environment["LANG"])?.lowercased()
    if asked == nil || (setlocale(LC_CTYPE, "") == nil && asked?.contains("utf") == true) {
      setlocale(LC_CTYPE, "C.UTF-8")
    }
    return String(cString: nl_langinfo(nl_item(CODESET))) == "UTF-8"
  }

  package func close() {
    leave()
    CrashHandler.releaseTerminal()
  }

  /// Gives the terminal back while `body` runs.
  package func suspended(_ body: () -> Void) {
    leave()
    body()
    wrefresh(likeness_window())
    Console.output.write(modesOn)
    measure()
  }

  /// Sets the bytes that a crash writes to restore the terminal. They start by ending any sequence that the crash cut
  /// short.
  private func noteFarewell() {
    let hasFloatingPictures = abilities.graphics.value == .kitty && !abilities.isInTmux
    CrashHandler.setFarewell("\u{1B}\\" + (hasFloatingPictures ? Kitty.removeAll : "") + farewell)
  }

  /// Puts bytes on the clipboard of the machine that the user sits at, where the terminal allows it.
  package func copy(_ bytes: [UInt8]) {
    let sequence = "\u{1B}]52;c;\(Data(bytes).base64EncodedString())\u{7}"
    // tmux accepts the plain sequence only with set-clipboard on, and the wrapped one only with allow-passthrough on.
    Console.output.write(sequence + (abilities.isInTmux ? Abilities.throughTmux(sequence) : ""))
  }

  /// Waits for outstanding answers from the terminal, which would otherwise land on the shell's command line.
  private func awaitAnswers() {
    secondProbeDue = nil
    let wakeup = Wakeup()
    let deadline = ContinuousClock.now + (receipts.expectsAnswer ? .seconds(2) : .milliseconds(200))
    while reader.expectsReplies || receipts.expectsAnswer,
      !wakeup.wait(for: [Console.input.rawValue], timeout: deadline - .now).isEmpty
    {
      if read(isReadable: true) == nil || ContinuousClock.now > deadline { break }
    }
    receipts.forget()
  }

  private func leave() {
    awaitAnswers()
    Console.output.write(layer.reset() + Self.modesOff.utf8)
    endwin()
  }

  /// Reads the window's size, and makes the next frame be drawn from scratch.
  package func measure() {
    if let window = Console.output.windowSize { size = Size(width: window.columns, height: window.rows) }
    abilities.learnCell(from: .output)
    resize_term(Int32(size.height), Int32(size.width))
    repaint()
  }

  /// Makes the next frame be drawn from scratch. This is needed when the colours or the picture protocol change.
  package func repaint() {
    noteFarewell()
    Console.output.write(layer.reset())
    clearok(likeness_physical_screen(), true)
    painter = TextPainter(abilities)
    lastRepaint = .now
  }

  /// The time at which `read` must be called and a frame shown, even if no input arrives.
  package var deadline: ContinuousClock.Instant? {
    let resumption = layer.isBehind && receipts.link.allowance > 0 ? max(picturesResume, heldKeyEnd) : nil
    return [reader.deadline, receipts.deadline, resumption, secondProbeDue].compactMap { $0 }.min()
  }

  package var isLinkSlow: Bool { receipts.link.isSlow }

  private var picturesResume: ContinuousClock.Instant {
    // Until the terminal has answered the probe, it is not known which picture protocol to use.
    let answered = started + (reader.expectsReplies ? .milliseconds(400) : .zero)
    // tmux drops kitty's pixels while it has a redraw pending.
    let passesThrough = abilities.isInTmux && abilities.graphics.value == .kitty
    return max(answered, lastRepaint + (passesThrough ? .milliseconds(100) : .zero))
  }

  /// The time until which a key counts as held down. Only on a slow connection does a held key hold pictures back.
  private var heldKeyEnd: ContinuousClock.Instant { isLinkSlow ? lastInput + Self.keyGap : started }

  /// Returns the input that has arrived, or nil once the terminal is gone.
  package func read(isReadable: Bool) -> [Input]? {
    guard let bytes = isReadable ? Console.input.read() : [] else { return nil }
    let before = (abilities.colours.value, abilities.graphics.value)
    let inputs = reader.inputs(from: bytes, at: .now, abilities: &abilities)
    if let due = secondProbeDue, due <= .now {
      secondProbeDue = nil
      Console.output.write(abilities.secondProbe)
    }
    receipts.update(answers: exchange(&reader.receiptCount, with: 0), at: .now)
    // tmux drops the pictures of a pane that is out of view, and a newly attached terminal has none of them.
    let didGainFocus = exchange(&reader.didGainFocus, with: false)
    let mayBeNew =
      didGainFocus || receipts.isStalled(at: .now) || (!inputs.isEmpty && .now > lastInput + Self.keyGap * 3)
    let isNew = mayBeNew && receipts.noticeNewTmuxClient(at: .now)
    let mayHaveLostPictures = (didGainFocus || isNew) && abilities.graphics.value == .kitty
    if !inputs.isEmpty { lastInput = .now }
    if (abilities.colours.value, abilities.graphics.value) != before || mayHaveLostPictures { repaint() }
    return inputs
  }

  /// Shows a frame. If it equals the previous one, nothing is sent.
  /// - Parameter addPictures: Offers the frame's pictures to the layer. It may change the text where a picture has
  ///   failed.
  package func show<Picture>(_ frame: Frame<Picture>, addPictures: (inout Frame<Picture>, PictureLayer) -> Void) {
    var frame = frame
    layer.beginFrame(allowance: .now < picturesResume ? 0 : receipts.link.allowance, beginsOnlyWhole: .now < heldKeyEnd)
    addPictures(&frame, layer)
    let textChanged = !painter.hasPainted(frame, holes: layer.holes)
    guard textChanged || layer.hasChanges else { return }
    // Terminals that support synchronized output show the whole frame at once after this sequence.
    Console.output.write("\u{1B}[?2026h")
    let changes = textChanged ? painter.paint(frame, holes: layer.holes) : TextChanges()
    let pictures = layer.update(after: changes, depth: abilities.colours.value, isUnicode: abilities.isUnicode)
    let ending = "\u{1B}[?2026l"
    if pictures.isEmpty { Console.output.write(ending) } else { receipts.send(pictures + ending.utf8) }
  }
}
