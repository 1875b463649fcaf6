import Database

/// `names.sqlite`: what the user decided. It holds no vector and no pixel, and nothing in it can be derived again.
///
/// Undo reaches every table that has an `id`, with no further code. Such a table holds no BLOB, and gains columns only
/// at its end, since the history keeps its rows as JSON arrays.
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
      CREATE TRIGGER person_insert AFTER INSERT ON person BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'person', new.id, NULL, json_array(new.id, new.name, new.hidden, new.favourite, new.merged_into, new.cover) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER person_update AFTER UPDATE ON person BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'person', new.id, json_array(old.id, old.name, old.hidden, old.favourite, old.merged_into, old.cover), json_array(new.id, new.name, new.hidden, new.favourite, new.merged_into, new.cover) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER person_delete AFTER DELETE ON person BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'person', old.id, json_array(old.id, old.name, old.hidden, old.favourite, old.merged_into, old.cover), NULL FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER anchor_insert AFTER INSERT ON anchor BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'anchor', new.id, NULL, json_array(new.id, new.content, new.x, new.y, new.width, new.height, new.time, new.person, new.status) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER anchor_update AFTER UPDATE ON anchor BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'anchor', new.id, json_array(old.id, old.content, old.x, old.y, old.width, old.height, old.time, old.person, old.status), json_array(new.id, new.content, new.x, new.y, new.width, new.height, new.time, new.person, new.status) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER anchor_delete AFTER DELETE ON anchor BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'anchor', old.id, json_array(old.id, old.content, old.x, old.y, old.width, old.height, old.time, old.person, old.status), NULL FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER rejection_insert AFTER INSERT ON rejection BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'rejection', new.id, NULL, json_array(new.id, new.anchor, new.person) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER rejection_update AFTER UPDATE ON rejection BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'rejection', new.id, json_array(old.id, old.anchor, old.person), json_array(new.id, new.anchor, new.person) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER rejection_delete AFTER DELETE ON rejection BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'rejection', old.id, json_array(old.id, old.anchor, old.person), NULL FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER apart_insert AFTER INSERT ON apart BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'apart', new.id, NULL, json_array(new.id, new.one, new.other) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER apart_update AFTER UPDATE ON apart BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'apart', new.id, json_array(old.id, old.one, old.other), json_array(new.id, new.one, new.other) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER apart_delete AFTER DELETE ON apart BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'apart', old.id, json_array(old.id, old.one, old.other), NULL FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER mark_insert AFTER INSERT ON mark BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'mark', new.id, NULL, json_array(new.id, new.content, new.start, new.end, new.kept) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER mark_update AFTER UPDATE ON mark BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'mark', new.id, json_array(old.id, old.content, old.start, old.end, old.kept), json_array(new.id, new.content, new.start, new.end, new.kept) FROM state WHERE recording IS NOT NULL;
      END;
      CREATE TRIGGER mark_delete AFTER DELETE ON mark BEGIN
        INSERT INTO history (step, source, key, before, after)
        SELECT recording, 'mark', old.id, json_array(old.id, old.content, old.start, old.end, old.kept), NULL FROM state WHERE recording IS NOT NULL;
      END;
      """,
      """
      -- ChangeLog makes its triggers from the tables as they are, so that no migration has to.
      DROP TRIGGER person_insert; DROP TRIGGER person_update; DROP TRIGGER person_delete;
      DROP TRIGGER anchor_insert; DROP TRIGGER anchor_update; DROP TRIGGER anchor_delete;
      DROP TRIGGER rejection_insert; DROP TRIGGER rejection_update; DROP TRIGGER rejection_delete;
      DROP TRIGGER apart_insert; DROP TRIGGER apart_update; DROP TRIGGER apart_delete;
      DROP TRIGGER mark_insert; DROP TRIGGER mark_update; DROP TRIGGER mark_delete;
      ALTER TABLE state DROP COLUMN recording;
      -- Salted hashes of forgotten names, by which other programs' tags are kept from bringing them back.
      CREATE TABLE forgotten_name (digest TEXT PRIMARY KEY) WITHOUT ROWID;
      ALTER TABLE state ADD COLUMN salt TEXT NOT NULL DEFAULT '';
      UPDATE state SET salt = hex(randomblob(16));
      CREATE INDEX person_named ON person (id) WHERE name IS NOT NULL;
      -- From here on folders are backed up too, and a store with a revision is one worth a backup.
      UPDATE state SET revision = hex(randomblob(5)) WHERE revision = '' AND EXISTS (SELECT 1 FROM folder);
      """,
      """
      ALTER TABLE person ADD COLUMN born TEXT;   -- ISO 8601: a day, a month or a year
      ALTER TABLE anchor ADD COLUMN added TEXT;  -- 'drawn' or 'present', for a face that the analysis missed
      CREATE INDEX person_merged ON person (merged_into) WHERE merged_into IS NOT NULL;
      """,
      """
      -- `taken` is in the digits of `LocalTime`. Where two contents have become one, the later row counts.
      CREATE TABLE corrected_date (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, taken INTEGER NOT NULL);
      CREATE INDEX corrected_date_by_content ON corrected_date (content);
      """,
      """
      ALTER TABLE state ADD COLUMN scenes INTEGER NOT NULL DEFAULT 0;  -- whether search by description is on
      """,
      """
      -- Where two contents have become one, the later row counts.
      CREATE TABLE pick (
        id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL,
        rating INTEGER,                      -- with NULL, the file's own counts
        status TEXT,                         -- 'favourite' or 'discarded'
        best INTEGER NOT NULL                -- of its stack
      );
      CREATE INDEX pick_by_content ON pick (content);
      CREATE TABLE album (
        id TEXT PRIMARY KEY, name TEXT NOT NULL,
        search TEXT                          -- as `SavedSearch` stores it; NULL for an album with entries
      ) WITHOUT ROWID;
      CREATE TABLE album_entry (id INTEGER PRIMARY KEY AUTOINCREMENT, album TEXT NOT NULL, content TEXT NOT NULL);
      CREATE INDEX album_entry_by_content ON album_entry (content, album);
      -- The contents of a stack that was taken apart share a token, and are never stacked again.
      CREATE TABLE separation (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, token TEXT NOT NULL);
      CREATE INDEX separation_by_content ON separation (content);
      """,
      """
      -- Where different files share a content ID, the ID stays with the file that has this rest.
      CREATE TABLE first_holder (content TEXT PRIMARY KEY, rest TEXT NOT NULL) WITHOUT ROWID;
      -- Each copy of a picture of which some copy is discarded. A discard in `pick` names no file, and holds for all.
      CREATE TABLE copy_mark (
        id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, path TEXT NOT NULL,
        state INTEGER NOT NULL               -- a `CopyMark.State`
      );
      CREATE INDEX copy_mark_by_content ON copy_mark (content);
      -- The files that a step sent to the trash, as `DesktopTrash.Entry` has them.
      CREATE TABLE trashed (
        step INTEGER NOT NULL REFERENCES step ON DELETE CASCADE, path BLOB NOT NULL, size INTEGER NOT NULL,
        modified INTEGER NOT NULL, listed_as BLOB NOT NULL, PRIMARY KEY (step, path)
      ) WITHOUT ROWID;
      """,
    ])
}
