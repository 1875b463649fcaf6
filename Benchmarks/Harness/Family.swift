import Basics
import Library
import Model
import Platform
import TestSupport

/// A large synthetic library in which one person is in 10,000 photos.
enum Family {
  private static let photosOfLargest = 10000
  private static let namedCount = 30

  /// Makes the library with `count` faces, two to a photo, unless it is there already.
  private static func library(of count: Int, in sandbox: Sandbox) async throws -> PhotoLibrary {
    guard !FileSystem.exists(sandbox.data / "names.sqlite") else { return sandbox.library() }
    var faces = SyntheticFaces(seed: 1)
    var identities = faces.longTail(count: count).chunks(of: 2)
    for photo in identities.indices.shuffled(using: &faces.random).prefix(photosOfLargest) { identities[photo][0] = 0 }
    for batch in Array(identities.indices).chunks(of: 10000) {
      let photos = batch.map { index in
        let day = "\(2005 + index * 20 / identities.count)06\((1 + index / 20 % 28).twoDigits)"
        return SyntheticPhoto("\(index / 500)/\(day)-\(index).jpg", identities[index].unique.map { faces.face(of: $0) })
      }
      try await sandbox.plant(photos, daysApart: 0.1, after: batch[0])
    }
    return try await sandbox.scannedLibrary()
  }

  /// Times the naming of the largest group, a sheet for it, and the first sheet of Review with thirty people named. The
  /// names are undone afterwards.
  static func times(withFaces count: Int, at home: BytePath) async throws -> [String: Double] {
    let sandbox = try Sandbox(at: home)
    let library = try await library(of: count, in: sandbox)
    let largest = try await library.read(PeopleRequest(circle: .main, limit: 1)).people[0]
    var times = ["photos": Double(largest.photos)]
    times["naming"] = try await seconds { try await library.apply(.name(person: largest.id, "Anna")) }
    times["sheet"] = try await seconds { _ = try await library.sheet(.more(largest.id)) }
    let others = try await library.read(PeopleRequest(circle: .main, limit: namedCount)).people.dropFirst()
    for other in others { try await library.apply(.name(person: other.id, "Relative \(other.id)")) }
    times["review"] = try await seconds { _ = try await library.nextSheet() }
    for _ in others { try await library.apply(.undo) }
    times["undoing"] = try await seconds { try await library.apply(.undo) }
    await library.close()
    return times
  }
}
