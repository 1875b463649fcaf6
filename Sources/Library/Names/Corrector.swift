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
        let touched = try await stores.names.write { connection in
          var editor = Editor(connection)
          try editor.keep(person, faces: faces)
          try editor.name(person, name)
          try connection.run("UPDATE state SET revision = \(ShortID.random())")
          return editor.touchedContents
        }
        try await mirror.copy(contents: touched)
        return "Named \(name)"
      }
    }
  }
}
