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

  /// A kept part replaces the kept parts that it overlaps.
  mutating func mark(_ content: String, dismiss: Range<Double>?, keep: Range<Double>?) throws {
    for (span, isKept) in [(dismiss, false), (keep, true)] {
      guard let span else { continue }
      let (start, end) = (span.lowerBound.toStoredPrecision, span.upperBound.toStoredPrecision)
      try connection.run("DELETE FROM mark WHERE content = \(content) AND kept AND start < \(end) AND end > \(start)")
      try connection.run(
        "INSERT INTO mark (content, start, end, kept) VALUES (\(content), \(start), \(end), \(isKept))")
    }
    touchedContents.insert(content)
  }

  func name(_ person: String, _ name: String) throws {
    try connection.run("UPDATE person SET name = \(name) WHERE id = \(person)")
  }
}
