import Basics
import Foundation

/// The JSON that Google Takeout writes beside each photo and video.
package struct TakeoutFile: Sendable {
  static let sizeLimit = 1_000_000

  /// Both in seconds since 1970.
  package private(set) var taken: Int?
  private var uploaded: Int?
  package private(set) var coordinate: Coordinate?
  /// Whether the user moved it on Google's map.
  private(set) var isRelocated = false
  package private(set) var caption: String?
  package private(set) var people: [String] = []

  /// Other programs' JSON says nothing, and is no mistake.
  package init(_ bytes: [UInt8]) throws {
    do {
      self = try JSONDecoder().decode(Self.self, from: Data(bytes))
    } catch {
      // The decoder's error does not tell the two apart.
      throw Problem("it is not valid JSON, or is nested deeper than the limit of 512")
    }
  }

  /// Whether the user set this date in Google Photos. No zone explains a difference of over a day, and a time that
  /// is only that of the upload means that Google could not read the file's own.
  func corrects(_ own: LocalTime) -> Bool {
    guard let taken, abs(taken - (uploaded ?? 0)) > 600, let time = LocalTime(secondsSince1970: taken, in: .gmt)
    else { return false }
    return !own.period.contains(time.digits) && abs(taken - own.secondsAsIfUTC) > 86400
  }
}

extension TakeoutFile: Decodable {
  private enum Key: String, CodingKey {
    case photoTakenTime, creationTime, timestamp, geoData, geoDataExif, latitude, longitude, description, people
  }

  private struct Person: Decodable {
    let name: String?
  }

  /// A field of an unexpected kind is left out, so that the others still count.
  package init(from decoder: any Decoder) throws {
    guard let fields = try? decoder.container(keyedBy: Key.self),
      [.photoTakenTime, .creationTime, .geoData, .geoDataExif, .people].contains(where: fields.contains)
    else { return }
    func number(_ key: Key, in group: Key) -> Double? {
      let inner = try? fields.nestedContainer(keyedBy: Key.self, forKey: group)
      let text = try? inner?.decode(String.self, forKey: key)
      return text.flatMap { Double($0.trimmed) } ?? (try? inner?.decode(Double.self, forKey: key))
    }
    func time(_ group: Key) -> Int? {
      number(.timestamp, in: group).flatMap { abs($0) > 1 && abs($0) < 7e9 ? Int($0) : nil }
    }
    func position(_ group: Key) -> Coordinate? {
      Coordinate(latitude: number(.latitude, in: group), longitude: number(.longitude, in: group))
    }
    taken = time(.photoTakenTime)
    uploaded = time(.creationTime)
    coordinate = position(.geoData) ?? position(.geoDataExif)
    isRelocated = position(.geoDataExif).map { $0 != coordinate } ?? false
    caption = try? fields.decode(String.self, forKey: .description)
    people = (try? fields.decode([Person].self, forKey: .people))?.prefix(2000).compactMap(\.name) ?? []
  }
}
