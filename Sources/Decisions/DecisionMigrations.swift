import Database

extension DecisionSchema {
  /// The steps from storage format 1 to the present tables. A released step never changes, so each is literal text.
  static let migrations = [
    Migration(
      toFormat: 2,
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
      """),
    Migration(
      toFormat: 3,
      """
      ALTER TABLE person ADD COLUMN born TEXT;   -- ISO 8601: a day, a month or a year
      ALTER TABLE anchor ADD COLUMN added TEXT;  -- 'drawn' or 'present', for a face that the analysis missed
      CREATE INDEX person_merged ON person (merged_into) WHERE merged_into IS NOT NULL;
      """),
    Migration(
      toFormat: 5, stampedAs: 4,
      """
      -- `taken` is in the digits of `LocalTime`. Where two contents have become one, the later row counts.
      CREATE TABLE corrected_date (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, taken INTEGER NOT NULL);
      CREATE INDEX corrected_date_by_content ON corrected_date (content);
      """),
    Migration(
      toFormat: 6, stampedAs: 5,
      """
      ALTER TABLE state ADD COLUMN scenes INTEGER NOT NULL DEFAULT 0;  -- whether search by description is on
      """),
    Migration(
      toFormat: 7, stampedAs: 6,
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
      """),
    Migration(
      toFormat: 8, stampedAs: 7,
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
      """),
    Migration(
      toFormat: 9,
      """
      -- No table changes, but an anchor may now have the status "joined", which earlier releases cannot read.
      """),
    Migration(
      toFormat: 10,
      """
      ALTER TABLE state ADD COLUMN owns_unsigned INTEGER NOT NULL DEFAULT 0;
      UPDATE state SET owns_unsigned = EXISTS (SELECT 1 FROM sqlite_sequence WHERE name IN ('pick', 'album_entry'));
      ALTER TABLE pick ADD COLUMN overrules INTEGER NOT NULL DEFAULT 0;
      CREATE TABLE album_source (id TEXT PRIMARY KEY, album TEXT NOT NULL) WITHOUT ROWID;
      CREATE TABLE album_removal (id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL, content TEXT NOT NULL);
      CREATE INDEX album_removal_by_content ON album_removal (content, source);
      """),
    Migration(
      toFormat: 11,
      """
      CREATE TABLE trip_name (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL
      );
      """),
    Migration(toFormat: 12, "ALTER TABLE state ADD COLUMN text INTEGER NOT NULL DEFAULT 0"),
  ]
}
