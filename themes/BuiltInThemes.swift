/// The theme files of this folder, built into the binary. Package.swift lists them too.
package let builtInThemes: [(name: String, file: [UInt8])] = [
  ("dark", PackageResources.dark_theme),
  ("light", PackageResources.light_theme),
  ("high-contrast", PackageResources.high_contrast_theme),
  ("terminal", PackageResources.terminal_theme),
  ("catppuccin", PackageResources.catppuccin_theme),
  ("gruvbox", PackageResources.gruvbox_theme),
]
