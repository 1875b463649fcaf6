/// The theme files of this folder, built into the binary. Package.swift lists them too.
package let builtInThemes: [(name: String, file: [UInt8])] = [
  ("dark", PackageResources.dark_theme)
]
