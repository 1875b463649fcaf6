import Database

/// Of different files that share a content ID, the one that keeps it. The others get IDs of their own.
///
/// It is stored with the decisions, since those would pass to another file if a wipe let that one come first.
struct FirstHolder: Codable, Sendable {
  var content: ContentID
  /// As `Photo.restID` or `VideoInfo.restID` gives it.
  var rest: String
}

extension DecisionRecords {
  /// For those of these contents that different files are known to share.
  func firstRests(of contents: [ContentID]) throws -> [ContentID: String] {
    Dictionary(
      uniqueKeysWithValues: try connection.rows(
        "SELECT content, rest FROM first_holder WHERE content IN \(list: contents)"
      ) {
        try ($0["content"], $0["rest"])
      })
  }

  func allFirstHolders() throws -> [FirstHolder] {
    try connection.rows("SELECT content, rest FROM first_holder") {
      try FirstHolder(content: $0["content"], rest: $0["rest"])
    }
  }
}

extension Editor {
  /// One that is known already stays.
  func add(_ holder: FirstHolder) throws {
    try connection.run("INSERT OR IGNORE INTO first_holder VALUES (\(holder.content), \(holder.rest))")
  }

  /// For a file that was taken for another, and was decided about as that. It does nothing where the file has
  /// decisions of its own.
  func copyDecisions(from shared: ContentID, to own: ContentID) throws {
    let tables = try ChangeLog.undoableTables(in: connection).filter { $0.columns.contains("content") }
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
