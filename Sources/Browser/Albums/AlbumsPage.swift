import Basics
import Library
import Model

/// The list of albums and saved searches.
struct AlbumsPage: GridPage {
  let scope = KeyScope.albums
  private var albums: [Album]?
  var grid = Grid<Album>()

  func layout(_ context: Context) -> GridLayout {
    GridLayout([GridSection(count: albums?.count ?? 0)], in: context.body, captionLines: 2, shape: .cover, context)
  }

  func requests(_ context: Context) -> [any Request] { [AlbumsRequest(withFavourites: true)] }

  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] {
    guard let (_, latest) = answer.to(AlbumsRequest.self) else { return [] }
    let held = current?.id
    albums = latest
    grid.follow(to: latest.firstIndex { $0.id == held }, layout(context))
    return []
  }

  func element(at index: Int) -> Album? { albums?[safe: index] }

  func tile(for album: Album) -> Tile {
    let count = album.problem == nil ? Span(album.items.counted("item"), .muted) : Span("cannot search", .error)
    return Tile(
      picture: album.cover.map { .thumbnail(item: $0) }, captions: [Span(album.name, .title), count],
      badge: album.isFavourites ? "♥" : album.search == nil ? nil : "search")
  }

  mutating func performOnPage(_ action: Action, _ context: Context) -> [Intent]? {
    guard action == .newAlbum else { return nil }
    return [.show(PromptDialog("New album:", text: "") { name, _ in [.correct(.album(.make(name)))] })]
  }

  mutating func perform(_ action: Action, on album: Album, _ context: Context) -> [Intent]? {
    switch action {
    case .open: return [.push(PhotosPage(album: album))]
    case .export: return [.show(ExportDialog(all: album.query, count: album.items, named: album.name, context))]
    case .map: return [.push(MapPage(within: album.query))]
    case .reel: return [.push(FilmPage(Reel(of: .listing(Listing(matching: album.query)))))]
    case .name where album.isFavourites, .removeAlbum where album.isFavourites:
      return [.explain("this is always the list of your favourites")]
    case .name:
      return [
        .show(
          PromptDialog("Rename to:", text: album.name) { name, _ in [.correct(.album(.rename(album.name, to: name)))] })
      ]
    case .removeAlbum: return [.correct(.album(.delete(album.name)))]
    default: return nil
    }
  }

  func hints(_ context: Context) -> [Action] {
    current == nil ? [.newAlbum, .photos, .undo] : [.open, .export, .reel, .newAlbum, .name, .removeAlbum, .undo]
  }

  func status(_ context: Context) -> String {
    current?.problem?.sentenceCased ?? current?.search.map { "Whatever matches \($0)" } ?? ""
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    guard albums?.isEmpty == true else {
      drawGrid(on: &canvas, context)
      return
    }
    func key(_ action: Action) -> String { context.key(action, in: .photos) }
    canvas.message(
      "No albums yet",
      "Among the photos, \(key(.addToAlbum)) puts one into an album, \(key(.favourite)) makes it a favourite, "
        + "and \(key(.saveSearch)) keeps a search as an album that stays current.", in: context.body)
  }
}
