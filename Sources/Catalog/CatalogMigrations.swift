import Database
import Metadata

extension CatalogSchema {
  /// The steps from storage format 1 to the present tables. A released step never changes, so each is literal text.
  ///
  /// The catalog is migrated and not rebuilt, since a rebuilt one would lose the listing of a disk that is away.
  static let migrations = [
    Migration(
      toFormat: 2,
      """
      ALTER TABLE state RENAME COLUMN pins_label TO constraints_stamp;
      ALTER TABLE state RENAME COLUMN analysis TO placement_store;   -- the file that `placement_revision` counts in
      ALTER TABLE state ADD COLUMN reader_version INTEGER NOT NULL DEFAULT 1;
      ALTER TABLE face RENAME COLUMN pinned TO anchored_to;

      -- A new catalog numbers its items from a random start, so that no ID held from an earlier one finds another item.
      INSERT INTO sqlite_sequence SELECT 'item', abs(random() % 2000000000)
      WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'item');

      -- Each analysis as the last scan knew it. Results from before this table are adopted from the analyses' stores.
      CREATE TABLE analysis (
        id TEXT PRIMARY KEY, version TEXT NOT NULL,
        kinds TEXT NOT NULL,                            -- of the items that it takes, with spaces between
        stores TEXT NOT NULL,                           -- the identities of its files
        swept INTEGER NOT NULL DEFAULT 0                -- whether results without an item were looked for in those
      ) WITHOUT ROWID;
      CREATE TABLE analysis_state (
        item INTEGER NOT NULL REFERENCES item ON DELETE CASCADE, analysis TEXT NOT NULL,
        version TEXT,                                   -- that last ran on the item
        due INTEGER NOT NULL DEFAULT 1,
        failure TEXT,                                   -- one that may pass leaves the row due
        PRIMARY KEY (item, analysis)
      ) WITHOUT ROWID;
      CREATE INDEX analysis_due ON analysis_state (item, analysis) WHERE due;
      CREATE INDEX analysis_failed ON analysis_state (item) WHERE failure IS NOT NULL;
      CREATE TRIGGER item_awaits_analysis AFTER INSERT ON item BEGIN
        INSERT INTO analysis_state (item, analysis) SELECT new.id, id FROM analysis WHERE instr(kinds, new.kind);
      END;
      DROP INDEX item_unanalyzed;
      ALTER TABLE item DROP COLUMN analyzed;
      ALTER TABLE item ADD COLUMN found_highlights BLOB;  -- before the user's marks, which `highlights` counts in

      -- Results that no item holds any more. They are discarded at `until`, unless the item returns.
      CREATE TABLE vanished (asset TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
      CREATE INDEX vanished_by_time ON vanished (until);
      CREATE TRIGGER item_returned AFTER INSERT ON item
      BEGIN DELETE FROM vanished WHERE asset = new.content || '-' || new.orientation; END;

      ALTER TABLE directory ADD COLUMN is_mount_point INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE file ADD COLUMN version INTEGER;                       -- of the file when it was read
      ALTER TABLE file ADD COLUMN may_pass INTEGER NOT NULL DEFAULT 0;   -- the next scan tries it again
      ALTER TABLE file ADD COLUMN suspect INTEGER NOT NULL DEFAULT 0;    -- in work when a scan was killed
      ALTER TABLE file ADD COLUMN offline INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE file ADD COLUMN last_content TEXT;                     -- these three outlast a failure
      ALTER TABLE file ADD COLUMN end_offset INTEGER;
      ALTER TABLE file ADD COLUMN end_hash INTEGER;
      CREATE INDEX file_to_retry ON file (id) WHERE may_pass;
      CREATE INDEX file_suspect ON file (id) WHERE suspect;
      CREATE INDEX file_offline ON file (item) WHERE offline;
      UPDATE file SET offline = 1 WHERE directory IN (SELECT id FROM directory WHERE offline);
      -- Format 1 took passing failures for lasting ones, so each gets one more try.
      UPDATE file SET may_pass = 1, pending = 1, suspect = coalesce(failure LIKE '%until it changes', 0)
      WHERE failure IS NOT NULL OR complaint IS NOT NULL;

      DROP INDEX person_in_order;
      ALTER TABLE person DROP COLUMN rank;
      ALTER TABLE person ADD COLUMN quality REAL NOT NULL DEFAULT 0;     -- of their best face
      UPDATE person SET quality = coalesce((SELECT max(quality) FROM face WHERE face.person = person.id), 0);
      CREATE INDEX person_in_order ON person (hidden, favourite DESC, name IS NULL, photos + videos DESC, quality DESC, id);
      """),
    Migration(
      toFormat: 3,
      """
      ALTER TABLE item ADD COLUMN recorded INTEGER;       -- `taken`, unless that is only a file's time on the disk
      -- Items whose date the analyzer may not know yet.
      CREATE TABLE unsent_date (
        id INTEGER PRIMARY KEY AUTOINCREMENT, item INTEGER NOT NULL UNIQUE REFERENCES item ON DELETE CASCADE
      );
      CREATE TRIGGER item_rerecorded AFTER UPDATE OF recorded ON item
      WHEN old.recorded IS NOT new.recorded AND EXISTS (SELECT 1 FROM face WHERE item = new.id) BEGIN
        DELETE FROM unsent_date WHERE item = new.id;
        INSERT INTO unsent_date (item) VALUES (new.id);
        INSERT INTO stale_person SELECT person FROM face WHERE item = new.id AND +person IS NOT NULL ON CONFLICT DO NOTHING;
      END;
      UPDATE item SET recorded = taken WHERE id IN (SELECT item FROM file WHERE date_source < 3);

      ALTER TABLE decided ADD COLUMN born TEXT;
      ALTER TABLE face ADD COLUMN added TEXT;             -- such a row shows an anchor, and the analyzer has no face
      DROP INDEX face_unplaced;
      CREATE INDEX face_unplaced ON face (key) WHERE entity IS NULL AND added IS NULL;

      ALTER TABLE face ADD COLUMN prominence INTEGER NOT NULL DEFAULT 2;
      ALTER TABLE person ADD COLUMN stranger INTEGER NOT NULL DEFAULT 0;
      UPDATE person SET stranger = name IS NULL AND NOT favourite AND photos + videos < 2;
      DROP INDEX person_in_order;
      CREATE INDEX person_in_order
      ON person (hidden, stranger, favourite DESC, name IS NULL, photos + videos DESC, quality DESC, id);
      ALTER TABLE headcount ADD COLUMN strangers INTEGER NOT NULL DEFAULT 0;   -- they count in `people` too
      UPDATE headcount SET strangers = (SELECT count(*) FROM person WHERE stranger AND person.hidden = headcount.hidden);
      CREATE TRIGGER stranger_counted AFTER INSERT ON person WHEN new.stranger
      BEGIN UPDATE headcount SET strangers = strangers + 1 WHERE hidden = new.hidden; END;
      CREATE TRIGGER stranger_uncounted AFTER DELETE ON person WHEN old.stranger
      BEGIN UPDATE headcount SET strangers = strangers - 1 WHERE hidden = old.hidden; END;
      """),
    Migration(
      toFormat: 5, stampedAs: 4,
      """
      -- `date_source` becomes a `DateSource`.
      UPDATE file SET date_source = CASE date_source WHEN 1 THEN 3 WHEN 2 THEN 7 WHEN 3 THEN 8
        ELSE iif((SELECT kind FROM item WHERE item.id = file.item) = 'video', 6, 2) END WHERE date_source IS NOT NULL;
      ALTER TABLE item ADD COLUMN date_source INTEGER;
      UPDATE item SET date_source = (SELECT min(date_source) FROM file WHERE file.item = item.id);
      ALTER TABLE item ADD COLUMN corrected INTEGER;      -- the date that the user gave it

      ALTER TABLE file ADD COLUMN zone_offset INTEGER;    -- these three are those of `FileDate`
      ALTER TABLE file ADD COLUMN instant INTEGER;
      ALTER TABLE file ADD COLUMN may_be_local INTEGER NOT NULL DEFAULT 0;
      CREATE INDEX file_by_instant ON file (instant) WHERE instant IS NOT NULL;
      CREATE INDEX file_by_clock ON file (taken) WHERE instant IS NULL AND date_source < 8;
      -- Days since 1970 on which a file was read, so that the zones of the files around it may change.
      CREATE TABLE unsettled_day (day INTEGER PRIMARY KEY);

      CREATE TABLE place (
        id INTEGER PRIMARY KEY, country TEXT NOT NULL, region TEXT, town TEXT, zone TEXT NOT NULL,
        words TEXT NOT NULL,                              -- its three names as search text, with a bar around each
        other_words TEXT NOT NULL                         -- the same of their other names
      );
      CREATE INDEX place_by_name ON place (country, region, town);
      ALTER TABLE file ADD COLUMN latitude REAL;
      ALTER TABLE file ADD COLUMN longitude REAL;
      ALTER TABLE file ADD COLUMN place INTEGER;          -- 0 for a position without a name
      ALTER TABLE file ADD COLUMN rating INTEGER;
      ALTER TABLE file ADD COLUMN camera TEXT;
      UPDATE file SET camera = (SELECT camera FROM item WHERE item.id = file.item);
      CREATE INDEX file_unnamed ON file (id) WHERE latitude IS NOT NULL AND place IS NULL;
      CREATE INDEX file_by_place ON file (place, item, rating) WHERE place IS NOT NULL;
      CREATE INDEX file_in_south ON file (item, latitude) WHERE latitude < 0;
      CREATE INDEX file_by_rating ON file (rating, item) WHERE rating IS NOT NULL;
      -- Every search by place or folder looks these up for an item, and need not read the wide rows.
      DROP INDEX file_by_item;
      CREATE INDEX file_by_item ON file (item, place, directory);

      -- That someone is present shows only while the grouping gives them no face of that item.
      ALTER TABLE face ADD COLUMN present TEXT;
      UPDATE face SET present = anchored_to WHERE added = 'present';
      CREATE INDEX face_present ON face (item) WHERE present IS NOT NULL;
      CREATE TRIGGER face_covers_presence AFTER UPDATE ON face WHEN old.person IS NOT new.person AND new.added IS NULL BEGIN
        UPDATE face SET anchored_to = iif(EXISTS (SELECT 1 FROM face found
          WHERE found.item = new.item AND +found.person = face.present AND found.added IS NULL), NULL, present)
        WHERE item = new.item AND present IS NOT NULL;
      END;

      ALTER TABLE directory ADD COLUMN words TEXT NOT NULL DEFAULT '';   -- search text, with a space on each side
      CREATE TABLE description (
        file INTEGER PRIMARY KEY REFERENCES file ON DELETE CASCADE, title TEXT, caption TEXT,
        keywords TEXT NOT NULL                            -- a JSON array of arrays
      );
      -- By file. The text is split and folded already.
      CREATE VIRTUAL TABLE file_words USING fts5 (name, keyword, caption, camera, tokenize = ascii, columnsize = 0);
      CREATE TRIGGER file_unindexed AFTER DELETE ON file BEGIN DELETE FROM file_words WHERE rowid = old.id; END;
      CREATE TRIGGER file_emptied AFTER UPDATE OF item ON file WHEN new.item IS NULL AND old.item IS NOT NULL BEGIN
        DELETE FROM file_words WHERE rowid = old.id;
        DELETE FROM description WHERE file = old.id;
        UPDATE file SET date_source = NULL, instant = NULL, latitude = NULL, place = NULL, rating = NULL WHERE id = old.id;
      END;
      CREATE TABLE keyword (name TEXT PRIMARY KEY, files INTEGER NOT NULL) WITHOUT ROWID;
      CREATE TRIGGER keywords_counted AFTER INSERT ON description BEGIN
        INSERT INTO keyword SELECT DISTINCT atom, 1 FROM json_tree(new.keywords) WHERE atom IS NOT NULL
        ON CONFLICT DO UPDATE SET files = files + 1;
      END;
      CREATE TRIGGER keywords_uncounted AFTER DELETE ON description BEGIN
        UPDATE keyword SET files = files - 1 WHERE name IN (SELECT atom FROM json_tree(old.keywords));
        DELETE FROM keyword WHERE files = 0 AND name IN (SELECT atom FROM json_tree(old.keywords));
      END;
      """),
    Migration(
      toFormat: 7, stampedAs: 5,
      """
      -- By content, so that a file has its copy of the decisions from the moment that it is read.
      CREATE TABLE pick (content TEXT PRIMARY KEY, rating INTEGER, status TEXT, best INTEGER NOT NULL) WITHOUT ROWID;
      CREATE TABLE album (id TEXT PRIMARY KEY, name TEXT NOT NULL, search TEXT) WITHOUT ROWID;
      CREATE TABLE album_entry (content TEXT, album TEXT, PRIMARY KEY (content, album)) WITHOUT ROWID;
      CREATE INDEX album_entry_by_album ON album_entry (album);
      CREATE TABLE separation (content TEXT, token TEXT, PRIMARY KEY (content, token)) WITHOUT ROWID;

      ALTER TABLE item ADD COLUMN sharpness REAL;         -- these three are those of `PictureQuality`
      ALTER TABLE item ADD COLUMN exposure REAL;
      ALTER TABLE item ADD COLUMN flatness REAL;
      ALTER TABLE item ADD COLUMN has_sketch INTEGER NOT NULL DEFAULT 0;
      CREATE TABLE sketch_key (key INTEGER, item INTEGER, PRIMARY KEY (key, item)) WITHOUT ROWID;
      -- Photos whose links are still to be looked for. A file that is read again may have another name or time.
      CREATE TABLE unlinked (
        id INTEGER PRIMARY KEY AUTOINCREMENT, item INTEGER NOT NULL UNIQUE REFERENCES item ON DELETE CASCADE
      );
      CREATE TRIGGER file_reread AFTER UPDATE OF item, taken ON file WHEN (SELECT has_sketch FROM item WHERE id = new.item) BEGIN
        DELETE FROM unlinked WHERE item = new.item;
        INSERT INTO unlinked (item) VALUES (new.item);
      END;
      CREATE TABLE link (
        one INTEGER REFERENCES item ON DELETE CASCADE, other INTEGER REFERENCES item ON DELETE CASCADE, kind INTEGER,
        likeness REAL NOT NULL, PRIMARY KEY (one, other, kind)
      ) WITHOUT ROWID;
      CREATE INDEX link_by_other ON link (other);
      CREATE TABLE stale_stack (item INTEGER PRIMARY KEY);
      CREATE TRIGGER link_removed AFTER DELETE ON link BEGIN
        INSERT INTO stale_stack VALUES (old.one), (old.other) ON CONFLICT DO NOTHING;
      END;

      ALTER TABLE item ADD COLUMN stack INTEGER;          -- these four are those of `StackPlace`
      ALTER TABLE item ADD COLUMN stack_kind TEXT;
      ALTER TABLE item ADD COLUMN stack_size INTEGER;
      ALTER TABLE item ADD COLUMN stack_rank INTEGER NOT NULL DEFAULT 0;
      CREATE INDEX item_by_stack ON item (stack, stack_rank) WHERE stack IS NOT NULL;
      -- The photos of each month that lie under the best of their stacks.
      CREATE TABLE covered (month INTEGER PRIMARY KEY, items INTEGER NOT NULL);
      CREATE TRIGGER item_covered AFTER UPDATE OF stack_rank, taken ON item WHEN old.stack_rank OR new.stack_rank BEGIN
        UPDATE covered SET items = items - 1 WHERE month = old.taken / 100000000 AND old.stack_rank;
        INSERT INTO covered SELECT new.taken / 100000000, 1 WHERE new.stack_rank ON CONFLICT DO UPDATE SET items = items + 1;
      END;
      CREATE TRIGGER item_uncovered AFTER DELETE ON item WHEN old.stack_rank BEGIN
        UPDATE covered SET items = items - 1 WHERE month = old.taken / 100000000;
      END;
      """),
    Migration(
      toFormat: 8, stampedAs: 6,
      """
      ALTER TABLE file ADD COLUMN rest TEXT;              -- NULL for a video or a RAW file that was never compared
      ALTER TABLE file ADD COLUMN half_of BLOB;           -- the name of the photo that this is one item with
      ALTER TABLE file ADD COLUMN encoding INTEGER;       -- these four are those of `Provenance`
      ALTER TABLE file ADD COLUMN cut_off INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE file ADD COLUMN coarseness INTEGER;
      ALTER TABLE file ADD COLUMN stated_side INTEGER;
      ALTER TABLE file ADD COLUMN millisecond INTEGER;

      ALTER TABLE item ADD COLUMN copy_of INTEGER;        -- the best of the copies of its shot, which may be itself
      ALTER TABLE item ADD COLUMN is_lesser INTEGER NOT NULL DEFAULT 0;
      CREATE INDEX item_by_shot ON item (copy_of) WHERE copy_of IS NOT NULL;
      INSERT OR IGNORE INTO stale_stack SELECT id FROM item WHERE stack IS NOT NULL;
      -- Faces that are found later than a link may refute it.
      CREATE TRIGGER face_doubts_link AFTER INSERT ON face
      WHEN new.added IS NULL AND (SELECT stack FROM item WHERE id = new.item) IS NOT NULL
      BEGIN INSERT INTO unlinked (item) VALUES (new.item) ON CONFLICT DO NOTHING; END;

      ALTER TABLE file ADD COLUMN is_dated_on_arrival INTEGER NOT NULL DEFAULT 0;
      -- `taken`, unless that is a time on the disk or the day on which a message arrived.
      ALTER TABLE item ADD COLUMN own_attested INTEGER;
      -- The same, or else that of the original in its stack. `recorded` is this where it names a day.
      ALTER TABLE item ADD COLUMN attested INTEGER;
      UPDATE item SET own_attested = taken, attested = taken WHERE date_source < 8;

      CREATE TABLE discard (
        content TEXT, directory BLOB, name BLOB, state INTEGER NOT NULL, PRIMARY KEY (content, directory, name)
      ) WITHOUT ROWID;
      ALTER TABLE file ADD COLUMN discarded INTEGER NOT NULL DEFAULT 0;   -- a `CopyMark.State`
      ALTER TABLE item ADD COLUMN discarded INTEGER NOT NULL DEFAULT 0;   -- as a picture, or in every copy
      CREATE INDEX file_discarded ON file (item) WHERE discarded;
      UPDATE item SET discarded = 1 WHERE content IN (SELECT content FROM pick WHERE status = 'discarded');
      UPDATE file SET discarded = 2 WHERE item IN (SELECT id FROM item WHERE discarded);
      CREATE TRIGGER item_discarded AFTER UPDATE OF discarded ON item WHEN old.discarded <> new.discarded AND new.has_sketch
      BEGIN INSERT INTO stale_stack VALUES (new.id) ON CONFLICT DO NOTHING; END;
      """),
    Migration(
      toFormat: 9,
      """
      CREATE INDEX face_added_to_item ON face (item) WHERE added IS NOT NULL;
      ALTER TABLE face ADD COLUMN is_loose INTEGER NOT NULL DEFAULT 0;
      CREATE TRIGGER face_loosened AFTER UPDATE OF is_loose ON face WHEN new.person IS NOT NULL
      BEGIN INSERT INTO stale_person VALUES (new.person) ON CONFLICT DO NOTHING; END;
      CREATE TRIGGER item_restacked AFTER UPDATE OF stack ON item WHEN old.stack IS NOT new.stack BEGIN
        INSERT INTO stale_person SELECT person.id FROM face CROSS JOIN person ON person.id = face.person
        WHERE item = new.id AND +name IS NULL ON CONFLICT DO NOTHING;
      END;
      INSERT OR IGNORE INTO stale_person SELECT id FROM person;
      """),
    Migration(
      toFormat: 10,
      """
      -- New sources of dates take their places between the old ones.
      DROP INDEX file_by_clock;
      UPDATE file SET date_source = CASE date_source WHEN 6 THEN 8 WHEN 7 THEN 10 ELSE 13 END WHERE date_source > 5;
      UPDATE item SET date_source = CASE date_source WHEN 6 THEN 8 WHEN 7 THEN 10 ELSE 13 END WHERE date_source > 5;
      CREATE INDEX file_by_clock ON file (taken) WHERE instant IS NULL AND date_source < 13;
      CREATE INDEX file_by_date ON file (item, date_source = 13, is_dated_on_arrival, date_source, taken)
        WHERE date_source IS NOT NULL;
      ALTER TABLE item ADD COLUMN own_taken INTEGER;
      ALTER TABLE item ADD COLUMN own_source INTEGER;
      UPDATE item SET own_taken = taken, own_source = date_source;
      INSERT OR IGNORE INTO stale_stack SELECT id FROM item WHERE copy_of IS NOT NULL;

      ALTER TABLE file ADD COLUMN own_orientation INTEGER;
      ALTER TABLE file ADD COLUMN offered_orientation INTEGER;
      ALTER TABLE file ADD COLUMN is_turned INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE file ADD COLUMN colour_coding INTEGER NOT NULL DEFAULT 0;
      CREATE TRIGGER file_recoloured AFTER UPDATE OF colour_coding ON file
      WHEN old.colour_coding <> new.colour_coding AND old.item = new.item
      BEGIN UPDATE analysis_state SET due = 1, version = '' WHERE item = new.item; END;

      ALTER TABLE item ADD COLUMN favourite INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE item ADD COLUMN visibility INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE file ADD COLUMN imported_pick TEXT;
      ALTER TABLE file ADD COLUMN visibility INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE pick ADD COLUMN overrules INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE directory ADD COLUMN origin INTEGER;
      ALTER TABLE directory ADD COLUMN lists BLOB;
      ALTER TABLE directory ADD COLUMN list_stamp INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE directory ADD COLUMN strays INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE file ADD COLUMN distant_sidecar BLOB;
      ALTER TABLE file ADD COLUMN origin INTEGER;
      ALTER TABLE file ADD COLUMN lacks_details INTEGER NOT NULL DEFAULT 0;
      CREATE INDEX file_by_origin ON file (origin) WHERE origin IS NOT NULL;
      CREATE TABLE arrival (origin INTEGER PRIMARY KEY, is_news INTEGER NOT NULL);
      CREATE TABLE list_complaint (
        directory INTEGER REFERENCES directory ON DELETE CASCADE, list BLOB, reason TEXT NOT NULL,
        PRIMARY KEY (directory, list)
      ) WITHOUT ROWID;
      CREATE TABLE album_source (id TEXT PRIMARY KEY, album TEXT NOT NULL) WITHOUT ROWID;
      CREATE TABLE album_removal (content TEXT, source TEXT, PRIMARY KEY (content, source)) WITHOUT ROWID;
      CREATE TABLE imported_album (
        id TEXT PRIMARY KEY, title TEXT NOT NULL,
        album TEXT,
        name TEXT
      ) WITHOUT ROWID;
      CREATE INDEX imported_album_by_album ON imported_album (album);
      CREATE TABLE file_album (
        file INTEGER REFERENCES file ON DELETE CASCADE, source TEXT, PRIMARY KEY (file, source)
      ) WITHOUT ROWID;
      CREATE INDEX file_album_by_source ON file_album (source);
      CREATE INDEX file_with_choices ON file (item, imported_pick, visibility)
        WHERE imported_pick IS NOT NULL OR visibility;
      CREATE INDEX item_favourite ON item (id) WHERE favourite;
      CREATE INDEX item_put_away ON item (visibility) WHERE visibility;

      CREATE TRIGGER album_emptied AFTER DELETE ON file_album
      WHEN NOT EXISTS (SELECT 1 FROM file_album WHERE source = old.source)
      BEGIN DELETE FROM imported_album WHERE id = old.source; END;
      CREATE TRIGGER file_withdrawn AFTER UPDATE OF item ON file WHEN new.item IS NULL AND old.item IS NOT NULL
      BEGIN DELETE FROM file_album WHERE file = old.id; END;
      CREATE TRIGGER item_reranked AFTER UPDATE OF favourite, visibility ON item
      WHEN old.favourite <> new.favourite OR old.visibility <> new.visibility BEGIN
        INSERT INTO stale_stack SELECT new.id WHERE new.has_sketch ON CONFLICT DO NOTHING;
        INSERT INTO stale_person SELECT person FROM face WHERE item = new.id AND +person IS NOT NULL
          ON CONFLICT DO NOTHING;
      END;
      """),
    Migration(
      toFormat: 11,
      """
      ALTER TABLE state ADD COLUMN atlas TEXT NOT NULL DEFAULT '';
      ALTER TABLE file ADD COLUMN typed_place INTEGER;
      CREATE INDEX file_by_typed_place ON file (typed_place) WHERE typed_place IS NOT NULL;
      ALTER TABLE place RENAME TO earlier_place;
      CREATE TABLE place (
        id INTEGER PRIMARY KEY, country TEXT, region TEXT, town TEXT, zone TEXT NOT NULL, words TEXT NOT NULL,
        other_words TEXT NOT NULL
      );
      INSERT INTO place SELECT * FROM earlier_place;
      DROP TABLE earlier_place;
      CREATE INDEX place_by_name ON place (country, region, town);

      ALTER TABLE place ADD COLUMN items INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE item ADD COLUMN own_place INTEGER;
      ALTER TABLE item ADD COLUMN map_x INTEGER;
      ALTER TABLE item ADD COLUMN map_y INTEGER;
      ALTER TABLE item ADD COLUMN place INTEGER;
      ALTER TABLE item ADD COLUMN merit INTEGER NOT NULL DEFAULT 0;
      UPDATE item SET (own_place, place, map_x, map_y) = (
        SELECT nullif(file.place, 0), nullif(file.place, 0), CAST((longitude + 180) * 16777216 / 360 AS INT) % 16777216,
          CAST((latitude + 90) * 16777216 / 360 AS INT)
        FROM file WHERE file.item = item.id ORDER BY latitude IS NULL, file.place IS NULL, file.id LIMIT 1),
        merit = CASE WHEN discarded OR visibility THEN -1
          WHEN favourite OR (SELECT status FROM pick WHERE pick.content = item.content) = 'favourite' THEN 6
          ELSE coalesce((SELECT rating FROM pick WHERE pick.content = item.content),
            (SELECT max(rating) FROM file WHERE file.item = item.id), 0) END;

      CREATE INDEX item_by_place ON item (place, merit, taken) WHERE place IS NOT NULL;

      CREATE TABLE stale_item (item INTEGER PRIMARY KEY);
      CREATE TRIGGER file_described AFTER UPDATE OF item, place, rating ON file BEGIN
        INSERT INTO stale_item SELECT old.item WHERE old.item IS NOT NULL ON CONFLICT DO NOTHING;
        INSERT INTO stale_item SELECT new.item WHERE new.item IS NOT NULL ON CONFLICT DO NOTHING;
      END;
      CREATE TRIGGER file_lost AFTER DELETE ON file WHEN old.item IS NOT NULL
      BEGIN INSERT INTO stale_item VALUES (old.item) ON CONFLICT DO NOTHING; END;
      CREATE TRIGGER pick_added AFTER INSERT ON pick
      BEGIN INSERT INTO stale_item SELECT id FROM item WHERE content = new.content ON CONFLICT DO NOTHING; END;
      CREATE TRIGGER pick_removed AFTER DELETE ON pick
      BEGIN INSERT INTO stale_item SELECT id FROM item WHERE content = old.content ON CONFLICT DO NOTHING; END;
      CREATE TRIGGER item_repicked AFTER UPDATE OF favourite, discarded, visibility ON item
      WHEN (old.favourite, old.discarded, old.visibility) <> (new.favourite, new.discarded, new.visibility)
      BEGIN INSERT INTO stale_item VALUES (new.id) ON CONFLICT DO NOTHING; END;

      CREATE TRIGGER item_placed AFTER UPDATE OF place, visibility ON item
      WHEN (old.place, old.visibility) IS NOT (new.place, new.visibility) BEGIN
        UPDATE place SET items = items - 1 WHERE id = old.place AND old.visibility < 2;
        UPDATE place SET items = items + 1 WHERE id = new.place AND new.visibility < 2;
      END;
      CREATE TRIGGER item_unplaced AFTER DELETE ON item WHEN old.visibility < 2
      BEGIN UPDATE place SET items = items - 1 WHERE id = old.place; END;
      UPDATE place SET items = (SELECT count(*) FROM item WHERE item.place = place.id AND visibility < 2);

      ALTER TABLE state ADD COLUMN is_reading INTEGER NOT NULL DEFAULT 0;

      CREATE INDEX item_guessed ON item (place) WHERE own_place IS NULL AND place IS NOT NULL;

      CREATE TABLE stale_day (day INTEGER PRIMARY KEY);
      CREATE TRIGGER item_travelled AFTER UPDATE OF recorded, own_place, map_x, map_y, visibility ON item
      WHEN (old.recorded, old.own_place, old.map_x, old.map_y, old.visibility)
        IS NOT (new.recorded, new.own_place, new.map_x, new.map_y, new.visibility) BEGIN
        INSERT INTO stale_day SELECT old.recorded / 1000000 WHERE old.recorded IS NOT NULL ON CONFLICT DO NOTHING;
        INSERT INTO stale_day SELECT new.recorded / 1000000 WHERE new.recorded IS NOT NULL ON CONFLICT DO NOTHING;
        UPDATE item SET place = own_place WHERE id = new.id AND new.recorded IS NULL AND place IS NOT own_place;
      END;
      CREATE TRIGGER item_untravelled AFTER DELETE ON item WHEN old.recorded IS NOT NULL
      BEGIN INSERT INTO stale_day VALUES (old.recorded / 1000000) ON CONFLICT DO NOTHING; END;

      CREATE TABLE visit (
        first INTEGER NOT NULL, last INTEGER NOT NULL, cell INTEGER NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL,
        camera TEXT NOT NULL, place INTEGER, items INTEGER NOT NULL
      );
      CREATE INDEX visit_by_time ON visit (first);

      CREATE TABLE trip (
        id TEXT PRIMARY KEY, title TEXT NOT NULL,
        start INTEGER NOT NULL, end INTEGER NOT NULL,
        opens INTEGER NOT NULL, closes INTEGER NOT NULL,
        home_cells TEXT NOT NULL,
        home_cameras TEXT NOT NULL,
        towns TEXT NOT NULL,
        words TEXT NOT NULL
      ) WITHOUT ROWID;
      CREATE TABLE trip_name (name TEXT NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL);
      INSERT INTO stale_day SELECT DISTINCT recorded / 1000000 FROM item WHERE recorded IS NOT NULL;

      DROP TRIGGER item_counted; DROP TRIGGER item_uncounted; DROP TRIGGER item_recounted;
      DROP TRIGGER item_covered; DROP TRIGGER item_uncovered;
      DROP TABLE month; DROP TABLE covered;
      CREATE TABLE day (
        day INTEGER, kind TEXT, items INTEGER NOT NULL, covered INTEGER NOT NULL, PRIMARY KEY (day, kind)
      ) WITHOUT ROWID;
      CREATE TRIGGER item_counted AFTER INSERT ON item BEGIN
        INSERT INTO day VALUES (new.taken / 1000000, new.kind, 1, 0) ON CONFLICT DO UPDATE SET items = items + 1;
      END;
      CREATE TRIGGER item_uncounted AFTER DELETE ON item BEGIN
        UPDATE day SET items = items - 1, covered = covered - (old.stack_rank > 0)
          WHERE day = old.taken / 1000000 AND kind = old.kind;
      END;
      CREATE TRIGGER item_recounted AFTER UPDATE OF taken, stack_rank ON item
      WHEN old.taken <> new.taken OR (old.stack_rank > 0) <> (new.stack_rank > 0) BEGIN
        UPDATE day SET items = items - 1, covered = covered - (old.stack_rank > 0)
          WHERE day = old.taken / 1000000 AND kind = old.kind;
        INSERT INTO day VALUES (new.taken / 1000000, new.kind, 1, new.stack_rank > 0)
          ON CONFLICT DO UPDATE SET items = items + 1, covered = covered + excluded.covered;
      END;
      INSERT INTO day SELECT taken / 1000000, kind, count(*), sum(stack_rank > 0) FROM item GROUP BY 1, 2;

      CREATE INDEX item_on_map ON item (map_y, map_x) WHERE map_x IS NOT NULL;

      CREATE TABLE map_grid (bits INTEGER PRIMARY KEY);
      INSERT INTO map_grid VALUES (6), (9), (12), (15), (18);
      CREATE TABLE map_cell (
        bits INTEGER, y INTEGER, x INTEGER, items INTEGER NOT NULL, sum_x INTEGER NOT NULL, sum_y INTEGER NOT NULL,
        PRIMARY KEY (bits, y, x)
      ) WITHOUT ROWID;
      CREATE TRIGGER item_mapped AFTER UPDATE OF map_x, map_y, visibility ON item
      WHEN (old.map_x, old.map_y, old.visibility) IS NOT (new.map_x, new.map_y, new.visibility) BEGIN
        UPDATE map_cell SET items = items - 1, sum_x = sum_x - old.map_x, sum_y = sum_y - old.map_y
          WHERE (bits, y, x) IN (SELECT bits, old.map_y >> bits, old.map_x >> bits FROM map_grid
            WHERE old.map_x IS NOT NULL AND old.visibility < 2);
        INSERT INTO map_cell SELECT bits, new.map_y >> bits, new.map_x >> bits, 1, new.map_x, new.map_y FROM map_grid
          WHERE new.map_x IS NOT NULL AND new.visibility < 2
          ON CONFLICT DO UPDATE SET items = items + 1, sum_x = sum_x + new.map_x, sum_y = sum_y + new.map_y;
      END;
      CREATE TRIGGER item_unmapped AFTER DELETE ON item WHEN old.map_x IS NOT NULL AND old.visibility < 2 BEGIN
        UPDATE map_cell SET items = items - 1, sum_x = sum_x - old.map_x, sum_y = sum_y - old.map_y
          WHERE (bits, y, x) IN (SELECT bits, old.map_y >> bits, old.map_x >> bits FROM map_grid);
      END;
      CREATE TRIGGER cell_emptied AFTER UPDATE OF items ON map_cell WHEN new.items = 0
      BEGIN DELETE FROM map_cell WHERE (bits, y, x) = (new.bits, new.y, new.x); END;
      INSERT INTO map_cell SELECT bits, map_y >> bits, map_x >> bits, count(*), sum(map_x), sum(map_y)
        FROM map_grid CROSS JOIN item WHERE map_x IS NOT NULL AND visibility < 2 GROUP BY 1, 2, 3;

      ALTER TABLE item ADD COLUMN intake INTEGER;
      ALTER TABLE item ADD COLUMN added_on INTEGER;
      UPDATE item SET intake = 0, added_on = 0;
      ALTER TABLE vanished ADD COLUMN intake INTEGER;
      ALTER TABLE vanished ADD COLUMN added_on INTEGER;
      DROP TRIGGER item_returned;
      CREATE TRIGGER item_returned AFTER INSERT ON item BEGIN
        UPDATE item SET intake = earlier.intake, added_on = earlier.added_on FROM vanished earlier
          WHERE item.id = new.id AND earlier.asset = new.content || '-' || new.orientation;
        DELETE FROM vanished WHERE asset = new.content || '-' || new.orientation;
      END;
      CREATE INDEX item_by_intake ON item (intake);
      CREATE INDEX item_by_addition ON item (added_on);

      CREATE TABLE intake (
        latest INTEGER NOT NULL,
        is_open INTEGER NOT NULL,
        told INTEGER NOT NULL,
        news_start INTEGER NOT NULL,
        reminded INTEGER
      );
      CREATE TRIGGER file_edited AFTER UPDATE OF item ON file
      WHEN old.item <> new.item AND (old.last_content = new.last_content
        OR (old.taken = new.taken AND new.date_source < 13))
      BEGIN
        UPDATE item SET (intake, added_on) = (SELECT intake, added_on FROM item WHERE id = old.item)
          WHERE id = new.item AND intake IS NULL;
      END;
      INSERT INTO intake SELECT EXISTS (SELECT 1 FROM item), 0, 1, 1, NULL;
      """),
    Migration(
      toFormat: 12,
      """
      CREATE TABLE printed (
        item INTEGER PRIMARY KEY REFERENCES item ON DELETE CASCADE, text TEXT NOT NULL, boxes BLOB NOT NULL
      );
      CREATE VIRTUAL TABLE printed_words USING fts5 (words, tokenize = ascii, columnsize = 0);
      CREATE TRIGGER print_unindexed AFTER DELETE ON printed BEGIN DELETE FROM printed_words WHERE rowid = old.item; END;
      """),
  ]
}
