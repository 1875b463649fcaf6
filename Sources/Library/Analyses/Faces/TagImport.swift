import Basics
import Database
import Foundation
import Model
import Platform

/// Turns other programs' tags into names, once the faces of their pictures are known. A decision made here wins.
struct TagImport {
  private struct Picture: Sendable {
    let file: Int
    let content: String
    let faces: [CatalogFace]
    /// By index in `faces`.
    let names: [Int: String]
    /// Then its tags are all there are, and a name that it no longer has can go.
    let isOnlyCopy: Bool
  }

  private static let isWaiting: SQL = "file CROSS JOIN item ON item.id = file.item WHERE tags IS NOT NULL AND analyzed"

  let stores: Stores

  func run() async throws {
    while try await stores.catalog.read({ try $0.count("SELECT EXISTS (SELECT 1 FROM \(sql: Self.isWaiting))") }) != 0 {
      try Task.checkCancellation()
      try await stores.editingNames {
        let pictures = try await stores.catalog.read(Self.nextPictures)
        try await stores.changeNames { connection in
          var editor = Editor(connection)
          for picture in pictures { try Self.apply(picture, with: &editor) }
          return ((), Set(pictures.map(\.content)))
        }
        try await stores.catalog.write {
          try $0.run("UPDATE file SET tags = NULL WHERE id IN \(list: pictures.map(\.file))")
        }
      }
    }
  }

  /// One file for each content, since the catalog shows what it did only after the batch.
  @Sendable private static func nextPictures(_ connection: Connection) throws -> [Picture] {
    try connection.rows(
      "SELECT min(file.id), tags, item.id, content, orientation FROM \(sql: isWaiting) GROUP BY content ORDER BY 1 LIMIT 1000"
    ) { row in
      let (file, bytes, asset): (Int, [UInt8], Asset) = (row.next(), row.next(), ItemIndex.readAsset(&row))
      let faces = try FaceIndex(connection).faces(where: "face.item = \(asset.item) AND time IS NULL")
      var names: [Int: String] = [:]
      for set in (try? JSONDecoder().decode([TagSet].self, from: Data(bytes))) ?? [] {
        let known = Set(names.values)
        names.merge(
          set.names(for: faces.map(\.place.box), orientation: asset.orientation).filter { !known.contains($1) }
        ) { first, _ in first }
      }
      let copies = try connection.count(
        "SELECT count(*) FROM item JOIN file ON file.item = item.id WHERE content = \(asset.content)")
      return Picture(file: file, content: asset.content, faces: faces, names: names, isOnlyCopy: copies == 1)
    }
  }

  private static func apply(_ picture: Picture, with editor: inout Editor) throws {
    for (index, face) in picture.faces.enumerated() where face.status?.isExplicit != true {
      if let name = picture.names[index] {
        let person = try person(called: name, on: face, editor)
        if face.status != .inherited && face.pinned != person { try editor.pin(face, to: person, .tagged) }
      } else if face.status == .tagged && picture.isOnlyCopy {
        try editor.connection.run("DELETE FROM anchor WHERE id = \(face.anchor)")
      }
    }
  }

  private static func person(called name: String, on face: CatalogFace, _ editor: Editor) throws -> String {
    let (records, key) = (DecisionRecords(editor.connection), name.folded)
    // Of two namesakes, the one that the face belongs to already.
    if let own = face.person, try records.person(own)?.name?.folded == key, face.status != nil { return own }
    if let known: String = try editor.connection.value("SELECT person FROM tag_name WHERE id = \(key)") {
      return try records.survivor(of: known)
    }
    // A group that was corrected but never named takes the name.
    let unnamed = try face.pinned.flatMap {
      try face.status == .inherited && records.person($0)?.name == nil ? $0 : nil
    }
    let id =
      try records.people(named: name).first?.id ?? unnamed ?? "p" + ShortID.derived(from: "tag " + key, length: 8)
    try editor.connection.run(
      "INSERT INTO person (id, name) VALUES (\(id), \(name)) ON CONFLICT DO UPDATE SET name = coalesce(name, excluded.name)"
    )
    try editor.connection.run("INSERT INTO tag_name VALUES (\(key), \(name), \(id))")
    return id
  }
}
