import Database

extension FaceRecords {
  /// The tables of `faces.sqlite`. It has no triggers.
  static let schema = Schema(
    identifier: 0x4C6B_4661,
    present: """
      CREATE TABLE state (
        identity TEXT NOT NULL,                   -- tells this store from one that replaced it
        changes INTEGER NOT NULL DEFAULT 0,       -- counts inserts and deletes
        grouped INTEGER NOT NULL DEFAULT 0,       -- `changes` as the last update saw it
        revision INTEGER NOT NULL DEFAULT 0,      -- counts updates
        since_full INTEGER NOT NULL DEFAULT 0,    -- faces clustered since all were last clustered afresh
        constraints BLOB,
        constraints_label TEXT                    -- instead, for a caller that keeps its constraints itself
      );
      INSERT INTO state (identity) VALUES (hex(randomblob(8)));
      CREATE TABLE asset (
        key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, fingerprint TEXT NOT NULL, model TEXT NOT NULL,
        taken INTEGER,                            -- as YYYYMMDDhhmmss, where it is known for sure
        search INTEGER NOT NULL DEFAULT 1         -- the version of the search that found its faces
      );
      CREATE TABLE face (
        key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
        asset INTEGER NOT NULL REFERENCES asset ON DELETE CASCADE,
        x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,
        confidence REAL NOT NULL, quality REAL NOT NULL, start REAL, end REAL, best REAL,
        vector BLOB NOT NULL,
        former_cluster TEXT,                      -- of the face that this one replaced, so that the ID can return
        is_drawn INTEGER NOT NULL DEFAULT 0       -- whether the caller gave its box, and no search found it
      );
      CREATE INDEX face_drawn ON face (id) WHERE is_drawn;
      CREATE INDEX face_by_asset ON face (asset);
      CREATE TABLE crop (face INTEGER PRIMARY KEY REFERENCES face ON DELETE CASCADE, jpeg BLOB NOT NULL);
      CREATE TABLE placement (
        face INTEGER PRIMARY KEY REFERENCES face ON DELETE CASCADE,
        cluster TEXT NOT NULL,                    -- by likeness alone
        entity TEXT NOT NULL,                     -- after the constraints
        revision INTEGER NOT NULL,
        is_loose INTEGER NOT NULL DEFAULT 0       -- whether it may have matched its cluster by chance
      );
      CREATE INDEX placement_by_entity ON placement (entity);
      CREATE INDEX placement_by_revision ON placement (revision);
      """,
    migrations: migrations)

  private static let migrations = [
    Migration(
      toFormat: 3, stampedAs: 2,
      """
      ALTER TABLE asset ADD COLUMN taken INTEGER;                       -- YYYYMMDDhhmmss, where it is known for sure
      ALTER TABLE asset ADD COLUMN search INTEGER NOT NULL DEFAULT 1;   -- the version of the search that found its faces
      -- The clusters so far mix children, so the next update forms them afresh.
      UPDATE state SET since_full = -1, changes = changes + 1 WHERE EXISTS (SELECT 1 FROM face);
      """),
    Migration(
      toFormat: 9,
      """
      ALTER TABLE face ADD COLUMN is_drawn INTEGER NOT NULL DEFAULT 0;
      CREATE INDEX face_drawn ON face (id) WHERE is_drawn;
      ALTER TABLE placement ADD COLUMN is_loose INTEGER NOT NULL DEFAULT 0;
      -- The stays so far run through cuts, so their videos are searched again.
      UPDATE asset SET search = 1 WHERE key IN (SELECT asset FROM face WHERE start IS NOT NULL);
      UPDATE state SET changes = changes + 1 WHERE EXISTS (SELECT 1 FROM face);
      """),
  ]
}
