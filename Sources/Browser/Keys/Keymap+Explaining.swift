import Basics
import Screen

extension Keymap {
  /// Says why a key that has no binding on this screen does nothing.
  func explanation(of key: Key) -> String {
    let uses = bindings.filter { $0.keys.contains(key) }
    guard let first = uses.first else {
      let ways = [(Action.palette, "finds an action by its name"), (.help, "lists the keys")].compactMap {
        action, use in
        keyName(for: action, in: .everywhere).map { "\($0) \(use)" }
      }
      return (["“\(key.shownName)” has no use"] + ways).joined(separator: "; ")
    }
    let screens = uses.map { $0.scope == .picking ? KeyScope.photos : $0.scope }.unique.map { scope in
      scope.title.hasPrefix("A ") ? scope.title.lowercased() : scope.title
    }
    let list = screens.count <= 2 ? screens.listed : "\(screens[0]) and on \(screens.count - 1) other screens"
    return "“\(key.shownName)” (\(first.meaning?.summary ?? first.help)) works only in \(list)"
  }
}
