import Basics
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
}
