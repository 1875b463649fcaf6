import Database
import Metadata

extension Editor {
  /// Moves the decisions about a partly copied file to the complete file, in every table that has a `content` column
  /// and in the history of undo. A face that already has a decision in the complete file keeps that one.
  package func moveDecisions(from partial: ContentID, to whole: ContentID) throws {
    let moving = try records.anchors(in: partial)
    let overruled = try FaceRegion.match(moving.map(\.region), to: records.anchors(in: whole).map(\.region)).keys.map {
      moving[$0].id
    }
    for table in try ChangeLog.undoableTables(in: connection) {
      guard let column = table.columns.firstIndex(of: "content") else { continue }
      let staying = table.name == "anchor" ? overruled : []
      let count = try connection.run(
        "UPDATE \(sql: table.identifier) SET content = \(whole) WHERE content = \(partial) AND id NOT IN \(list: staying)"
      )
      guard count > 0 else { continue }
      let field = "$[\(column)]"
      try connection.run(
        """
        UPDATE history SET before = json_set(before, \(field), \(whole)), after = json_set(after, \(field), \(whole))
        WHERE source = \(table.name) AND json_extract(coalesce(after, before), \(field)) = \(partial)
          AND key NOT IN \(list: staying)
        """)
    }
  }

  /// Copies decisions to a file that shared a content ID with another and now has its own. It does nothing if the new
  /// ID already has decisions.
  package func copyDecisions(from shared: ContentID, to own: ContentID) throws {
    let tables = try ChangeLog.undoableTables(in: connection).filter(\.isByContent)
    guard
      try !tables.contains(where: {
        try connection.exists("SELECT 1 FROM \(sql: $0.identifier) WHERE content = \(own)")
      })
    else { return }
    for table in tables where table.name != "anchor" {
      let columns = table.columns.filter { !["id", "content"].contains($0) }.map(SQL.init(identifier:))
      try connection.run(
        """
        INSERT INTO \(sql: table.identifier) (content, \(sql: columns.joined(by: ",")))
        SELECT \(own), \(sql: columns.joined(by: ",")) FROM \(sql: table.identifier) WHERE content = \(shared) ORDER BY id
        """)
    }
    let rejections = try records.rejections(in: shared)
    for anchor in try records.anchors(in: shared) {
      var region = anchor.region
      region.content = own
      let copy = try insert(region, person: anchor.person, status: anchor.status)
      if let addition = anchor.addition { try setAddition(addition, of: copy) }
      for rejection in rejections where rejection.anchor == anchor.id {
        try exclude(anchor: copy, from: rejection.person)
      }
    }
  }
}
