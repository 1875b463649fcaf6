import Basics
import Library
import Model
import Platform

extension PhotoLibrary {
  package func sheet(_ topic: Sheet.Topic) async throws -> Sheet? { try await read(SheetRequest(.about(topic))) }
  package func nextSheet() async throws -> Sheet? { try await read(SheetRequest(.next(without: []))) }

  /// The leftmost face in the file of this name.
  package func face(in file: String) async throws -> Face {
    guard let face = try await allFaces(of: nil).first(where: { $0.item.path.name == BytePath(file) }) else {
      throw Problem("no face in \(file)")
    }
    return face
  }

  package func findFiles(_ text: String) async throws -> [FileDetails] { try await files(matching: query(text)) }

  package func find(_ text: String) async throws -> [Item] { try await findFiles(text).map(\.item) }

  package func personID(in file: String) async throws -> PersonID {
    guard let person = try await face(in: file).person else { throw Problem("the face in \(file) has no person") }
    return person
  }

  package func correct(_ correction: Correction) async throws {
    try await apply(correction)
    try await backUp()
    try await regroup()
  }
}
