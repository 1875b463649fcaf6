import Basics
import Model
import Platform

/// Turns a correction into decisions in `names.sqlite`, and shows them in the catalog at once.
struct Corrector {
  let stores: Stores

  /// Returns what was done, as a sentence.
  func apply(_ correction: Correction) async throws -> String {
    try await stores.directory.prepare()
    let mirror = DecisionMirror(stores: stores)
    return try await stores.directory.whileEditing {
      try await mirror.catchUp()
      switch correction {
      case .name(let person, let text):
        let name = try PersonName.cleaned(text)
        let faces = try await stores.catalog.read { try FaceIndex($0).faces(where: "person = \(person)") }
        return try await edit("Named \(name)") {
          try $0.keep(person, faces: faces)
          try $0.name(person, name)
        }
      case .mark(let item, let dismiss, let keep):
        let content = try await stores.catalog.read { try ItemIndex($0).entry(item).asset.content }
        return try await edit(
          keep == nil ? "Dismissed the highlight" : dismiss == nil ? "Kept the highlight" : "Trimmed the highlight"
        ) {
          try $0.mark(content, dismiss: dismiss, keep: keep)
        }
      }
    }
  }

  private func edit(_ summary: String, _ body: @escaping @Sendable (inout Editor) throws -> Void) async throws -> String
  {
    let touched = try await stores.names.write { connection in
      var editor = Editor(connection)
      try body(&editor)
      try connection.run("UPDATE state SET revision = \(ShortID.random())")
      return editor.touchedContents
    }
    try await DecisionMirror(stores: stores).copy(contents: touched)
    return summary
  }
}
