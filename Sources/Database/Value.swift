import Basics
import CSQLite

/// A type that can be bound to a statement and read from a column.
package protocol DatabaseValue: Sendable {
  func bind(to slot: Slot)
  init(_ column: Column)
  static var acceptsNull: Bool { get }
}

extension DatabaseValue {
  package static var acceptsNull: Bool { false }
}

package struct Slot {
  let statement: OpaquePointer
  let index: Int32
}

package struct Column {
  let statement: OpaquePointer
  let index: Int32

  var isNull: Bool { sqlite3_column_type(statement, index) == SQLITE_NULL }

  /// The bytes of the value, without a copy. They are valid only until the statement moves to the next row.
  package var bytes: UnsafeRawBufferPointer {
    let start = sqlite3_column_blob(statement, index)
    return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, index)))
  }
}

extension Int: DatabaseValue {
  package func bind(to slot: Slot) { sqlite3_bind_int64(slot.statement, slot.index, Int64(self)) }
  package init(_ column: Column) { self = Int(sqlite3_column_int64(column.statement, column.index)) }
}

extension Double: DatabaseValue {
  package func bind(to slot: Slot) { sqlite3_bind_double(slot.statement, slot.index, self) }
  package init(_ column: Column) { self = sqlite3_column_double(column.statement, column.index) }
}

extension Float: DatabaseValue {
  package func bind(to slot: Slot) { Double(self).bind(to: slot) }
  package init(_ column: Column) { self.init(Double(column)) }
}

extension Bool: DatabaseValue {
  package func bind(to slot: Slot) { (self ? 1 : 0).bind(to: slot) }
  package init(_ column: Column) { self = Int(column) != 0 }
}

extension String: DatabaseValue {
  package func bind(to slot: Slot) { likeness_bind_text(slot.statement, slot.index, self, Int32(utf8.count)) }
  package init(_ column: Column) { self.init(decoding: column.bytes, as: UTF8.self) }
}

extension [UInt8]: DatabaseValue {
  package func bind(to slot: Slot) { likeness_bind_blob(slot.statement, slot.index, self, Int32(count)) }
  package init(_ column: Column) { self.init(column.bytes) }
}

extension BytePath: DatabaseValue {
  package func bind(to slot: Slot) { bytes.bind(to: slot) }
  package init(_ column: Column) { self.init(bytes: column.bytes) }
}

extension LocalTime: DatabaseValue {
  package func bind(to slot: Slot) { digits.bind(to: slot) }
  package init(_ column: Column) { self.init(digits: Int(column)) }
}

extension TypedID: DatabaseValue where RawValue: DatabaseValue {
  package func bind(to slot: Slot) { rawValue.bind(to: slot) }
  package init(_ column: Column) { self.init(RawValue(column)) }
}

extension Optional: DatabaseValue where Wrapped: DatabaseValue {
  package static var acceptsNull: Bool { true }

  package func bind(to slot: Slot) {
    if let self { self.bind(to: slot) } else { sqlite3_bind_null(slot.statement, slot.index) }
  }

  package init(_ column: Column) { self = column.isNull ? .none : .some(Wrapped(column)) }
}
