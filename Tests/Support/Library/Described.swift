import Basics
import Foundation
import Library
import Model
import Platform

/// Makes files that say things about themselves, as cameras and other programs write them.
extension Sandbox {
  /// A tiny photo without faces. Each tag is an assignment for exiftool, without its dash.
  @discardableResult
  package func photo(_ name: String, _ tags: String...) async throws -> BytePath {
    try await plant([SyntheticPhoto(name, [])])
    try tag(name, tags)
    return photos / name
  }

  /// As Google Takeout writes it. The fields are JSON, to stand beside the time.
  package func takeout(_ name: String, taken: Int, _ fields: String...) throws {
    let time = #""photoTakenTime": {"timestamp": "\#(taken)"}, "creationTime": {"timestamp": "1700000000"}"#
    try (photos / name).write("{\(([time] + fields).joined(separator: ", "))}".utf8)
  }
}

extension PhotoLibrary {
  /// What each file says, by its name.
  package func detailsByName() async throws -> [String: FileDetails] {
    Dictionary(try await findFiles("").map { ($0.item.path.name.description, $0) }) { first, _ in first }
  }

  /// As in “2011-02-03 04:05 exif”.
  package func datesByName() async throws -> [String: String] {
    try await detailsByName().mapValues { details in
      "\(details.item.taken?.dateAndClock ?? "none") \(details.dateSource.map { "\($0)" } ?? "none")"
    }
  }

  /// The names of the files that a query finds, in order and without their endings.
  package func stems(_ query: String) async throws -> String {
    try await find(query).map(\.path.name.withoutExtension.description).sorted().joined(separator: " ")
  }
}
