import Database

extension Editor {
  /// Hands what was decided about a partly copied file on to the whole one, undo included. It reaches every table with
  /// a `content`. A face that has a decision in the whole file already keeps that.
  func moveDecisions(from partial: ContentID, to whole: ContentID) throws {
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
}
