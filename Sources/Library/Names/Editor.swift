import Basics
import Database
import Model

/// Writes one correction to `names.sqlite`.
struct Editor {
  private let connection: Connection
  private(set) var touchedContents: Set<String> = []

  init(_ connection: Connection) { self.connection = connection }

  /// Anchors a group as it stands, so that it is the same person after any scan.
  mutating func keep(_ person: String, faces: [CatalogFace]) throws {
    try connection.run("INSERT OR IGNORE INTO person (id) VALUES (\(person))")
    for face in faces where face.anchor == nil {
      try connection.run(
        """
        INSERT INTO anchor (content, x, y, width, height, time, person, status)
        VALUES (\(face.place.content), \(face.place.box), \(face.place.time), \(person), 'inherited')
        """)
      touchedContents.insert(face.place.content)
    }
  }

  func name(_ person: String, _ name: String) throws {
    try connection.run("UPDATE person SET name = \(name) WHERE id = \(person)")
  }
}
