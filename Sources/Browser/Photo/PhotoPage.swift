import Basics
import Library
import Model
import Screen

/// The viewer, which shows one photo at a time.
struct PhotoPage: BookmarkedPage {
  let scope = KeyScope.photo
  private var list: ViewerList
  private var index: Int
  private var faces: [Face] = []
  private var chosenFace: FaceID?
  private var showsBoxes: Bool
  private var showsDetails = false
  private var details = DetailRows()
  private var zoom = Zoom()
  /// The words that were read in an item, with those that the search finds.
  private var loadedPrint: (item: ItemID, text: PrintedText, found: Set<PrintedText.Word>)?

  init(_ list: ViewerList, at index: Int) {
    self.list = list
    self.index = index
    showsBoxes = list[index]?.face != nil
  }

  private var item: Item? { list[index]?.item }
  private var print: (text: PrintedText, found: Set<PrintedText.Word>)? {
    loadedPrint.flatMap { $0.item == item?.id && !$0.text.lines.isEmpty ? ($0.text, $0.found) : nil }
  }
  private var shownFaces: [Face] { faces.filter { $0.item.id == item?.id && $0.span == nil } }
  private var boxedFaces: [Face] { shownFaces.filter { $0.addition != .present } }
  private var face: Face? {
    shownFaces.first { $0.id == chosenFace ?? list[index]?.face } ?? boxedFaces.first ?? shownFaces.first
  }

  func requests(_ context: Context) -> [any Request] {
    guard let item else { return list.requests(around: index) }
    let copies: [any Request] = showsDetails ? [CopiesRequest(item: item.id)] : []
    return [FacesInItemRequest(item: item.id), PrintRequest(item: item.id)] + copies + list.requests(around: index)
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (_, latest) = answer.to(FacesInItemRequest.self) { faces = latest }
    if let (request, text) = answer.to(PrintRequest.self) {
      loadedPrint = (request.item, text, text.words(matching: list.printSearches))
    }
    details.receive(answer)
    index = (list.receive(answer, following: index) ?? index).clamped(to: 0...max(0, list.count - 1))
    return list.count == 0 ? [.pop] : []
  }

  mutating func observe(_ event: PageEvent, _ context: Context) {
    if case .viewerClosed(let shown) = event { step(by: shown - index) }
  }

  func bookmarkPosition(_ context: Context) -> Bookmark.Position? { .init(scope: scope, index: list.count - index) }

  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool {
    index = list.count - position.index.clamped(to: 1...max(1, list.count))
    return true
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    if action == .back && !zoom.isIn { return [.popViewer(at: index)] }
    if let item, case let region = region(of: item, context), zoom.pan(action, from: region) { return [] }
    let steps: [Action: Int] = [
      .left: -1, .up: -1, .pageUp: -1, .right: 1, .down: 1, .pageDown: 1, .first: -list.count, .last: list.count,
    ]
    if let count = steps[action] {
      guard index != (count < 0 ? 0 : list.count - 1) else { return [.endOfList] }
      step(by: count)
      return []
    }
    guard let item else { return nil }
    switch action {
    case .open where item.kind == .video: return [.push(VideoPage(item: item))]
    case .back: zoom = Zoom()
    case .boxes where shownFaces.isEmpty, .nextFace where shownFaces.isEmpty: return noFace(context)
    case .boxes: showsBoxes.toggle()
    case .details: showsDetails.toggle()
    case .allDetails, .open: return [.push(DetailsPage(item: item))]
    case .text:
      guard let print else {
        return [.explain("no words were read in this picture; the Data screen says whether any are read")]
      }
      return [.push(TextPage(print.text, found: print.found, of: item, context))]
    case .export: return [.show(ExportDialog(item: item, takesDiscarded: list.asksForDiscarded, context))]
    case .slideshow: return [.push(SlideshowPage(list, at: index))]
    case .stack: return [StackPage.opening(item)]
    case .moreLikeThis: return [.push(PhotosPage(like: item))]
    case .copyPath: return Intent.copyPath(item.path)
    case .zoom, .larger, .smaller:
      guard item.kind == .photo else { return [.explain("A video cannot be zoomed; \(context.key(.open)) opens it")] }
      guard action != .smaller || zoom.isIn else { return [.explain("The whole photo is in view")] }
      let marked =
        showsBoxes ? face?.box : print.flatMap { text, found in text.words.first(where: found.contains)?.box }
      if !zoom.isIn { zoom.centre = marked.map { ($0.midX, $0.midY) } ?? (0.5, 0.5) }
      zoom.change(by: action)
    case .nextFace:
      let position = shownFaces.firstIndex { $0.id == face?.id } ?? 0
      chosenFace = shownFaces[safe: (position + (showsBoxes ? 1 : 0)) % max(shownFaces.count, 1)]?.id
      showsBoxes = true
      if let face { zoom.centre = (face.box.midX, face.box.midY) }
    case .name, .reject, .addFace, .present: return correct(action, in: item, context)
    case .date: return [.show(PromptDialog.date(of: .items([item.id]), count: 1))]
    case .openOutside: return [.effect(.openOutside(item.path, at: item.kind == .video ? 0 : nil))]
    default: return context.pick(action, of: item, movingOn: { step(by: 1) })
    }
    return []
  }

  private mutating func step(by count: Int) {
    index = (index + count).clamped(to: 0...max(0, list.count - 1))
    chosenFace = nil
    zoom = Zoom()
  }

  private mutating func correct(_ action: Action, in item: Item, _ context: Context) -> [Intent] {
    guard item.kind == .photo else { return [.explain("the faces of a video are corrected on their person's page")] }
    let wasShown = showsBoxes
    showsBoxes = true
    if action == .present { return [.show(NameDialog.adding(nil, to: item.id))] }
    if action == .addFace {
      return [.push(BoxPage(item: item, region: region(of: item, context), known: boxedFaces.map(\.box)))]
    }
    guard let face else { return noFace(context) }
    // If the boxes were hidden, the first press only shows them. No face is rejected before the user has seen which it
    // is.
    if action == .reject { return wasShown ? [.correct(.reject(faces: [face.id]))] : [] }
    return [NamingPage.naming(face, knowing: 1)]
  }

  private func noFace(_ context: Context) -> [Intent] {
    [.explain("no face was found in this picture; \(context.key(.addFace, in: scope)) adds one")]
  }

  func hints(_ context: Context) -> [Action] {
    let picking: [Action] = [.favourite, .addStar, .discard]
    if item?.kind == .video { return [.open, .left, .right] + picking + [.details] }
    let naming: [Action] = [.nextFace, .name, .zoom, .details]
    let text: [Action] = print == nil ? [] : [.text]
    let first: [Action] = [.left, .right] + text
    return first + (showsBoxes ? naming + picking : picking + naming) + [.addFace, .boxes, .openOutside]
  }

  func status(_ context: Context) -> String {
    let parts = [
      "\((index + 1).grouped) of \(list.count.grouped)", zoom.note, item?.pickText, item?.stack?.title,
      item?.taken?.date,
    ]
    return (parts + faces.filter { $0.item.id == item?.id }.namesWithAges + [item?.path.name.description]).compactMap {
      $0
    }.joined(separator: " · ")
  }

  private func area(_ context: Context) -> Rect {
    context.body.inset(x: 1).dropping(bottom: 1 + detailsArea(context).height)
  }

  private func region(of item: Item, _ context: Context) -> Box {
    zoom.region(of: item.size, in: area(context), context)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard let item, case let area = area(context), !area.isEmpty else { return }
    let region = region(of: item, context)
    let current = face?.id
    let outlines =
      showsBoxes
      ? boxedFaces.map { PictureSource.Outline(box: $0.box, isCurrent: $0.id == current) }
      : print.map { text, found in text.words.filter(found.contains).map { .init(box: $0.box, isCurrent: true) } } ?? []
    let placement = context.placement(of: item, region: region, outlines: outlines, in: area)
    canvas.place(placement)
    canvas.frame.upcoming = [index + 1, index - 1].compactMap { list[$0] }.map {
      context.placement(of: $0.item, in: area)
    }
    let under = Rect(x: area.x, y: placement.rect.maxY, width: area.width, height: 1)
    if item.kind == .video {
      canvas.write("▶ \(item.duration.asClock) · \(context.key(.open)) opens the video", .highlight, in: under, .centre)
    } else if showsBoxes {
      drawNames(under: placement.rect, in: under, region: region, on: &canvas)
    }
    // The picks are also shown here, because a notice covers the status line just after one has changed.
    if !showsBoxes && item.kind == .photo {
      canvas.write(item.pickSigns.spaced + foundWords(width: under.width - 12), in: under, .centre)
    }
    if showsDetails { drawDetails(of: item, on: &canvas, context) }
  }

  /// Returns the first line of print that the search found, from far enough in for the found word to fit.
  private func foundWords(width: Int) -> [Span] {
    guard let (text, found) = print, let line = text.line(withAnyOf: found),
      let first = line.firstIndex(where: found.contains)
    else { return [] }
    let fits = line.reduce(0) { $0 + $1.text.columns + 1 } <= width
    return [Span(" ")] + (fits ? line[...] : line[max(0, first - 3)...].prefix(8)).flatMap { $0.spans(among: found) }
  }

  /// Draws each name under its face. If names would collide, that of the current face wins.
  private func drawNames(under picture: Rect, in line: Rect, region: Box, on canvas: inout Canvas) {
    var taken: [Rect] = []
    var unboxedEnd = line.x
    let current = face?.id
    for face in shownFaces.sorted(on: { $0.id == current ? -2 : $0.addition == .present ? 1 : -$0.box.area })
    where face.addition == .present || (region.x...region.maxX).contains(face.box.midX) {
      guard let label = face.name ?? (face.id == current ? "no name" : nil) else { continue }
      let words = face.addition == .present ? "also \(label)" : label
      let text = face.id == current ? "[\(words)]" : words
      // The names of people without a box line up from the left.
      let middle =
        face.addition == .present
        ? unboxedEnd + text.columns / 2
        : picture.x + Int((face.box.midX - region.x) / region.width * Double(picture.width))
      if face.addition == .present { unboxedEnd += text.columns + 2 }
      let x = (middle - text.columns / 2).clamped(to: line.x...max(line.x, line.maxX - text.columns))
      let rect = Rect(x: x, y: line.y, width: text.columns, height: 1).intersection(line)
      guard taken.allSatisfy({ $0.inset(x: -1).intersection(rect).isEmpty }) else { continue }
      taken.append(rect)
      canvas.write(text, face.id == current ? .selected : .text, in: rect)
    }
  }

  private func detailsArea(_ context: Context) -> Rect {
    let body = context.body.inset(x: 2)
    let height = showsDetails ? min(details.height(width: body.width, context), body.height / 2) : 0
    return body.dropping(top: body.height - height)
  }

  private func drawDetails(of item: Item, on canvas: inout Canvas, _ context: Context) {
    let area = detailsArea(context)
    var lines = details.lines(for: item, width: area.width, isBrief: true, context)
    if lines.count > area.height {
      let more = Span("\(context.key(.allDetails, in: scope)) shows the rest", .muted)
      lines = lines.prefix(max(0, area.height - 1)) + [[more]]
    }
    for (row, line) in lines.enumerated() { canvas.write(line, in: area.row(row)) }
  }
}
