import Basics
import Screen

package struct Binding: Sendable {
  package let scope: KeyScope
  package let action: Action
  package var keys: [Key]
  /// A word or two, for the footer.
  let label: String
  package let help: String
}

/// The one table behind the keys, the footer and the help.
package struct Keymap: Sendable {
  package private(set) var bindings: [Binding]

  package static let standard = Keymap(
    bindings: standardBindings.flatMap { scope, rows in
      rows.map { action, keys, label, help in
        Binding(
          scope: scope, action: action, keys: keys.split(separator: " ").compactMap { Key(name: String($0)) },
          label: label,
          help: help)
      }
    })

  func action(for key: Key, in scope: KeyScope) -> Action? { binding(in: scope) { $0.keys.contains(key) }?.action }

  func binding(for action: Action, in scope: KeyScope) -> Binding? { binding(in: scope) { $0.action == action } }

  /// The first key, as the user sees it; nil if the action has none.
  func keyName(for action: Action, in scope: KeyScope) -> String? {
    binding(for: action, in: scope)?.keys.first?.shownName
  }

  private func binding(in scope: KeyScope, where matches: (Binding) -> Bool) -> Binding? {
    bindings.first { $0.scope == scope && matches($0) } ?? bindings.first { $0.scope == .everywhere && matches($0) }
  }
}

extension Key {
  var shownName: String {
    let arrows = ["left": "←", "right": "→", "up": "↑", "down": "↓"]
    guard case .named(let named) = code, let arrow = arrows[named.rawValue] else { return name }
    return name.dropLast(named.rawValue.count) + arrow
  }
}
