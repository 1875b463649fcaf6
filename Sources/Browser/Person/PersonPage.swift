import Basics
import Library
import Model
import Screen

/// The faces of one person.
struct PersonPage: GridPage, BookmarkedPage {
  private enum Order { case newestFirst, leastCertainFirst, growingUp }

  let scope = KeyScope.person
  private var person: Person
  private var profile = Profile()
  private var faces: Window<Face>
  var grid = Grid<Face>()
  private var order = Order.newestFirst
  private var showsWholePhotos = false

  init(person: Person) {
    self.person = person
    faces = Window(total: person.faces)
  }

  private var list: FaceList {
    switch order {
    case .newestFirst: .newestFirst(person: person.id)
    case .leastCertainFirst: .leastCertainFirst(person: person.id)
    case .growingUp: .growingUp(person: person.id)
    }
  }

  func layout(_ context: Context) -> GridLayout {
    GridLayout(
      [GridSection(count: faces.total)], in: context.body.dropping(top: 2), captionLines: order == .growingUp ? 2 : 1,
      shape: showsWholePhotos ? .own { [faces] in faces[$0]?.item.size } : .square, shrinksToFit: order == .growingUp,
      context)
  }

  func requests(_ context: Context) -> [any Request] {
    [
      PersonRequest(person: person.id), FacesRequest(list: list, range: grid.wantedRange(layout(context))),
      ProfileRequest(person: person.id),
    ]
  }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    if let (_, latest) = answer.to(PersonRequest.self) {
      guard let latest else { return [.pop] }
      person = latest
    }
    if let (_, latest) = answer.to(ProfileRequest.self) { profile = latest }
    if let (_, window) = answer.to(FacesRequest.self) {
      let held = current?.id
      faces = window
      grid.follow(to: faces.index { $0.id == held }, layout(context))
    }
    return []
  }

  func bookmarkPosition(_ context: Context) -> Bookmark.Position? {
    .init(scope: scope, index: order == .newestFirst ? grid.cursor : 0, isSwitched: showsWholePhotos)
  }

  mutating func go(to position: Bookmark.Position, _ context: Context) -> Bool {
    showsWholePhotos = position.isSwitched
    grid.put(at: position.index, layout(context))
    return current != nil
  }

  mutating func observe(_ event: PageEvent, _ context: Context) {
    switch event {
    case .named(person.id, let name): person.name = name
    case .viewerClosed(let index): reload(at: index, context)
    default: break
    }
  }

  private mutating func reload(at index: Int, _ context: Context) {
    grid.put(at: index, layout(context))
    faces.elements = []
  }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    switch action {
    case .name: return [.show(NameDialog.naming(person.id, seenAs: person.cover, now: person.name))]
    case .moreFaces: return [.push(SheetPage(about: .more(person.id)))]
    case .newFaces: return [.push(SheetPage(about: .joined(person.id)))]
    case .split: return [.push(SplitPage(person: person))]
    case .map: return [.push(MapPage(within: .person([person.id])))]
    case .switchView where faces.total > 0: showsWholePhotos.toggle()
    case .born: return [.show(PromptDialog.birthDate(of: person))]
    case .sort: toggle(.leastCertainFirst, context)
    case .growingUp: toggle(.growingUp, context)
    case .reel where order == .growingUp: return [.push(FilmPage(Reel(of: .growingUp(person.id), length: nil)))]
    case .reel where !grid.selection.isEmpty:
      var reel = Reel(of: .selection(grid.selection.elements.map(\.item.path)), length: nil)
      reel.person = person.id
      return [.push(FilmPage(reel))]
    case .reel: return [.push(FilmPage(Reel(of: .listing(Listing(matching: .person([person.id]))))))]
    default: return nil
    }
    return []
  }

  private mutating func toggle(_ other: Order, _ context: Context) {
    order = order == other ? .newestFirst : other
    reload(at: 0, context)
  }

  mutating func perform(_ action: Action, on face: Face, _ context: Context) -> [Intent]? {
    switch action {
    case .open:
      return [
        .push(
          face.span.map {
            VideoPage(item: face.item, at: $0.lowerBound, among: Listing(matching: .person([person.id])))
          }
            ?? PhotoPage(.faces(list, faces), at: grid.cursor))
      ]
    case .slideshow: return [.push(SlideshowPage(.faces(list, faces), at: grid.cursor))]
    case .reject: return [.correct(.reject(faces: takeChosen().map(\.id)))]
    case .notAFace: return [.correct(.notAFace(takeChosen().map(\.id)))]
    case .move: return [.show(NameDialog.moving(takeChosen().map(\.id)))]
    case .export:
      let chosen = takeItems()
      let candidate = ExportDialog.Candidate(
        label: "the \(chosen.count.counted("file")) of \(person.title)", set: .shown(chosen))
      return [.show(ExportDialog([candidate], listing: nil, name: person.title, context))]
    case .addToAlbum:
      let chosen = takeItems()
      return [.show(AlbumDialog(adding: .shown(chosen), count: chosen.count, context))]
    case .favourite: return [.correct(.pick(.shown(takeItems()), .toggle(.favourite)))]
    case .cover: return [.correct(.cover(face: face.id))]
    default: return nil
    }
  }

  /// Returns the items of the selected faces. If none is selected, those are all the years, or else the current one.
  private mutating func takeItems() -> [Item] {
    let chosen = order == .growingUp && grid.selection.isEmpty ? faces.elements : takeChosen()
    var seen: Set<ItemID> = []
    return chosen.map(\.item).filter { seen.insert($0.id).inserted }
  }

  func hints(_ context: Context) -> [Action] {
    guard order != .growingUp else {
      return [.reel, .export, .addToAlbum, .favourite, .growingUp, .open, .cover, .born]
    }
    return (profile.joinedCount > 0 ? [.newFaces] : []) + (person.name == nil ? [.name] : []) + [
      .moreFaces, .reject, .growingUp, .reel, .born, .open, .move, .sort, .select, .split, .cover, .switchView,
    ]
  }
  func status(_ context: Context) -> String {
    grid.selection.note + (current.map { context.pathLine($0.item) } ?? "")
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let head = context.body.inset(x: 2)
    let notes: [Order: String] = [.leastCertainFirst: "least certain first", .growingUp: "a face for each year"]
    let used = canvas.write(notes[order] ?? "", .highlight, in: head.row(0), .right)
    let joined = profile.joinedCount > 0 ? " · \(profile.joinedCount.grouped) new" : ""
    let facts = person.counts + joined + (person.born.map { " · born \($0)" } ?? "")
    canvas.write(
      [Span(person.name ?? "No name yet", .title), Span("   " + facts, .muted)],
      in: head.row(0).dropping(right: used + 1))
    let companions = profile.companions.map { "\($0.title) (\($0.photos))" }.joined(separator: ", ")
    canvas.write(years + (companions.isEmpty ? "" : "   with " + companions), .muted, in: head.row(1))
    if faces.total == 0 && order == .growingUp {
      let text =
        "A face for each year appears here, from the photos that a camera or you have dated. Among the photos, "
        + "\(context.key(.date, in: .photos)) sets a date."
      canvas.message("No photo of this person has a sure date", text, in: context.body)
    }
    drawGrid(on: &canvas, context)
  }

  func element(at index: Int) -> Face? { faces[index] }

  func tile(for face: Face) -> Tile {
    Tile(
      picture: showsWholePhotos ? .thumbnail(item: face.item.id, showing: [person.id]) : .face(face.id),
      captions: captions(for: face),
      badge: face.span.map { "▶ " + $0.lowerBound.asClock },
      picks: face.item.pick == .favourite ? [Span("♥", .selected)] : [])
  }

  private func captions(for face: Face) -> [Span] {
    guard order != .growingUp else {
      return [Span(face.item.attested.map { "\($0.year)" } ?? "", .title), Span(face.age ?? "", .muted)]
    }
    let parts = [face.age, face.item.taken?.date, face.isConfirmed ? "confirmed" : nil]
    return [Span(parts.compactMap { $0 }.joined(separator: " · "), .muted)]
  }

  /// The years in which the person is seen, such as "2009, 2012–2015".
  private var years: String {
    let runs = profile.years.reduce(into: [ClosedRange<Int>]()) { runs, year in
      if let last = runs.last, last.upperBound + 1 == year {
        runs[runs.count - 1] = last.lowerBound...year
      } else {
        runs.append(year...year)
      }
    }
    return runs.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)–\($0.upperBound)" }.joined(separator: ", ")
  }
}
