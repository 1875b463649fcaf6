import Basics
import Database
import Model

/// Turns a query into a condition on the catalog's `item`.
///
/// A `+` keeps SQLite off `face_by_person` and `item_by_kind`, which would find more rows than the other terms do.
struct QueryTranslator {
  let connection: Connection

  func condition(for query: Query) throws -> SQL {
    switch query {
    case .all(let parts): "(\(sql: try parts.map(condition).joined(by: "AND")))"
    case .any(let parts): "(\(sql: try parts.map(condition).joined(by: "OR")))"
    case .not(let inner): "NOT \(sql: try condition(for: inner))"
    case .person(let ids): "item.id IN (SELECT item FROM face WHERE person IN \(list: ids))"
    case .nobodyBut(let ids):
      "NOT EXISTS (SELECT 1 FROM face WHERE face.item = item.id AND +person NOT IN \(list: ids))"
    case .taken(let range): "(item.taken BETWEEN \(range.lowerBound) AND \(range.upperBound))"
    case .age(let years, let ids): condition(forAge: years, of: ids)
    case .kind(let kind): "(+item.kind = \(kind.rawValue))"
    case .folder(let text):
      "item.id IN (SELECT item FROM file WHERE item IS NOT NULL AND directory IN \(list: try directories(named: text)))"
    }
  }

  private func condition(forAge years: ClosedRange<Int>, of ids: [PersonID]) -> SQL {
    // In `LocalTime`'s digits. A month or a year alone counts from its first day.
    let birth: SQL = "CAST(substr(replace(born, '-', '') || '0101', 1, 8) AS INTEGER) * 1000000"
    let year = 10_000_000_000
    let isAsked: SQL = ids.isEmpty ? "1" : "decided.id IN \(list: ids)"
    return """
      item.id IN (
        SELECT item FROM decided CROSS JOIN face ON face.person = decided.id WHERE born IS NOT NULL AND \(sql: isAsked)
        AND face.taken >= \(sql: birth) + \(years.lowerBound * year)
        AND face.taken < \(sql: birth) + \((years.upperBound + 1) * year))
      """
  }

  /// What lies above a library's folder does not count, or `in:home` would find everything.
  private func directories(named text: String) throws -> [Int] {
    let all: [(id: Int, path: BytePath)] = try connection.rows("SELECT id, path FROM directory") {
      ($0.next(), $0.next())
    }
    let known = Set(all.map(\.path))
    return all.filter { directory in
      var root = directory.path
      while root.parent != root && known.contains(root.parent) { root = root.parent }
      let shown =
        text.hasPrefix("/") ? directory.path : BytePath(bytes: directory.path.bytes.dropFirst(root.parent.bytes.count))
      return shown.description.folded.contains(text)
    }.map(\.id)
  }
}
