import Basics
import Library
import Model

/// A library that a test fills with made-up faces. Each file's name starts with a word for whom it shows.
package final class Household {
  package let sandbox: Sandbox
  package let library: PhotoLibrary
  package var faces = SyntheticFaces(seed: 9)
  private var waiting: [SyntheticPhoto] = []

  package init() throws {
    sandbox = try Sandbox()
    library = sandbox.library()
  }

  /// Adds a photo for each year from 2010 on.
  package func add(_ word: String, _ look: [Float], count: Int = 1) {
    for year in 2010..<2010 + count {
      add(SyntheticPhoto("\(word)-\(year)0601.jpg", [faces.near(look, cosine: 0.999)]))
    }
  }

  package func add(_ photo: SyntheticPhoto) { waiting.append(photo) }

  /// Scans what was added, and gives each of these words to its group as a name.
  package func scan(naming names: String...) async throws {
    try await sandbox.plant(waiting)
    waiting = []
    try await sandbox.scan()
    for name in names { try await library.correct(.name(person: person(name), name)) }
  }

  package static func word(of face: Face) -> String { String(face.item.path.name.description.prefix { $0 != "-" }) }

  /// Returns the person of the first face in the first file that starts with this word.
  package func person(_ word: String) async throws -> PersonID {
    guard let person = try await library.allFaces(of: nil).first(where: { Self.word(of: $0) == word })?.person else {
      throw Problem("nobody is in a photo called \(word)")
    }
    return person
  }

  package func words(of name: String) async throws -> [String] {
    try await library.allFaces(of: library.resolve(name)).map(Self.word).unique
  }

  package func sheet(for name: String) async throws -> Sheet? { try await library.sheet(.more(library.resolve(name))) }
}

extension Sheet {
  package var words: [String] { entries.map { Household.word(of: $0.face) } }

  package func suggestion(_ word: String) -> Suggestion? {
    words.firstIndex(of: word).flatMap { entries[$0].suggestion }
  }

  package func answer(ticking ticked: String...) -> Correction {
    answer(owners: words.map { ticked.contains($0) ? topic.people[0] : nil })
  }
}
