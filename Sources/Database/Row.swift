import Basics
import CSQLite

/// The current row of a statement. Its columns are read by name, as in `row["size"]`.
///
/// A read throws if the statement has no such column, or if the value is NULL and the type is not optional.
package struct Row {
  let statement: Statement

  package subscript<Value: DatabaseValue>(name: StaticString, as type: Value.Type = Value.self) -> Value {
    @inline(__always) get throws {
      let column = try column(name)
      guard Value.acceptsNull || !column.isNull else { throw statement.mistake("its column “\(name)” is NULL") }
      return Value(column)
    }
  }

  /// Reads an enum that is stored as its raw value.
  package subscript<Case: RawRepresentable>(name: StaticString) -> Case where Case.RawValue: DatabaseValue {
    get throws {
      let stored: Case.RawValue = try self[name]
      guard let value = Case(rawValue: stored) else {
        throw statement.mistake("its column “\(name)” has the unknown value \(stored)")
      }
      return value
    }
  }

  /// Reads an enum that is stored as its raw value, or as NULL.
  package subscript<Case: RawRepresentable>(name: StaticString) -> Case? where Case.RawValue: DatabaseValue {
    get throws { try column(name).isNull ? nil : .some(self[name] as Case) }
  }

  package func column(_ name: StaticString) throws -> Column {
    Column(statement: statement.handle, index: try statement.index(of: name))
  }

  /// Reads the columns `x`, `y`, `width` and `height`.
  package func box() throws -> Box {
    try Box(x: self["x"], y: self["y"], width: self["width"], height: self["height"])
  }

  var firstColumn: Column { Column(statement: statement.handle, index: 0) }
}
