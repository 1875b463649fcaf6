import Basics
import Screen

/// The keys of one action on one screen.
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
    bindings: KeyScope.allCases.flatMap { scope in
      scope.standardBindings.map { action, keys, label, help in
        Binding(
          scope: scope, action: action, keys: keys.split(separator: " ").compactMap { Key(name: String($0)) },
          label: label, help: help)
      }
    })

  /// Gives an action new keys, either on one screen or on every screen that has it. Other actions there lose those
  /// keys.
  package mutating func bind(_ name: String, to keyNames: [String], in scope: KeyScope?) throws {
    let known = bindings.filter { scope?.chain.contains($0.scope) ?? true }
    guard let model = known.first(where: { $0.action.rawValue == name }) else {
      throw Problem(unknown: "action", name, among: known.map(\.action.rawValue))
    }
    let keys = try keyNames.filter { $0.lowercased() != "none" }.map {
      guard let key = Key(name: $0) else { throw Problem("“\($0)” is not a key such as n, N, ctrl-n, space or pgdn") }
      return key
    }
    if let scope, !bindings.contains(where: { $0.scope == scope && $0.action == model.action }) {
      bindings.append(Binding(scope: scope, action: model.action, keys: [], label: model.label, help: model.help))
    }
    let scopes = scope.map { [$0] } ?? known.filter { $0.action == model.action }.map(\.scope)
    for index in bindings.indices where scopes.contains(bindings[index].scope) {
      bindings[index].keys =
        bindings[index].action == model.action ? keys : bindings[index].keys.filter { !keys.contains($0) }
    }
  }

  func action(for key: Key, in scope: KeyScope) -> Action? { binding(in: scope) { $0.keys.contains(key) }?.action }

  func binding(for action: Action, in scope: KeyScope) -> Binding? { binding(in: scope) { $0.action == action } }

  /// Returns the name of an action's first key as the user sees it, or nil if it has no key.
  func keyName(for action: Action, in scope: KeyScope) -> String? {
    binding(for: action, in: scope)?.keys.first?.shownName
  }

  private func binding(in scope: KeyScope, where matches: (Binding) -> Bool) -> Binding? {
    scope.chain.compactMap { scope in bindings.first { $0.scope == scope && matches($0) } }.first
  }
}

extension Key {
  var shownName: String {
    let arrows = ["left": "←", "right": "→", "up": "↑", "down": "↓"]
    guard case .named(let named) = code, let arrow = arrows[named.rawValue] else { return name }
    return name.dropLast(named.rawValue.count) + arrow
  }
}

extension Keymap {
  /// Returns the rows of the help. Actions with the same help text share a row, which shows one key for each.
  package func helpRows(of scope: KeyScope) -> [(keys: [Key], help: String)] {
    let own = bindings.filter { $0.scope == scope && !$0.keys.isEmpty }
    return own.map(\.help).unique.map { help in
      let alike = own.filter { $0.help == help }
      return (alike.count == 1 ? alike[0].keys : alike.map { $0.keys[0] }, help)
    }
  }
}
