import Basics
import Database
import Decisions
import Metadata
import Model

/// The tables of `catalog.sqlite`. Everything in it follows from the files, the analyses and the decisions.
///
/// Each trigger stands under a sentence that says what it keeps true. Triggers do one of three things: they keep a
/// count or a copied column right, they clean up after a row, or they put work into a queue. These are the queues:
///
/// | Queue | Holds | Is emptied by |
/// |---|---|---|
/// | `stale_person` | People to count again | `PeopleIndex.refresh`, at the end of every write |
/// | `stale_stack` | Photos to stack again | `StackIndex.refresh`, at the end of every write |
/// | `stale_item` | Items to place and to rank again | `PlaceIndex.refresh`, at the end of every write |
/// | `stale_day` | Days whose guesses and trips are to be made again | `TravelIndex.refresh`, at the end of a write |
/// | `orphan` | Items that lost a file | `ItemIndex.removeOrphans`, at the end of a scan |
/// | `unlinked` | Photos whose similar pairs are to be found | `PairFinder`, when a scan settles |
/// | `unsent_date` | Dates that the face analyzer lacks | `Regrouper`, before it groups |
/// | `unsettled_day` | Days whose time zones may have changed | `ZoneFinder`, while files are read |
/// | `analysis_state`, where `due` | Analyses to run | The scan |
///
/// Dates are in the digits of `LocalTime`, and 0 stands for no date.
enum CatalogSchema {
  static let schema = Schema(
    identifier: 0x4C6B_4361, cacheKilobytes: 8000,
    present: state + items + files + words + analyses + faces + people + decisions + stacks + imports + intakes + places
      + trips
      + map,
    migrations: migrations)

  /// A date's digits divided by this give its day.
  static let dayUnit = LocalTime.unit(of: .day)

  private static let state = """
    -- This table has one row. It says how far the catalog's copies of the other stores have come.
    CREATE TABLE state (
      placement_store TEXT,                            -- the identity of the faces.sqlite whose grouping was copied
      placement_revision INTEGER NOT NULL DEFAULT 0,   -- the revision of that grouping
      names_revision TEXT NOT NULL DEFAULT '',         -- the revision of names.sqlite that was copied
      constraints_stamp TEXT NOT NULL,                 -- new whenever a decision may change the grouping
      reader_version INTEGER NOT NULL DEFAULT 1,       -- the `FileMetadata.readerVersion` of the last scan
      atlas TEXT NOT NULL DEFAULT '',                  -- the `Atlas.edition` that named the positions
      is_reading INTEGER NOT NULL DEFAULT 0            -- whether `stale_day` waits, because more files are coming
    );
    INSERT INTO state (constraints_stamp) VALUES (hex(randomblob(8)));

    """

  private static let items = """
    -- A picture in one orientation. It has one file or more.
    CREATE TABLE item (
      id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, orientation INTEGER NOT NULL, kind TEXT NOT NULL,
      width INTEGER NOT NULL, height INTEGER NOT NULL,
      taken INTEGER NOT NULL,                          -- `own_taken`, or the better date of the original of its shot
      camera TEXT, duration REAL NOT NULL,
      highlights INTEGER,                              -- how many a video has, with the user's marks
      found_highlights BLOB,                           -- their spans as JSON, without the user's marks
      recorded INTEGER,                                -- `attested`, if that names a day
      date_source INTEGER,                             -- the `DateSource` of `taken`
      corrected INTEGER,                               -- the date that the user gave it
      sharpness REAL, exposure REAL, flatness REAL,    -- a `PictureQuality`; NULL until it is measured
      has_sketch INTEGER NOT NULL DEFAULT 0,
      stack INTEGER, stack_kind TEXT, stack_size INTEGER, stack_rank INTEGER NOT NULL DEFAULT 0,  -- a `StackMembership`
      copy_of INTEGER,                                 -- the best of the copies of its shot, which may be itself
      is_lesser INTEGER NOT NULL DEFAULT 0,            -- whether it adds nothing to the other copies of its shot
      own_attested INTEGER,                            -- `own_taken`, unless that is a time on disk or of an arrival
      attested INTEGER,                                -- `own_attested`, or the date that it takes from its original
      discarded INTEGER NOT NULL DEFAULT 0,            -- whether it is discarded as a picture, or in every copy
      own_taken INTEGER, own_source INTEGER,           -- the user's date, or else the best-founded one of its files
      favourite INTEGER NOT NULL DEFAULT 0,            -- whether it is a favourite by another program's word
      visibility INTEGER NOT NULL DEFAULT 0,           -- the `Visibility` of its files, unless the user overrules that
      own_place INTEGER, map_x INTEGER, map_y INTEGER, -- the place and the `MapPoint` that one of its files has
      place INTEGER,                                   -- `own_place`, or else a guess from the photos around it
      merit INTEGER NOT NULL DEFAULT 0,                -- its claim to be a cover, as `CoverFinder.merit` gives it
      intake INTEGER, added_on INTEGER,                -- the intake that brought it, and the day; 0 if not known
      UNIQUE (content, orientation)
    );
    CREATE INDEX item_by_date ON item (taken);
    CREATE INDEX item_by_kind ON item (kind, taken);
    CREATE INDEX item_by_stack ON item (stack, stack_rank) WHERE stack IS NOT NULL;
    CREATE INDEX item_by_shot ON item (copy_of) WHERE copy_of IS NOT NULL;
    -- IDs start at a random number, so that an ID from an earlier catalog finds no other item.
    INSERT INTO sqlite_sequence VALUES ('item', abs(random() % 2000000000));

    -- `day` counts the items of each day and kind, and those of them that lie under the best of their stacks.
    CREATE TABLE day (
      day INTEGER, kind TEXT, items INTEGER NOT NULL, covered INTEGER NOT NULL, PRIMARY KEY (day, kind)
    ) WITHOUT ROWID;
    CREATE TRIGGER item_counted AFTER INSERT ON item BEGIN
      INSERT INTO day VALUES (new.taken / \(dayUnit), new.kind, 1, 0) ON CONFLICT DO UPDATE SET items = items + 1;
    END;
    CREATE TRIGGER item_uncounted AFTER DELETE ON item BEGIN
      UPDATE day SET items = items - 1, covered = covered - (old.stack_rank > 0)
        WHERE day = old.taken / \(dayUnit) AND kind = old.kind;
    END;
    CREATE TRIGGER item_recounted AFTER UPDATE OF taken, stack_rank ON item
    WHEN old.taken <> new.taken OR (old.stack_rank > 0) <> (new.stack_rank > 0) BEGIN
      UPDATE day SET items = items - 1, covered = covered - (old.stack_rank > 0)
        WHERE day = old.taken / \(dayUnit) AND kind = old.kind;
      INSERT INTO day VALUES (new.taken / \(dayUnit), new.kind, 1, new.stack_rank > 0)
        ON CONFLICT DO UPDATE SET items = items + 1, covered = covered + excluded.covered;
    END;
    """

  private static let files = """
    CREATE TABLE directory (
      id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE,
      identity TEXT NOT NULL,                          -- its device and inode, or empty if it was never listed
      offline INTEGER NOT NULL DEFAULT 0,
      failure TEXT,                                    -- why it cannot be listed
      complaint TEXT,                                  -- what is wrong with its ignore file
      is_mount_point INTEGER NOT NULL DEFAULT 0,
      words TEXT NOT NULL DEFAULT '',                  -- its path as search text, with a space on each side
      origin INTEGER, lists BLOB, list_stamp INTEGER NOT NULL DEFAULT 0,  -- the `ExportLists` of its export
      strays INTEGER NOT NULL DEFAULT 0                -- how many of a Takeout's JSON files have no photo
    );
    CREATE INDEX directory_offline ON directory (id) WHERE offline;

    CREATE TABLE file (
      id INTEGER PRIMARY KEY, directory INTEGER NOT NULL REFERENCES directory ON DELETE CASCADE, name BLOB NOT NULL,
      size INTEGER NOT NULL, modified INTEGER NOT NULL,
      pending INTEGER NOT NULL DEFAULT 1,              -- whether it is new or has changed, and waits to be read
      item INTEGER,                                    -- NULL for a failed file, a half of a pair, or no picture
      failure TEXT,
      sidecars BLOB,                                   -- their names, with slashes between
      sidecar_stamp INTEGER NOT NULL,                  -- changes with the size or time of any of them
      stem TEXT NOT NULL, role TEXT NOT NULL,          -- its `Pairing`
      taken INTEGER, date_source INTEGER,              -- its own date, and the `DateSource` of that
      tags BLOB,                                       -- other programs' face tags as JSON, until they are imported
      had_tags INTEGER NOT NULL DEFAULT 0,
      complaint TEXT, complaint_about BLOB,            -- what is wrong with its tags or a sidecar, and its name or path
      version INTEGER,                                 -- its `FileStatus.version` when it was read
      may_pass INTEGER NOT NULL DEFAULT 0,             -- whether the next scan tries a failure or a complaint again
      suspect INTEGER NOT NULL DEFAULT 0,              -- whether it was being processed when a scan was killed
      offline INTEGER NOT NULL DEFAULT 0,
      last_content TEXT, end_offset INTEGER, end_hash INTEGER,  -- its last content and `FileEnd`, also after a failure
      zone_offset INTEGER, instant INTEGER, may_be_local INTEGER NOT NULL DEFAULT 0,  -- as in `FileDate`
      latitude REAL, longitude REAL,
      place INTEGER,                                   -- NULL until the position is looked up; 0 if it has no name
      rating INTEGER, camera TEXT,
      rest TEXT,                                       -- NULL for a video or a RAW file that was never compared
      half_of BLOB,                                    -- the name of the photo that it is one item with
      encoding INTEGER, cut_off INTEGER NOT NULL DEFAULT 0, coarseness INTEGER, stated_side INTEGER,  -- its `Provenance`
      millisecond INTEGER,                             -- the fraction of a second in the camera's time
      is_dated_on_arrival INTEGER NOT NULL DEFAULT 0,  -- whether `taken` only says when it was delivered or uploaded
      discarded INTEGER NOT NULL DEFAULT 0,            -- a `FileDiscard.State`
      own_orientation INTEGER, offered_orientation INTEGER, is_turned INTEGER NOT NULL DEFAULT 0,  -- its `Rotation`
      colour_coding INTEGER NOT NULL DEFAULT 0,        -- a `ColourCoding`
      imported_pick TEXT, visibility INTEGER NOT NULL DEFAULT 0,  -- as in `ImportedChoices`
      distant_sidecar BLOB,                            -- the path of its JSON file in another part of a Takeout
      origin INTEGER, lacks_details INTEGER NOT NULL DEFAULT 0,  -- as in `FileMetadata`
      typed_place INTEGER,                             -- the place as somebody typed it
      UNIQUE (directory, name)
    );
    CREATE INDEX file_pending ON file (id) WHERE pending;
    CREATE INDEX file_by_stem ON file (directory, stem);
    CREATE INDEX file_tagged ON file (item) WHERE tags IS NOT NULL;
    CREATE INDEX file_complaining ON file (id) WHERE complaint IS NOT NULL;
    CREATE INDEX file_failed ON file (id) WHERE failure IS NOT NULL;
    CREATE INDEX file_to_retry ON file (id) WHERE may_pass;
    CREATE INDEX file_suspect ON file (id) WHERE suspect;
    CREATE INDEX file_offline ON file (item) WHERE offline;
    CREATE INDEX file_by_instant ON file (instant) WHERE instant IS NOT NULL;
    CREATE INDEX file_by_clock ON file (taken) WHERE instant IS NULL AND date_source < \(DateSource.disk.rawValue);
    CREATE INDEX file_unnamed ON file (id) WHERE latitude IS NOT NULL AND place IS NULL;
    CREATE INDEX file_by_place ON file (place, item, rating) WHERE place IS NOT NULL;
    CREATE INDEX file_by_typed_place ON file (typed_place) WHERE typed_place IS NOT NULL;
    CREATE INDEX file_in_south ON file (item, latitude) WHERE latitude < 0;
    CREATE INDEX file_by_rating ON file (rating, item) WHERE rating IS NOT NULL;
    -- A search by place or folder finds all that it needs in this index, and need not read the wide rows.
    CREATE INDEX file_by_item ON file (item, place, directory);
    CREATE INDEX file_discarded ON file (item) WHERE discarded;
    -- An item's best-founded date is found at once, however many copies it has.
    CREATE INDEX file_by_date ON file (item, date_source = \(DateSource.disk.rawValue), is_dated_on_arrival,
      date_source, taken)
      WHERE date_source IS NOT NULL;

    -- Every item that has lost a file is in `orphan`.
    CREATE TABLE orphan (item INTEGER PRIMARY KEY);
    CREATE TRIGGER file_deleted AFTER DELETE ON file WHEN old.item IS NOT NULL
    BEGIN INSERT INTO orphan VALUES (old.item) ON CONFLICT DO NOTHING; END;
    CREATE TRIGGER file_replaced AFTER UPDATE OF item ON file WHEN old.item IS NOT new.item AND old.item IS NOT NULL
    BEGIN INSERT INTO orphan VALUES (old.item) ON CONFLICT DO NOTHING; END;

    -- Days since 1970 on which a newly read file was taken. The time zones of the files around it may change.
    CREATE TABLE unsettled_day (day INTEGER PRIMARY KEY);

    """

  private static let words = """
    CREATE TABLE place (
      id INTEGER PRIMARY KEY, country TEXT, region TEXT, town TEXT, zone TEXT NOT NULL,
      words TEXT NOT NULL,                             -- its three names as search text, with a bar around each
      other_words TEXT NOT NULL,                       -- their other names, in the same form
      items INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX place_by_name ON place (country, region, town);

    CREATE TABLE description (
      file INTEGER PRIMARY KEY REFERENCES file ON DELETE CASCADE, title TEXT, caption TEXT,
      keywords TEXT NOT NULL                           -- a JSON array, with an array of levels for each keyword
    );
    -- Its row IDs are those of `file`. The text is split and folded before it comes here, since FTS5's tokenizers know
    -- neither “ø” nor scripts without spaces, and names and words must fold alike.
    CREATE VIRTUAL TABLE file_words USING fts5 (name, keyword, caption, camera, tokenize = ascii, columnsize = 0);

    -- A file that is gone, or is no item any more, has no words, date, position or rating to be found by.
    CREATE TRIGGER file_unindexed AFTER DELETE ON file BEGIN DELETE FROM file_words WHERE rowid = old.id; END;
    CREATE TRIGGER file_emptied AFTER UPDATE OF item ON file WHEN new.item IS NULL AND old.item IS NOT NULL BEGIN
      DELETE FROM file_words WHERE rowid = old.id;
      DELETE FROM description WHERE file = old.id;
      UPDATE file SET date_source = NULL, instant = NULL, latitude = NULL, place = NULL, rating = NULL WHERE id = old.id;
    END;

    -- The words that were read in a photo, and their index. A photo that is gone has none.
    CREATE TABLE printed (
      item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE, text TEXT NOT NULL, boxes BLOB NOT NULL
    );
    CREATE VIRTUAL TABLE printed_words USING fts5 (words, tokenize = ascii, columnsize = 0);
    CREATE TRIGGER print_unindexed AFTER DELETE ON printed BEGIN DELETE FROM printed_words WHERE rowid = old.item; END;

    -- `keyword` counts the files that have each keyword, and holds no keyword that no file has.
    CREATE TABLE keyword (name TEXT PRIMARY KEY, files INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TRIGGER keywords_counted AFTER INSERT ON description BEGIN
      INSERT INTO keyword SELECT DISTINCT atom, 1 FROM json_tree(new.keywords) WHERE atom IS NOT NULL
      ON CONFLICT DO UPDATE SET files = files + 1;
    END;
    CREATE TRIGGER keywords_uncounted AFTER DELETE ON description BEGIN
      UPDATE keyword SET files = files - 1 WHERE name IN (SELECT atom FROM json_tree(old.keywords));
      DELETE FROM keyword WHERE files = 0 AND name IN (SELECT atom FROM json_tree(old.keywords));
    END;

    """

  private static let analyses = """
    -- Each analysis as the last scan knew it.
    CREATE TABLE analysis (
      id TEXT PRIMARY KEY, version TEXT NOT NULL,
      kinds TEXT NOT NULL,                             -- the kinds of item that it takes, with spaces between
      stores TEXT NOT NULL,                            -- the identities of its files
      swept INTEGER NOT NULL DEFAULT 0                 -- whether those were searched for results without an item
    ) WITHOUT ROWID;

    CREATE TABLE analysis_state (
      item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE, analysis TEXT NOT NULL,
      version TEXT,                                    -- the version that last ran on the item
      due INTEGER NOT NULL DEFAULT 1,
      failure TEXT,                                    -- a failure that may pass leaves the row due
      PRIMARY KEY (item, analysis)
    ) WITHOUT ROWID;
    CREATE INDEX analysis_due ON analysis_state (item, analysis) WHERE due;
    CREATE INDEX analysis_failed ON analysis_state (item) WHERE failure IS NOT NULL;

    -- Every item has a row in `analysis_state` for each analysis that takes its kind.
    CREATE TRIGGER item_awaits_analysis AFTER INSERT ON item BEGIN
      INSERT INTO analysis_state (item, analysis) SELECT new.id, id FROM analysis WHERE instr(kinds, new.kind);
    END;

    -- A picture is analyzed again when its colours turn out to be coded in another way. The empty version keeps a scan
    -- from adopting the stored results.
    CREATE TRIGGER file_recoloured AFTER UPDATE OF colour_coding ON file
    WHEN old.colour_coding <> new.colour_coding AND old.item = new.item
    BEGIN UPDATE analysis_state SET due = 1, version = '' WHERE item = new.item; END;

    -- Results that no item holds any more. They are discarded at `until`, in seconds since 1970.
    CREATE TABLE vanished (asset TEXT PRIMARY KEY, until INTEGER NOT NULL, intake INTEGER,
      added_on INTEGER) WITHOUT ROWID;
    CREATE INDEX vanished_by_time ON vanished (until);

    -- An asset that is in the library is never in `vanished`. One that returns from there is not new.
    CREATE TRIGGER item_returned AFTER INSERT ON item BEGIN
      UPDATE item SET intake = earlier.intake, added_on = earlier.added_on FROM vanished earlier
        WHERE item.id = new.id AND earlier.asset = new.content || '-' || new.orientation;
      DELETE FROM vanished WHERE asset = new.content || '-' || new.orientation;
    END;
    """

  private static let faces = """
    CREATE TABLE face (
      key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
      x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,  -- in the upright picture
      time REAL, start REAL, end REAL,                 -- in a video: the time of the box, and the whole stay
      quality REAL NOT NULL,
      taken INTEGER NOT NULL,                          -- the item's, so that one index orders a person's faces
      entity TEXT,                                     -- the person whom the grouping guesses
      anchor INTEGER, status TEXT, anchored_to TEXT,   -- the user's decision, which wins over the guess
      person TEXT GENERATED ALWAYS AS (
        CASE WHEN status IN ('not-a-face', 'forgotten') THEN NULL ELSE coalesce(anchored_to, entity) END) STORED,
      added TEXT,                                      -- a `Face.Addition`; no analysis has found such a face
      prominence INTEGER NOT NULL DEFAULT \(Prominence.foreground.rawValue),
      present TEXT,                                    -- the person, where the row only says that they are present
      is_loose INTEGER NOT NULL DEFAULT 0              -- whether it may have matched `entity` by chance
    );
    CREATE INDEX face_by_item ON face (item);
    CREATE INDEX face_by_person ON face (person, taken, item);
    CREATE INDEX face_by_anchor ON face (anchor) WHERE anchor IS NOT NULL;
    CREATE INDEX face_suppressed ON face (status) WHERE status IN ('not-a-face', 'forgotten');
    CREATE INDEX face_unplaced ON face (key) WHERE entity IS NULL AND added IS NULL;
    CREATE INDEX face_added_to_item ON face (item) WHERE added IS NOT NULL;
    CREATE INDEX face_present ON face (item) WHERE present IS NOT NULL;

    -- A face has the date of its item.
    CREATE TRIGGER item_redated AFTER UPDATE OF taken ON item WHEN old.taken <> new.taken
    BEGIN UPDATE face SET taken = new.taken WHERE item = new.id; END;

    -- A row that says that someone is present counts only while they have no found face in that item.
    CREATE TRIGGER face_covers_presence AFTER UPDATE ON face WHEN old.person IS NOT new.person AND new.added IS NULL BEGIN
      UPDATE face SET anchored_to = iif(EXISTS (SELECT 1 FROM face found
        WHERE found.item = new.item AND +found.person = face.present AND found.added IS NULL), NULL, present)
      WHERE item = new.item AND present IS NOT NULL;
    END;

    -- When the date of an item with faces changes, it goes to the end of `unsent_date`, and its people are counted again.
    CREATE TABLE unsent_date (
      id INTEGER PRIMARY KEY AUTOINCREMENT, item INTEGER NOT NULL UNIQUE REFERENCES item ON DELETE CASCADE
    );
    CREATE TRIGGER item_rerecorded AFTER UPDATE OF recorded ON item
    WHEN old.recorded IS NOT new.recorded AND EXISTS (SELECT 1 FROM face WHERE item = new.id) BEGIN
      DELETE FROM unsent_date WHERE item = new.id;
      INSERT INTO unsent_date (item) VALUES (new.id);
      INSERT INTO stale_person SELECT person FROM face WHERE item = new.id AND +person IS NOT NULL ON CONFLICT DO NOTHING;
    END;

    """

  private static let people = """
    -- Everyone who has a face, as `PeopleIndex.refresh` has counted them. A row is replaced, and never updated.
    CREATE TABLE person (
      id TEXT PRIMARY KEY, name TEXT, faces INTEGER NOT NULL, photos INTEGER NOT NULL, videos INTEGER NOT NULL,
      hidden INTEGER NOT NULL, favourite INTEGER NOT NULL, cover TEXT NOT NULL,
      quality REAL NOT NULL DEFAULT 0,                 -- the quality of their best face
      stranger INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE INDEX person_named ON person (name) WHERE name IS NOT NULL;
    CREATE INDEX person_in_order
    ON person (hidden, stranger, favourite DESC, name IS NULL, photos + videos DESC, quality DESC, id);

    -- Whoever has gained or lost a face is in `stale_person`.
    CREATE TABLE stale_person (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TRIGGER face_added AFTER INSERT ON face WHEN new.person IS NOT NULL
    BEGIN INSERT INTO stale_person VALUES (new.person) ON CONFLICT DO NOTHING; END;
    CREATE TRIGGER face_deleted AFTER DELETE ON face WHEN old.person IS NOT NULL
    BEGIN INSERT INTO stale_person VALUES (old.person) ON CONFLICT DO NOTHING; END;
    CREATE TRIGGER face_moved AFTER UPDATE ON face WHEN old.person IS NOT new.person
    BEGIN
      INSERT INTO stale_person SELECT old.person WHERE old.person IS NOT NULL ON CONFLICT DO NOTHING;
      INSERT INTO stale_person SELECT new.person WHERE new.person IS NOT NULL ON CONFLICT DO NOTHING;
    END;

    -- So is whoever may have become a stranger, or ceased to be one.
    CREATE TRIGGER face_loosened AFTER UPDATE OF is_loose ON face WHEN new.person IS NOT NULL
    BEGIN INSERT INTO stale_person VALUES (new.person) ON CONFLICT DO NOTHING; END;
    CREATE TRIGGER item_restacked AFTER UPDATE OF stack ON item WHEN old.stack IS NOT new.stack BEGIN
      INSERT INTO stale_person SELECT person.id FROM face CROSS JOIN person ON person.id = face.person
      WHERE item = new.id AND +name IS NULL ON CONFLICT DO NOTHING;
    END;

    -- `headcount` has the totals of `person`, in one row for the shown and one for the hidden. Strangers count in
    -- `people` too.
    CREATE TABLE headcount (
      hidden INTEGER PRIMARY KEY, people INTEGER NOT NULL, faces INTEGER NOT NULL, strangers INTEGER NOT NULL DEFAULT 0
    );
    INSERT INTO headcount (hidden, people, faces) VALUES (FALSE, 0, 0), (TRUE, 0, 0);
    CREATE TRIGGER person_counted AFTER INSERT ON person BEGIN
      UPDATE headcount SET people = people + 1, faces = faces + new.faces WHERE hidden = new.hidden;
    END;
    CREATE TRIGGER person_uncounted AFTER DELETE ON person BEGIN
      UPDATE headcount SET people = people - 1, faces = faces - old.faces WHERE hidden = old.hidden;
    END;
    CREATE TRIGGER stranger_counted AFTER INSERT ON person WHEN new.stranger
    BEGIN UPDATE headcount SET strangers = strangers + 1 WHERE hidden = new.hidden; END;
    CREATE TRIGGER stranger_uncounted AFTER DELETE ON person WHEN old.stranger
    BEGIN UPDATE headcount SET strangers = strangers - 1 WHERE hidden = old.hidden; END;

    """

  /// These are copies from `names.sqlite`, so that queries can join them. They go by content and not by item, so a file
  /// has its decisions as soon as it is read.
  private static let decisions = """
    -- The copy of `person` in names.sqlite.
    CREATE TABLE decided (
      id TEXT PRIMARY KEY, name TEXT, hidden INTEGER NOT NULL, favourite INTEGER NOT NULL, merged_into TEXT, cover INTEGER,
      born TEXT
    ) WITHOUT ROWID;
    CREATE TABLE pick (
      content TEXT PRIMARY KEY, rating INTEGER, status TEXT, best INTEGER NOT NULL, overrules INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    CREATE TABLE album (id TEXT PRIMARY KEY, name TEXT NOT NULL, search TEXT) WITHOUT ROWID;
    CREATE TABLE album_entry (content TEXT, album TEXT, PRIMARY KEY (content, album)) WITHOUT ROWID;
    CREATE INDEX album_entry_by_album ON album_entry (album);
    CREATE TABLE album_source (id TEXT PRIMARY KEY, album TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE album_removal (content TEXT, source TEXT, PRIMARY KEY (content, source)) WITHOUT ROWID;
    CREATE TABLE separation (content TEXT, token TEXT, PRIMARY KEY (content, token)) WITHOUT ROWID;
    -- The files that are discarded, each with its `FileDiscard.State`.
    CREATE TABLE discard (
      content TEXT, directory BLOB, name BLOB, state INTEGER NOT NULL, PRIMARY KEY (content, directory, name)
    ) WITHOUT ROWID;

    """

  private static let stacks = """
    -- The `SketchKeys` under which each photo is found by its copies.
    CREATE TABLE sketch_key (key INTEGER, item INTEGER, PRIMARY KEY (key, item)) WITHOUT ROWID;

    -- Each row is a `SimilarPair`.
    CREATE TABLE link (
      one INTEGER REFERENCES item ON DELETE CASCADE, other INTEGER REFERENCES item ON DELETE CASCADE, kind INTEGER,
      likeness REAL NOT NULL, PRIMARY KEY (one, other, kind)
    ) WITHOUT ROWID;
    CREATE INDEX link_by_other ON link (other);

    -- A photo's pairs are looked for again when its file is read again, since it may have another name or time. They
    -- are also looked for again when a face is found in a stacked photo, since the face may refute a pair.
    CREATE TABLE unlinked (
      id INTEGER PRIMARY KEY AUTOINCREMENT, item INTEGER NOT NULL UNIQUE REFERENCES item ON DELETE CASCADE
    );
    CREATE TRIGGER file_reread AFTER UPDATE OF item, taken ON file WHEN (SELECT has_sketch FROM item WHERE id = new.item) BEGIN
      DELETE FROM unlinked WHERE item = new.item;
      INSERT INTO unlinked (item) VALUES (new.item);
    END;
    CREATE TRIGGER face_doubts_link AFTER INSERT ON face
    WHEN new.added IS NULL AND (SELECT stack FROM item WHERE id = new.item) IS NOT NULL
    BEGIN INSERT INTO unlinked (item) VALUES (new.item) ON CONFLICT DO NOTHING; END;

    -- A photo is stacked again when it loses a pair, and when it is discarded or spared.
    CREATE TABLE stale_stack (item INTEGER PRIMARY KEY);
    CREATE TRIGGER link_removed AFTER DELETE ON link BEGIN
      INSERT INTO stale_stack VALUES (old.one), (old.other) ON CONFLICT DO NOTHING;
    END;
    CREATE TRIGGER item_discarded AFTER UPDATE OF discarded ON item WHEN old.discarded <> new.discarded AND new.has_sketch
    BEGIN INSERT INTO stale_stack VALUES (new.id) ON CONFLICT DO NOTHING; END;
    """

  /// What the files bring from other programs.
  private static let imports = """
    CREATE TABLE imported_album (
      id TEXT PRIMARY KEY, title TEXT NOT NULL,
      album TEXT,                                      -- the album that it fills, which may be itself or a deleted one
      name TEXT                                        -- its name in the list of albums, if it is listed by itself
    ) WITHOUT ROWID;
    CREATE INDEX imported_album_by_album ON imported_album (album);
    CREATE TABLE file_album (
      file INTEGER REFERENCES file ON DELETE CASCADE, source TEXT, PRIMARY KEY (file, source)
    ) WITHOUT ROWID;
    CREATE INDEX file_album_by_source ON file_album (source);
    -- What is wrong with the lists of a directory's export.
    CREATE TABLE list_complaint (
      directory INTEGER REFERENCES directory ON DELETE CASCADE, list BLOB, reason TEXT NOT NULL,
      PRIMARY KEY (directory, list)
    ) WITHOUT ROWID;
    CREATE INDEX file_by_origin ON file (origin) WHERE origin IS NOT NULL;
    -- Each `Origin` that a scan has met, and whether the user has yet to be told.
    CREATE TABLE arrival (origin INTEGER PRIMARY KEY, is_news INTEGER NOT NULL);
    CREATE INDEX file_with_choices ON file (item, imported_pick, visibility)
      WHERE imported_pick IS NOT NULL OR visibility;
    CREATE INDEX item_favourite ON item (id) WHERE favourite;
    CREATE INDEX item_put_away ON item (visibility) WHERE visibility;

    -- An imported album goes with its last file.
    CREATE TRIGGER album_emptied AFTER DELETE ON file_album
    WHEN NOT EXISTS (SELECT 1 FROM file_album WHERE source = old.source)
    BEGIN DELETE FROM imported_album WHERE id = old.source; END;
    -- A file that is no item any more is in no album.
    CREATE TRIGGER file_withdrawn AFTER UPDATE OF item ON file WHEN new.item IS NULL AND old.item IS NOT NULL
    BEGIN DELETE FROM file_album WHERE file = old.id; END;
    -- Stacks and people choose their covers again when an item's standing changes.
    CREATE TRIGGER item_reranked AFTER UPDATE OF favourite, visibility ON item
    WHEN old.favourite <> new.favourite OR old.visibility <> new.visibility BEGIN
      INSERT INTO stale_stack SELECT new.id WHERE new.has_sketch ON CONFLICT DO NOTHING;
      INSERT INTO stale_person SELECT person FROM face WHERE item = new.id AND +person IS NOT NULL
        ON CONFLICT DO NOTHING;
    END;

    """

  private static let intakes = """
    CREATE INDEX item_by_intake ON item (intake);
    CREATE INDEX item_by_addition ON item (added_on);

    -- This table has one row. An intake is all that one scan has brought, and they are numbered from 1.
    CREATE TABLE intake (
      latest INTEGER NOT NULL,
      is_open INTEGER NOT NULL,                        -- whether the scan that brings the latest has yet to finish
      told INTEGER NOT NULL,                           -- the latest that the browser has told of
      news_start INTEGER NOT NULL,                     -- the first of those that it told of then
      reminded INTEGER                                 -- the day on which it last showed the photos of earlier years
    );
    -- A picture that was turned or retouched in its file is not new.
    CREATE TRIGGER file_edited AFTER UPDATE OF item ON file
    WHEN old.item <> new.item AND (old.last_content = new.last_content
      OR (old.taken = new.taken AND new.date_source < \(DateSource.disk.rawValue)))
    BEGIN
      UPDATE item SET (intake, added_on) = (SELECT intake, added_on FROM item WHERE id = old.item)
        WHERE id = new.item AND intake IS NULL;
    END;
    INSERT INTO intake VALUES (0, 0, 1, 1, NULL);
    """
}
