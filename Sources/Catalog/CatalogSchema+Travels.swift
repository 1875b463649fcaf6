import Model

/// The tables that say where items were taken. They hold sums, so that no screen has to go through every item.
extension CatalogSchema {
  private static let hidden = Visibility.hidden.rawValue

  static let places = """
    CREATE INDEX item_by_place ON item (place, merit, taken) WHERE place IS NOT NULL;

    -- An item is in `stale_item` when its place, its position or its merit may have changed.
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

    -- `place.items` counts the items that are not hidden.
    CREATE TRIGGER item_placed AFTER UPDATE OF place, visibility ON item
    WHEN (old.place, old.visibility) IS NOT (new.place, new.visibility) BEGIN
      UPDATE place SET items = items - 1 WHERE id = old.place AND old.visibility < \(hidden);
      UPDATE place SET items = items + 1 WHERE id = new.place AND new.visibility < \(hidden);
    END;
    CREATE TRIGGER item_unplaced AFTER DELETE ON item WHEN old.visibility < \(hidden)
    BEGIN UPDATE place SET items = items - 1 WHERE id = old.place; END;
    """

  static let trips = """
    CREATE INDEX item_guessed ON item (place) WHERE own_place IS NULL AND place IS NOT NULL;

    -- A day, as the digits YYYYMMDD, is in `stale_day` when its guesses and its visits may have changed.
    CREATE TABLE stale_day (day INTEGER PRIMARY KEY);
    CREATE TRIGGER item_travelled AFTER UPDATE OF recorded, own_place, map_x, map_y, visibility ON item
    WHEN (old.recorded, old.own_place, old.map_x, old.map_y, old.visibility)
      IS NOT (new.recorded, new.own_place, new.map_x, new.map_y, new.visibility) BEGIN
      INSERT INTO stale_day SELECT old.recorded / \(dayUnit) WHERE old.recorded IS NOT NULL ON CONFLICT DO NOTHING;
      INSERT INTO stale_day SELECT new.recorded / \(dayUnit) WHERE new.recorded IS NOT NULL ON CONFLICT DO NOTHING;
      UPDATE item SET place = own_place WHERE id = new.id AND new.recorded IS NULL AND place IS NOT own_place;
    END;
    CREATE TRIGGER item_untravelled AFTER DELETE ON item WHEN old.recorded IS NOT NULL
    BEGIN INSERT INTO stale_day VALUES (old.recorded / \(dayUnit)) ON CONFLICT DO NOTHING; END;

    -- Each row is a `Visit`.
    CREATE TABLE visit (
      first INTEGER NOT NULL, last INTEGER NOT NULL, cell INTEGER NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL,
      camera TEXT NOT NULL, place INTEGER, items INTEGER NOT NULL
    );
    CREATE INDEX visit_by_time ON visit (first);

    CREATE TABLE trip (
      id TEXT PRIMARY KEY, title TEXT NOT NULL,
      start INTEGER NOT NULL, end INTEGER NOT NULL,    -- the first and the last photo with a position
      opens INTEGER NOT NULL, closes INTEGER NOT NULL, -- the time in which photos without a position belong to it
      home_cells TEXT NOT NULL,                        -- where others took photos meanwhile, with a bar around each
      home_cameras TEXT NOT NULL,                      -- the cameras that stayed there, in the same form
      towns TEXT NOT NULL,                             -- a JSON array, in the order of the journey
      words TEXT NOT NULL                              -- its main places as search text, with a space on each side
    ) WITHOUT ROWID;
    -- The copy of `trip_name` in names.sqlite.
    CREATE TABLE trip_name (name TEXT NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL);
    """

  static let map = """
    CREATE INDEX item_on_map ON item (map_y, map_x) WHERE map_x IS NOT NULL;

    -- `map_cell` counts the items that are not hidden in cells of a few sizes, and sums their positions. A cell is
    -- `bits` bits of a `MapPoint` wide.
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
          WHERE old.map_x IS NOT NULL AND old.visibility < \(hidden));
      INSERT INTO map_cell SELECT bits, new.map_y >> bits, new.map_x >> bits, 1, new.map_x, new.map_y FROM map_grid
        WHERE new.map_x IS NOT NULL AND new.visibility < \(hidden)
        ON CONFLICT DO UPDATE SET items = items + 1, sum_x = sum_x + new.map_x, sum_y = sum_y + new.map_y;
    END;
    CREATE TRIGGER item_unmapped AFTER DELETE ON item WHEN old.map_x IS NOT NULL AND old.visibility < \(hidden) BEGIN
      UPDATE map_cell SET items = items - 1, sum_x = sum_x - old.map_x, sum_y = sum_y - old.map_y
        WHERE (bits, y, x) IN (SELECT bits, old.map_y >> bits, old.map_x >> bits FROM map_grid);
    END;
    CREATE TRIGGER cell_emptied AFTER UPDATE OF items ON map_cell WHEN new.items = 0
    BEGIN DELETE FROM map_cell WHERE (bits, y, x) = (new.bits, new.y, new.x); END;
    """
}
