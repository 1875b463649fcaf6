import Basics
import Library
import Model
import Screen

/// Shows what is stored, where, and how large it is. It also lists the folders, and the files that failed.
struct DataPage: Page {
  private static let failuresShown = 300
  /// The column at which the paths of the stores stand in a wide window.
  private static let pathColumn = 82

  let scope = KeyScope.data
  private var report: StorageReport?
  private var scroller = TextScroller()

  private func area(_ context: Context) -> Rect { context.body.inset(x: 2).dropping(top: 1) }

  func requests(_ context: Context) -> [any Request] { [StorageRequest()] }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (_, latest) = answer.to(StorageRequest.self) { report = latest }
    return []
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    if scroller.scroll(action, lines: lines(context).count, height: area(context).height) { return [] }
    switch action {
    case .pause where context.analysis == .paused: return [.setAnalysis(.agreed), .effect(.scan)]
    case .pause where context.analysis == .agreed: return [.setAnalysis(.paused), .effect(.stopScan)]
    case .pause: return [.explain("No analysis is running")]
    case .addFolder:
      return [.show(PathDialog("Add the folder:", suggesting: "~/") { [.effect(.changeFolder($0, isAdding: true))] })]
    case .removeFolder:
      guard let folders = report?.folders.map(\.path) else { return nil }
      let prompt = PromptDialog("Number of the folder to remove:", text: "") { text, _ in
        guard let folder = UInt16(text).flatMap({ folders[safe: Int($0) - 1] }) else {
          throw Problem("give a number from the list of folders")
        }
        return [.effect(.changeFolder(folder, isAdding: false))]
      }
      return [.show(prompt)]
    case .scenes, .text:
      guard let report else { return nil }
      guard context.analysis != .notAgreed else {
        return [.explain("the analysis is off; press \(context.key(.analyze)) to start it first")]
      }
      return [.show(action == .text ? Self.textQuestion(isOn: report.isTextOn) : Self.sceneQuestion(report, context))]
    case .wipe: return [.show(Self.wipeQuestion)]
    default: return nil
    }
  }

  private static func textQuestion(isOn: Bool) -> ChoiceDialog {
    ChoiceDialog(
      title: isOn ? "Stop reading the words in pictures?" : "Read the words in pictures?",
      paragraphs: isOn
        ? ["All the text that was read is erased. Your photos are not touched."] : TextNotice.beforeTurningOn,
      choices: [
        .init(
          key: "y", label: isOn ? "stop and erase" : "read",
          intents: [.setAnalysis(.agreed), .effect(.setText(isOn: !isOn))])
      ])
  }

  private static func sceneQuestion(_ report: StorageReport, _ context: Context) -> ChoiceDialog {
    let offer = report.sceneOffer
    let label = offer == nil ? "turn off" : offer?.needsDownload == true ? "download" : "turn on"
    return ChoiceDialog(
      title: "Turn search by description \(offer == nil ? "off" : "on")?",
      paragraphs: offer.map { $0.paragraphs(folderName: context.shortened($0.folder)) }
        ?? ["What it has found is kept until a wipe, so turning it on again costs nothing."],
      choices: [
        .init(key: "y", label: label, intents: [.setAnalysis(.agreed), .effect(.setScenes(isOn: offer != nil))])
      ])
  }

  private static let wipeQuestion = ChoiceDialog(
    title: "Wipe the analysis?",
    paragraphs: [
      "Every face, vector, crop and thumbnail and all text from pictures is removed, and nothing is analyzed until you agree again.",
      WipeNotice.browsingRebuilds,
      "Your photos are not touched. Names are kept, and return with the next analysis; “likeness wipe --everything” removes them too.",
    ],
    choices: [.init(key: "y", label: "wipe", intents: [.setAnalysis(.notAgreed), .effect(.wipe)])])

  func hints(_ context: Context) -> [Action] {
    let scanning: [Action] = context.progress != nil || context.analysis == .paused ? [.pause] : []
    return (context.analysis == .notAgreed ? [.analyze] : scanning) + [
      .wipe, .addFolder, .removeFolder, .text, .scenes, .rescan,
    ]
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    scroller.draw(lines(context), in: area(context), on: &canvas)
  }

  private func lines(_ context: Context) -> [[Span]] {
    guard let report else { return [] }
    let summary = report.summary
    let width = area(context).width
    let counts = [
      summary.photos.counted("photo"), summary.videos.counted("video"), summary.faces.counted("face"),
      summary.headcount,
    ]
    var lines = [
      [
        Span("Library    ", .title),
        Span((counts + (summary.offline > 0 ? ["\(summary.offline.grouped) offline"] : [])).joined(separator: " · ")),
      ]
    ]
    lines += hangingLines(Span("Analysis", .title), state(context), indent: 11, width: width)
    lines += hangingLines(Span("Scenes", .title), sceneState(context), indent: 11, width: width)
    let textState =
      report.isTextOn
      ? "the words in pictures are read" : "off; press \(context.key(.text, in: scope)) to read the words in pictures"
    lines += hangingLines(Span("Text", .title), textState, indent: 11, width: width)
    lines += imports(report.imports, width: width, context)
    lines += [[], [Span("Folders", .title)]]
    lines += report.folders.enumerated().map {
      [
        Span("  \($0 + 1)  ", .muted), Span(context.shortened($1.path).truncated(to: width - 30, keepingEnd: true)),
        Span(
          "  " + ($1.files == 0 && context.isWiped ? "not listed since the wipe" : $1.files.counted("file")), .muted),
        Span($1.isOffline ? "  offline" : "", .error),
      ]
    }
    if report.folders.isEmpty {
      lines.append([Span("  None. Press \(context.key(.addFolder, in: scope)) to add one.", .muted)])
    }
    lines += [
      [], [Span("Stored on this machine", .title), Span("  in " + context.shortened(context.dataDirectory), .muted)],
    ]
    lines += report.parts.flatMap { Self.lines(of: $0, width: width, context) }
    return lines + failures(summary.failed, width: width, context)
  }

  private func imports(_ report: ArrivalReport, width: Int, _ context: Context) -> [[Span]] {
    guard !report.arrivals.isEmpty else { return [] }
    let undated = report.undatedNote.map { "\($0); press \(context.key(.undated, in: scope)) to see them." }
    let sentences = report.sentences + [undated].compactMap { $0 }
    return [[], [Span("Brought over", .title)]]
      + sentences.flatMap { hangingLines(Span(""), $0, indent: 2, width: width) }
  }

  private static func lines(of part: StorageReport.Part, width: Int, _ context: Context) -> [[Span]] {
    let title = Span("  " + part.title.padded(to: 13), .key)
    let size = Span(part.bytes.asByteSize.padded(to: 10))
    let indent = title.text.columns + size.text.columns
    let remaining = Span(part.remaining > 0 ? "\(part.remaining.grouped) to do · " : "", .highlight)
    let line = [title, size, remaining, Span(part.contents)]
    let path = context.shortened(part.path)
    let used = line.reduce(0) { $0 + $1.text.columns }
    let gap = max(2, Self.pathColumn - used)
    if used + gap + path.columns <= width { return [line + [Span("".padded(to: gap) + path, .muted)]] }
    // In a narrow window, only what lies outside the data directory gets a line for its path.
    guard !part.path.isWithin(context.dataDirectory) else { return [line] }
    return [line, [Span("".padded(to: indent) + path.truncated(to: width - indent, keepingEnd: true), .muted)]]
  }

  private func failures(_ failed: [FailedFile], width: Int, _ context: Context) -> [[Span]] {
    guard !failed.isEmpty else { return [] }
    let listed = failed.prefix(Self.failuresShown).flatMap { file in
      [[Span("  " + context.shortened(file.path).truncated(to: width - 2, keepingEnd: true))]]
        + hangingLines(Span(""), file.reason, role: .muted, indent: 4, width: width)
    }
    let rest = failed.count > Self.failuresShown ? [[Span("  “likeness scan” lists them all.", .muted)]] : []
    return [[], [Span("\(failed.count.counted("file")) failed", .error)]] + listed + rest
  }

  private func state(_ context: Context) -> String {
    switch context.analysis {
    case .notAgreed: "off; press \(context.key(.analyze)) to start it"
    case .paused: "paused; press \(context.key(.pause, in: .data)) to resume"
    case .blocked(let obstacle): obstacle.description
    case .opening, .agreed:
      context.progress.map { $0.label.prefix(1).lowercased() + $0.label.dropFirst() } ?? "up to date"
    }
  }

  private func sceneState(_ context: Context) -> String {
    if report?.sceneOffer == nil { return "search by description is on" }
    if context.progress?.phase == .fetchingSceneModel { return "on once the model is there" }
    return "off; press \(context.key(.scenes, in: scope)) to search by description"
  }
}
