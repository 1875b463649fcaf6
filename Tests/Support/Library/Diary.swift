import BaseTestSupport
import Basics
import Foundation
import Model

/// A made-up life in photos. Each file's name starts with a word for the occasion.
package struct Diary {
  package typealias Spot = (latitude: Double, longitude: Double)

  package static let munich: Spot = (48.137, 11.575)
  package static let augsburg: Spot = (48.366, 10.894)
  package static let salzburg: Spot = (47.8, 13.045)
  package static let hamburg: Spot = (53.551, 9.994)
  package static let kassel: Spot = (51.316, 9.492)
  package static let verona: Spot = (45.438, 10.993)
  package static let venice: Spot = (45.434, 12.339)
  package static let dubrovnik: Spot = (42.641, 18.108)
  package static let lisbon: Spot = (38.712, -9.139)
  package static let porto: Spot = (41.146, -8.611)

  package private(set) var photos: [SyntheticPhoto] = []

  package init() {}

  /// Adds a photo for each of these hours on each of `days` days.
  package mutating func add(
    _ word: String, from first: String, days: Int = 1, every step: Int = 1, hours: [Int] = [11, 16], at spot: Spot?,
    camera: String = "Phone", faces: [[Float]] = []
  ) {
    guard let start = LocalTime(parsing: first).map(CalendarDay.init) else {
      preconditionFailure("\(first) is no date")
    }
    for day in stride(from: start, to: start.advanced(by: days), by: step) {
      for hour in hours {
        var photo = SyntheticPhoto("\(word)-\(photos.count).jpg", faces)
        let position = spot.map { #"exif:GPSLatitude="\#($0.latitude)" exif:GPSLongitude="\#($0.longitude)""# } ?? ""
        photo.xmp = """
          <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
          xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:tiff="http://ns.adobe.com/tiff/1.0/" \(position)
          exif:DateTimeOriginal="\(day.start.date)T\(hour.twoDigits):10:00"
          \(camera.isEmpty ? "" : "tiff:Model='\(camera)'")/>
          </rdf:RDF>
          """
        photos.append(photo)
      }
    }
  }

  /// The names, without their endings, of the photos of these occasions, in the form of `PhotoLibrary.stems`.
  package func stems(_ words: String...) -> String {
    photos.map { String($0.name.dropLast(4)) }.filter { name in words.contains { name.hasPrefix($0 + "-") } }.sorted()
      .joined(separator: " ")
  }

  /// Returns a sandbox in which the photos are scanned.
  package func scanned() async throws -> Sandbox {
    let sandbox = try Sandbox()
    try await sandbox.plant(photos)
    try await sandbox.scan()
    return sandbox
  }

  /// A summer in Munich, with a weekend in Salzburg and a journey to Verona, Venice and Dubrovnik.
  package static var summer: Diary {
    var diary = Diary()
    diary.add("home", from: "2019-05-04", days: 57, every: 14, hours: [15], at: munich)
    diary.add("weekend", from: "2019-05-25", days: 2, at: salzburg)
    diary.add("journey", from: "2019-07-06", days: 2, at: verona)
    diary.add("journey", from: "2019-07-08", days: 2, at: venice)
    diary.add("unplaced", from: "2019-07-08", hours: [12], at: nil, camera: "Compact")
    diary.add("journey", from: "2019-07-10", days: 2, at: dubrovnik)
    diary.add("home", from: "2019-07-20", hours: [15], at: munich)
    return diary
  }
}
