import Basics
import Foundation
import MediaAnalysis
import Platform
import TestSupport

/// Large synthetic libraries, written through the real stores.
enum Scale {
  /// Stores `count` faces in a new analysis, and writes their vectors to `vectors.f32` for a baseline to search.
  static func storeFaces(_ count: Int, at home: BytePath) async throws {
    let analyzer = try Sandbox(at: home).analyzer()
    let file = try PendingFile(home / "vectors.f32")
    var faces = SyntheticFaces(seed: 1)
    let identities = faces.longTail(count: count)
    for batch in Array(identities.indices).chunks(of: 5000) {
      let vectors = batch.map { faces.face(of: identities[$0]) }
      try await analyzer.insertFaces(
        zip(batch, vectors).map { ("\(identities[$0]) \($0)", "", SyntheticFaces.found([$1])) })
      try vectors.flatMap { $0 }.withUnsafeBytes { try file.file.write($0, at: batch[0] * FaceVector.length * 4) }
    }
    try file.commit(replacing: true)
    await analyzer.file.close()
  }

  /// Groups those faces, and then 100 more photos of two faces each.
  static func group(at home: BytePath, exactSearchLimit: Int?) async throws -> [String: Double] {
    let analyzer = try Sandbox(at: home).analyzer(exactSearchLimit: exactSearchLimit)
    let full = try await seconds { try await analyzer.update() }
    var usage = rusage()
    getrusage(RUSAGE_SELF.rawValue, &usage)
    var truth: [Substring] = []
    var groups: [FaceGroupAnalyzer.Entity.ID?] = []
    for try await face in analyzer.allFaces {
      truth.append(face.assetID.rawValue.prefix { $0 != " " })
      groups.append(face.entityID)
    }
    var faces = SyntheticFaces(seed: 2)
    let photos = faces.longTail(count: truth.count).prefix(200).map { faces.face(of: $0) }.chunks(of: 2)
    let adding = try await seconds {
      try await analyzer.insertFaces(photos.enumerated().map { ("new \($0)", "", SyntheticFaces.found($1)) })
      try await analyzer.update()
    }
    return [
      "seconds": full, "megabytes": Double(usage.ru_maxrss) / 1000, "adding": adding,
      "f": GroupingScore(truth: truth, groups: groups).f,
    ]
  }

  /// A scanned library of tiny photos over twenty years, 500 to a folder, with one face each.
  static func makeLibrary(_ count: Int, at home: BytePath) async throws {
    let sandbox = try Sandbox(at: home)
    var faces = SyntheticFaces(seed: 1)
    let identities = faces.longTail(count: count)
    for batch in Array(identities.indices).chunks(of: 10000) {
      let photos = batch.map { index in
        var photo = SyntheticPhoto("synthetic-\(index / 500)/\(index).jpg", [faces.face(of: identities[index])])
        photo.xmp = description(ofPhoto: index, taken: 1_600_000_000 - index * 7300 * Seconds.perDay / count)
        return photo
      }
      try await sandbox.plant(photos, daysApart: 7300 / Double(count), after: batch[0])
    }
    await (try sandbox.scannedLibrary()).close()
  }

  /// The weeks are spent at home in Rome and on a trip in turn. A trip goes anywhere in the middle of Europe, and its
  /// photos come in outings of twenty. Each photo has a rating, a caption and two keywords, one of 5,000 and one of
  /// ten.
  private static func description(ofPhoto index: Int, taken: Int) -> String {
    let week = taken / Seconds.perDay / 7
    var (trip, outing, shot) = (SeededRandom(seed: week), SeededRandom(seed: -index / 20), SeededRandom(seed: index))
    func degrees(atHome: Double, away: ClosedRange<Double>) -> Double {
      let spot = week % 2 == 0 ? atHome : .random(in: away, using: &trip) + .random(in: -0.5...0.5, using: &outing)
      return spot + .random(in: -0.02...0.02, using: &shot)
    }
    let (latitude, longitude) = (degrees(atHome: 41.89, away: 44...53), degrees(atHome: 12.49, away: 2...24))
    let date = LocalTime(secondsSince1970: taken, in: .gmt)?.description ?? ""
    let keyword = String(
      (0..<5).map { Character(Unicode.Scalar(UInt8(97 + (index / 20 % 5000) / [1, 7, 49, 343, 2401][$0] % 7))) })
    return """
      <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
        xmlns:exif="http://ns.adobe.com/exif/1.0/" exif:GPSLatitude="\(latitude)N" exif:GPSLongitude="\(longitude)E"
        exif:DateTimeOriginal="\(date)"
      xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="\(index % 6)" xmlns:dc="http://purl.org/dc/elements/1.1/">
      <dc:description><rdf:Alt><rdf:li xml:lang="x-default">A day out, picture \(index % 20)</rdf:li></rdf:Alt></dc:description>
      <dc:subject><rdf:Bag><rdf:li>\(keyword)</rdf:li><rdf:li>theme\(index % 10)</rdf:li></rdf:Bag></dc:subject>
      </rdf:Description></rdf:RDF>
      """
  }
}

func seconds(_ work: () async throws -> Void) async rethrows -> Double {
  try await ContinuousClock().measure(work) / .seconds(1)
}
