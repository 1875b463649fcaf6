import Basics
import Model

/// The actions on the photo under the cursor, or on the selection.
extension PhotosPage {
  mutating func perform(_ action: Action, on item: Item, _ context: Context) -> [Intent]? {
    let selectsAll = grid.selection.isAll
    switch action {
    case .open where item.kind == .video: return [.push(VideoPage(item: item, among: items.listing))]
    case .open: return [.push(PhotoPage(.items(items), at: grid.cursor))]
    case .reel:
      guard !grid.selection.isEmpty, !selectsAll else { return [.push(FilmPage(Reel(of: .listing(items.listing))))] }
      // The selection stays, since the user may come back to change it.
      var reel = Reel(of: .selection(grid.selection.elements.map(\.path)), length: nil)
      reel.takesDiscarded = items.asksForDiscarded
      return [.push(FilmPage(reel))]
    case .copyPath: return Intent.copyPath(item.path)
    case .copy, .link:
      let chosen = takeChosen()
      let links = action == .link
      let source: CopyOrder.Source = selectsAll ? .listing(items.listing) : .files(chosen.map(\.path))
      let count = selectsAll ? items.count : chosen.count
      let prompt = PathDialog(
        "\(links ? "Link" : "Copy") \(count.counted("file")) into:",
        suggesting: context.suggestedPath(for: "", orIn: context.home)
      ) {
        [.effect(.copyFiles(CopyOrder(source, into: $0, asLinks: links)))]
      }
      return [.show(prompt)]
    case .removeFromAlbum:
      guard let album, !album.isFavourites else {
        return [.explain("open an album first, under \(context.key(.albums))")]
      }
      return [.correct(.album(.remove(takeSet(of: items).set, from: album.name)))]
    case .export: return [export(items, from: item, named: name, context)]
    case .slideshow: return [.push(SlideshowPage(.items(items), at: grid.cursor))]
    case .stack: return [StackPage.opening(item)]
    case .moreLikeThis: return [.push(PhotosPage(like: item))]
    case .details: return [.push(DetailsPage(item: item))]
    case .date:
      let (set, count) = takeSet(of: items)
      return [.show(selectsAll ? ListDateDialog(items.listing) : PromptDialog.date(of: set, count: count))]
    case .openOutside: return [.effect(.openOutside(item.path, at: item.kind == .video ? 0 : nil))]
    default: return pick(action, in: items, context)
    }
  }
}
