import Browser
import Screen

extension Settings {
  /// The settings file with every default commented out.
  package static var template: String {
    let general = """
      # Likeness's settings. To change a line, take away its "# ". Letter case matters only in a key such as n or N.

      # One of \(Theme.builtIn.map(\.name).joined(separator: ", ")); or NAME, for your own themes/NAME.theme here.
      # theme = \(Theme.builtIn[0].name)

      # One of \(Flag.colours.choices.joined(separator: ", ")).
      # colors = auto

      # One of \(Flag.graphics.choices.joined(separator: ", ")).
      # graphics = auto

      # With the mouse off, the terminal selects text as usual.
      # mouse = on

      # The height of a picture in a grid, in rows. Tiles grow beyond it while there are only a few.
      # tile-size = \(Preferences.usualTileHeight)

      # Whether the cursor moves on after you favourite, rate or discard a photo.
      # advance = off

      # Give an action its keys with spaces between them, or "none". A screen's own keys override [keys.everywhere].
      # A line under [keys] applies on every screen that has the action.

      """
    let sections = KeyScope.allCases.map { scope in
      let lines = Keymap.standard.bindings.filter { $0.scope == scope }.map { binding in
        let keys = binding.keys.isEmpty ? "none" : binding.keys.map(\.name).joined(separator: " ")
        return "# \(binding.action.rawValue) = \(keys)".padded(to: 34)
          + " # \(binding.help)\n"
      }
      return "\n[keys.\(scope.rawValue)]\n" + lines.joined()
    }
    return general + sections.joined()
  }
}
