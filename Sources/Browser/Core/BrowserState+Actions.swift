import Basics
import Model
import Screen

/// What the keys do where a page leaves them to the browser.
extension BrowserState {
  mutating func perform(_ action: Action) -> [Intent] {
    tour.notice(action, on: page.scope)
    return page.perform(action, context) ?? performEverywhere(action)
  }

  mutating func performEverywhere(_ action: Action) -> [Intent] {
    if let chosen = Tab.allCases.first(where: { $0.action == action }) { return select(chosen) }
    switch action {
    case .nextScreen, .previousScreen:
      guard tab.family.count > 1 else { return [.explain("\(tab.title) has no further screens")] }
      return select(tab.neighbour(isNext: action == .nextScreen))
    case .back where stack.count == 1 && context.exportProgress == nil:
      return [.explain("This is the first page of \(tab.title); \(context.key(.quit)) quits")]
    case .back: return context.exportProgress == nil ? [.pop] : [.show(ExportQuestions.stop(orElse: .pop))]
    case .quit where context.exportProgress != nil: return [.show(ExportQuestions.quit)]
    case .larger, .smaller: return resizeTiles(toLarger: action == .larger)
    case .mute, .louder, .quieter: return [.effect(.sound(context.sound.adjust(action)))]
    case .advance:
      context.advances.toggle()
      return [.note(context.advances ? "The cursor moves on after each pick" : "The cursor stays after a pick")]
    case .theme:
      context.themes.append(context.themes.removeFirst())
      return [.note("Theme: \(context.themes[0].name). To keep it, see “likeness config”."), .effect(.redraw)]
    case .analyze where context.analysis == .notAgreed: return [.show(AgreementDialog())]
    case .analyze, .rescan:
      if case .blocked = context.analysis { return [.effect(.start)] }
      return (context.analysis == .paused ? [.setAnalysis(.agreed)] : []) + [
        .effect(.scan), .note("Looking for new and changed files"),
      ]
    case .undo: return [.correct(.undo)]
    case .redo: return [.correct(.redo)]
    case .search:
      tab = .photos
      stack = [stack[0]]
      requested = []
      return page.perform(.search, context) ?? []
    case .undated: return [.open(PhotosPage(within: .undated), on: .photos)]
    case .news: return [.show(NewsDialog(nil))]
    case .help: return [.show(HelpDialog(scope: page.scope))]
    case .palette: return [.show(PaletteDialog(on: page.scope, context))]
    case .hideTips:
      tour.remaining = []
      return [.note("No more tips will show")]
    case .redraw: return [.effect(.redraw)]
    case .suspend: return [.effect(.suspend)]
    case .quit: return [.effect(.quit)]
    default:
      let help = context.keymap.binding(for: action, in: page.scope)?.help ?? action.rawValue
      let hasNothing = (page as? any GridPage)?.layout(context).count == 0 || (page as? TidyPage)?.isEmpty == true
      return [.explain("\(help): \(hasNothing ? "this screen has nothing to act on yet" : "that does not apply here")")]
    }
  }

  mutating func select(_ chosen: Tab) -> [Intent] {
    if chosen == tab { stack = [stack[0]] }
    tab = chosen
    page.observe(.tabSelected, context)
    requested = []
    // The wipe removed the list of files. A scan brings it back, and browsing needs no agreement.
    return context.isWiped && chosen.showsFiles ? [.effect(.scan)] : []
  }

  /// Runs an action from the palette. One of another screen goes there, and is run if it needs nothing to be chosen.
  mutating func run(_ binding: Binding) -> [Intent] {
    guard !page.scope.chain.contains(binding.scope), let (home, preparation) = binding.scope.home else {
      return perform(binding.action)
    }
    tab = home
    let arrival = select(home)
    guard page.scope == binding.scope, Self.actionsWithoutSubject.contains(binding.action) else {
      let key = context.keymap.spelling(of: binding)
      return arrival + [.explain("\(binding.help): \(preparation.lowercased()), and then press \(key)")]
    }
    pendingAction = binding.action
    return arrival + performPendingAction()
  }

  /// Performs the action that waits for the page's data, if the page can do it by now.
  mutating func performPendingAction() -> [Intent] {
    guard let action = pendingAction, let intents = page.perform(action, context) else { return [] }
    pendingAction = nil
    tour.notice(action, on: page.scope)
    return intents
  }

  /// The actions that apply to the whole first page of a tab, whatever is under the cursor.
  private static let actionsWithoutSubject: Set<Action> = [
    .showOthers, .showHidden, .showSuppressed, .zoom, .slideshow, .sort, .stacking, .newAlbum, .wipe, .pause, .text,
    .scenes, .addFolder, .removeFolder, .undated,
  ]
}
