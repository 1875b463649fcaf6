import Basics
import Screen

/// The keys of one action on one screen.
package struct Binding: Sendable {
  package fileprivate(set) var scope: KeyScope
  package let action: Action
  package fileprivate(set) var keys: [Key]
  /// What the keys mean on every screen. It is nil if there are none, or if the user chose them.
  package fileprivate(set) var meaning: KeyMeaning?
  /// The title of the errand that the action is for.
  package let errand: String
  /// A word or two, for the footer.
  package let label: String
  package let help: String
  /// The line of help that it shares with its neighbours.
  let together: String?
}

/// The one table behind the keys, the footer, the help and the palette.
package struct Keymap: Sendable {
  package private(set) var bindings: [Binding]

  package static let standard = Keymap(
    bindings: KeyScope.allCases.flatMap { scope in
      scope.errands.flatMap { errand in
        errand.rows.map { row in
          let keys = row.meaning?.keys.split(separator: " ").compactMap { Key(name: String($0)) }
          return Binding(
            scope: scope, action: row.action, keys: keys ?? [], meaning: row.meaning, errand: errand.title,
            label: row.label, help: row.help, together: row.together)
        }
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
      bindings.append(model)
      bindings[bindings.count - 1].scope = scope
    }
    let scopes = scope.map { [$0] } ?? known.filter { $0.action == model.action }.map(\.scope)
    for index in bindings.indices where scopes.contains(bindings[index].scope) {
      if bindings[index].action != model.action {
        bindings[index].keys.removeAll(where: keys.contains)
      } else if bindings[index].keys != keys {
        (bindings[index].keys, bindings[index].meaning) = (keys, nil)
      }
    }
  }

  func action(for key: Key, in scope: KeyScope) -> Action? { binding(in: scope) { $0.keys.contains(key) }?.action }

  func binding(for action: Action, in scope: KeyScope) -> Binding? { binding(in: scope) { $0.action == action } }

  /// Returns the name of an action's first key as the user sees it, or nil if it has no key.
  func keyName(for action: Action, in scope: KeyScope) -> String? {
    binding(for: action, in: scope)?.keys.first?.shownName
  }

  /// Returns what the user types for an action: its key, or else its name in the palette.
  func spelling(of binding: Binding) -> String {
    binding.keys.first?.shownName ?? (keyName(for: .palette, in: .everywhere) ?? "") + binding.label
  }

  /// Returns the bindings that apply on a screen, each with only the keys that reach it there.
  func bindings(on scope: KeyScope) -> [Binding] {
    scope.chain.flatMap { link in
      bindings.filter { $0.scope == link && binding(for: $0.action, in: scope)?.scope == link }
    }
    .map { own in
      var reached = own
      reached.keys.removeAll { action(for: $0, in: scope) != own.action }
      return reached
    }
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
