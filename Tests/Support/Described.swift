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

  /// It also makes a sidecar that is not there yet.
  package func tag(_ name: String, _ tags: [String]) throws {
    guard !tags.isEmpty else { return }
    try Program.tool("exiftool -P -overwrite_original", tags.map { "-" + $0 }, photos / name)
  }

  /// A plain colour that follows from the name. Each tag is one for ffmpeg's `-metadata`.
  package func video(_ name: String, seconds: Int = 1, _ tags: String...) throws {
    let colour = "0x" + sha256(Array(name.utf8)).prefix(6)
    try FileSystem.makeDirectory((photos / name).parent)
    try Program.tool(
      "ffmpeg -v error -f lavfi -i color=\(colour):s=32x32:d=\(seconds) -movflags use_metadata_tags",
      tags.flatMap { ["-metadata", $0] }, photos / name)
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
