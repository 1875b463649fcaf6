import Database

/// `names.sqlite`: what the user decided. It holds no vector and no pixel, and nothing in it can be derived again.
enum DecisionSchema {
  static let schema = Schema(
    identifier: 0x4C6B_4E61, isPrecious: true,
    migrations: [
      """
      CREATE TABLE state (
        revision TEXT NOT NULL DEFAULT '',   -- new with every change to people, faces or marks
        agreed INTEGER NOT NULL DEFAULT 0,
        wipes INTEGER NOT NULL DEFAULT 0,    -- a running scan stops when this changes
        recording INTEGER,                   -- the step that the triggers are logging, inside its transaction
        unfinished TEXT                      -- an erasure that the next start must complete
      );
      INSERT INTO state DEFAULT VALUES;
      CREATE TABLE folder (path BLOB PRIMARY KEY) WITHOUT ROWID;
      CREATE TABLE person (
        id TEXT PRIMARY KEY, name TEXT, hidden INTEGER NOT NULL DEFAULT 0, favourite INTEGER NOT NULL DEFAULT 0,
        merged_into TEXT, cover INTEGER
      ) WITHOUT ROWID;
      CREATE TABLE anchor (
        id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL,
        x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL, time REAL,
        person TEXT, status TEXT NOT NULL
      );
      CREATE INDEX anchor_by_content ON anchor (content);
      CREATE INDEX anchor_by_person ON anchor (person);
      CREATE TABLE rejection (
        id INTEGER PRIMARY KEY AUTOINCREMENT, anchor INTEGER NOT NULL, person TEXT NOT NULL, UNIQUE (anchor, person)
      );
      CREATE TABLE mark (
        id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, start REAL NOT NULL, end REAL NOT NULL,
        kept INTEGER NOT NULL                -- or else dismissed
      );
      CREATE INDEX mark_by_content ON mark (content);
      -- Two people whom the user has told apart; `one` is the lesser ID.
      CREATE TABLE apart (id INTEGER PRIMARY KEY AUTOINCREMENT, one TEXT NOT NULL, other TEXT NOT NULL, UNIQUE (one, other));
      -- Whom a name in other programs' tags stands for, also after that person was renamed. The ID is the name, folded.
      CREATE TABLE tag_name (id TEXT PRIMARY KEY, name TEXT NOT NULL, person TEXT NOT NULL) WITHOUT ROWID;

      CREATE TABLE step (id INTEGER PRIMARY KEY AUTOINCREMENT, summary TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0);
      -- Each row that a step changed, before and after, as a JSON array of its columns.
      CREATE TABLE history (
        id INTEGER PRIMARY KEY, step INTEGER NOT NULL REFERENCES step ON DELETE CASCADE,
        source TEXT NOT NULL, key NOT NULL, before TEXT, after TEXT
      );
      CREATE INDEX history_by_step ON history (step, source);
      """ + undoable.map(logging).joined()
    ])

  /// Part of the first migration. A later one that changes these tables must replace their triggers itself.
  static let undoable: [(table: String, columns: [String])] = [
    ("person", ["id", "name", "hidden", "favourite", "merged_into", "cover"]),
    ("anchor", ["id", "content", "x", "y", "width", "height", "time", "person", "status"]),
    ("rejection", ["id", "anchor", "person"]), ("apart", ["id", "one", "other"]),
    ("mark", ["id", "content", "start", "end", "kept"]),
  ]

  private static func logging(table: String, columns: [String]) -> String {
    func row(_ side: String) -> String { "json_array(\(columns.map { "\(side).\($0)" }.joined(separator: ", ")))" }
    let events = [
      ("INSERT", "new.id, NULL, \(row("new"))"), ("UPDATE", "new.id, \(row("old")), \(row("new"))"),
      ("DELETE", "old.id, \(row("old")), NULL"),
    ]
    return events.map { event, values in
      """
      CREATE TRIGGER \(table)_\(event.lowercased()) AFTER \(event) ON \(table) BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, '\(table)', \(values) FROM state WHERE recording IS NOT NULL;
      END;
      """
    }.joined()
  }
}
