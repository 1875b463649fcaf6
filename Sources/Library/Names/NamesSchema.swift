import Database

/// `names.sqlite`: what the user decided. It holds no vector and no pixel, and nothing in it can be derived again.
enum NamesSchema {
  static let schema = Schema(
    identifier: 0x4C6B_4E61, isPrecious: true,
    migrations: [
      """
      CREATE TABLE state (
        revision TEXT NOT NULL DEFAULT '',   -- new with every change to people, faces or marks
        agreed INTEGER NOT NULL DEFAULT 0,
        wipes INTEGER NOT NULL DEFAULT 0,    -- a running scan stops when this changes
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
      """
    ])
}
