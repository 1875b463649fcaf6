import Database

/// The tables of `names.sqlite`, which holds what the user decided. It holds no vector and no pixel, and nothing in it
/// can be derived again.
///
/// It has no stored triggers. For each edit, `ChangeLog` watches every table of decisions that has an `id`, so undo
/// reaches such a table without further code. The history keeps rows as JSON arrays, so the table holds no BLOB, and
/// gains columns only at its end. If it also has a `content` column, its rows follow a picture whose ID changes.
package enum DecisionSchema {
  static let schema = Schema(
    identifier: 0x4C6B_4E61, isPrecious: true, present: library + peopleAndFaces + pictures + undo,
    migrations: migrations)

  private static let library = """
    -- This table has one row.
    CREATE TABLE state (
      revision TEXT NOT NULL DEFAULT '',   -- new with every change; empty while nothing was ever decided
      agreed INTEGER NOT NULL DEFAULT 0,   -- whether the user has agreed to the analysis
      wipes INTEGER NOT NULL DEFAULT 0,    -- a running scan stops when this changes
      unfinished TEXT,                     -- an `Erasure` that the next start must complete
      salt TEXT NOT NULL DEFAULT '',       -- for the hashes in `forgotten_name`
      scenes INTEGER NOT NULL DEFAULT 0,   -- whether search by description is on
      owns_unsigned INTEGER NOT NULL DEFAULT 0,  -- whether it may have written sidecars that name no library
      text INTEGER NOT NULL DEFAULT 0      -- whether the words in pictures are read
    );
    INSERT INTO state (salt) VALUES (hex(randomblob(16)));

    CREATE TABLE folder (path BLOB PRIMARY KEY) WITHOUT ROWID;

    -- Where different files share a content ID, the ID stays with the file that has this rest.
    CREATE TABLE first_holder (content TEXT PRIMARY KEY, rest TEXT NOT NULL) WITHOUT ROWID;

    """

  private static let peopleAndFaces = """
    CREATE TABLE person (
      id TEXT PRIMARY KEY, name TEXT, hidden INTEGER NOT NULL DEFAULT 0, favourite INTEGER NOT NULL DEFAULT 0,
      merged_into TEXT,                    -- the person whom this ID now stands for
      cover INTEGER,                       -- an anchor
      born TEXT                            -- a day, a month or a year in ISO 8601
    ) WITHOUT ROWID;
    CREATE INDEX person_named ON person (id) WHERE name IS NOT NULL;
    CREATE INDEX person_merged ON person (merged_into) WHERE merged_into IS NOT NULL;

    -- Two people whom the user has told apart. `one` is the lesser ID.
    CREATE TABLE apart (id INTEGER PRIMARY KEY AUTOINCREMENT, one TEXT NOT NULL, other TEXT NOT NULL, UNIQUE (one, other));

    -- Whom a name in other programs' tags stands for, also after that person was renamed. The ID is the folded name.
    CREATE TABLE tag_name (id TEXT PRIMARY KEY, name TEXT NOT NULL, person TEXT NOT NULL) WITHOUT ROWID;

    -- Salted hashes of forgotten names. They keep other programs' tags from bringing those names back.
    CREATE TABLE forgotten_name (digest TEXT PRIMARY KEY) WITHOUT ROWID;

    -- A decision about the face in one region of a picture.
    CREATE TABLE anchor (
      id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL,
      x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,
      time REAL,                           -- in seconds, for a face in a video
      person TEXT,
      status TEXT NOT NULL,                -- an `Anchor.Status`
      added TEXT                           -- a `Face.Addition`, for a face that the analysis missed
    );
    CREATE INDEX anchor_by_content ON anchor (content);
    CREATE INDEX anchor_by_person ON anchor (person);

    -- The face at an anchor is not this person.
    CREATE TABLE rejection (
      id INTEGER PRIMARY KEY AUTOINCREMENT, anchor INTEGER NOT NULL, person TEXT NOT NULL, UNIQUE (anchor, person)
    );

    """

  /// When two contents have been merged into one, a table may have two rows for it. The later row then counts.
  private static let pictures = """
    -- A part of a video, in seconds, that the user kept or dismissed.
    CREATE TABLE mark (
      id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, start REAL NOT NULL, end REAL NOT NULL,
      kept INTEGER NOT NULL
    );
    CREATE INDEX mark_by_content ON mark (content);

    -- `taken` is in the digits of `LocalTime`.
    CREATE TABLE corrected_date (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, taken INTEGER NOT NULL);
    CREATE INDEX corrected_date_by_content ON corrected_date (content);

    CREATE TABLE pick (
      id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL,
      rating INTEGER,                      -- with NULL, the file's own rating counts
      status TEXT,                         -- a `Pick`; a discard here names no file, and holds for every copy
      best INTEGER NOT NULL,               -- whether the user made it the best of its stack
      overrules INTEGER NOT NULL DEFAULT 0 -- whether other programs' picks no longer count for it
    );
    CREATE INDEX pick_by_content ON pick (content);

    -- A `FileDiscard` for each copy of a picture of which some copy is discarded.
    CREATE TABLE copy_mark (
      id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, path TEXT NOT NULL,
      state INTEGER NOT NULL               -- a `FileDiscard.State`
    );
    CREATE INDEX copy_mark_by_content ON copy_mark (content);

    CREATE TABLE album (
      id TEXT PRIMARY KEY, name TEXT NOT NULL,
      search TEXT                          -- as `SavedSearch` stores it; NULL for an album with entries
    ) WITHOUT ROWID;
    CREATE TABLE album_entry (id INTEGER PRIMARY KEY AUTOINCREMENT, album TEXT NOT NULL, content TEXT NOT NULL);
    CREATE INDEX album_entry_by_content ON album_entry (content, album);

    -- An imported album that the user has changed, and the album that it now fills. That album is gone if they deleted
    -- it.
    CREATE TABLE album_source (id TEXT PRIMARY KEY, album TEXT NOT NULL) WITHOUT ROWID;
    -- The user has taken this content out of an imported album.
    CREATE TABLE album_removal (id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL, content TEXT NOT NULL);
    CREATE INDEX album_removal_by_content ON album_removal (content, source);

    -- The contents of a stack that was taken apart share a token, and are never stacked again.
    CREATE TABLE separation (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, token TEXT NOT NULL);
    CREATE INDEX separation_by_content ON separation (content);

    -- A name that the user gave a trip. It holds for the trip that shares the most time with this span.
    CREATE TABLE trip_name (
      id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL
    );

    """

  private static let undo = """
    CREATE TABLE step (id INTEGER PRIMARY KEY AUTOINCREMENT, summary TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0);

    -- Each row that a step changed. `source` is its table, and `before` and `after` are JSON arrays of its columns.
    CREATE TABLE history (
      id INTEGER PRIMARY KEY, step INTEGER NOT NULL REFERENCES step ON DELETE CASCADE,
      source TEXT NOT NULL, key NOT NULL, before TEXT, after TEXT
    );
    CREATE INDEX history_by_step ON history (step, source);

    -- The files that a step sent to the trash, as `TrashStep.File` describes them.
    CREATE TABLE trashed (
      step INTEGER NOT NULL REFERENCES step ON DELETE CASCADE, path BLOB NOT NULL, size INTEGER NOT NULL,
      modified INTEGER NOT NULL, listed_as BLOB NOT NULL, PRIMARY KEY (step, path)
    ) WITHOUT ROWID;

    """
}
