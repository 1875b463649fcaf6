import Basics
import Foundation
import Model

/// A command's JSON output. Scripts rely on the field names, so each is written out where it is printed. A missing
/// value is `null`.
enum JSON: Encodable, Sendable {
  case object([String: (any Encodable & Sendable)?])
  case array([JSON])

  private struct Name: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  func encode(to encoder: any Encoder) throws {
    switch self {
    case .array(let elements): try elements.encode(to: encoder)
    case .object(let fields):
      var container = encoder.container(keyedBy: Name.self)
      for (name, value) in fields {
        let key = Name(stringValue: name)
        if let value { try container.encode(value, forKey: key) } else { try container.encodeNil(forKey: key) }
      }
    }
  }

  var text: String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
    guard let data = try? encoder.encode(self) else { preconditionFailure("strings and numbers always encode") }
    // JSON allows some control characters unescaped, but a terminal would obey them.
    let scalars = String(decoding: data, as: UTF8.self).unicodeScalars
    return scalars.reduce(into: "") { text, scalar in
      if scalar.isControlling {
        text += String(format: "\\u%04x", scalar.value)
      } else {
        text.unicodeScalars.append(scalar)
      }
    } + "\n"
  }

  /// Returns an object for a file. A path that is not UTF-8 is also given as `pathBytes`, in Base64.
  static func file(_ path: BytePath, _ fields: [String: (any Encodable & Sendable)?]) -> JSON {
    var fields = fields
    fields["path"] = path.description
    if !path.isValidUTF8 { fields["pathBytes"] = Data(path.bytes).base64EncodedString() }
    return .object(fields)
  }

  static func file(_ details: FileDetails) -> JSON {
    let item = details.item

    return .file(
      item.path,
      [
        "kind": item.kind.rawValue, "width": item.size.width, "height": item.size.height, "offline": item.isOffline,
        "taken": item.taken?.description, "takenPrecision": item.taken?.precision.rawValue,
        "takenFrom": details.dateSource.map { "\($0)" }, "latitude": details.coordinate?.latitude.rounded(places: 7),
        "longitude": details.coordinate?.longitude.rounded(places: 7), "place": details.locality.map(place),
        "guessedPlace": details.guessedLocality.map(place), "title": details.words.title,
        "caption": details.words.caption, "text": details.printedText,
        "keywords": details.words.keywords.compactMap(\.last).unique,
        "keywordPaths": details.words.keywords, "rating": details.rating, "camera": item.camera,
        "favourite": item.pick == .favourite, "discarded": item.pick == .discarded,
        "archived": item.visibility == .archived, "hidden": item.visibility == .hidden,
        "score": item.hit?.score.rounded(places: 4), "time": item.hit?.time, "doubtful": item.isDoubtful,
      ])
  }

  private static func place(_ locality: Locality) -> JSON {
    .object(["name": locality.town, "region": locality.region, "country": locality.country])
  }

  static func failure(_ file: FailedFile) -> JSON { .file(file.path, ["reason": file.reason]) }

  static func arrival(_ arrival: Arrival) -> JSON {
    .object([
      "from": "\(arrival.origin)", "files": arrival.files, "albums": arrival.albums, "favourites": arrival.favourites,
      "names": arrival.names, "dates": arrival.dates, "ratings": arrival.ratings, "rotations": arrival.rotations,
      "discarded": arrival.discarded, "archived": arrival.archived, "hidden": arrival.hidden,
      "withoutDetails": arrival.withoutDetails, "withoutPhoto": arrival.withoutPhoto, "unreadable": arrival.unreadable,
    ])
  }

  static func news(_ news: News) -> JSON {
    func entry(_ person: Person) -> JSON { .object(["id": person.id, "name": person.name]) }
    return .object([
      "photos": news.photos, "videos": news.videos, "people": news.familiar.map(entry),
      "newPeople": news.newcomers.map(entry), "facesToCheck": news.facesToCheck, "highlights": news.highlights,
    ])
  }

  static func person(_ person: Person) -> JSON {
    .object([
      "id": person.id, "name": person.name, "faces": person.faces, "photos": person.photos, "videos": person.videos,
      "hidden": person.isHidden, "favourite": person.isFavourite, "cover": person.cover,
      "stranger": person.isStranger, "born": person.born?.description,
    ])
  }
}

extension Double {
  func rounded(places: Int) -> Double { (self * pow(10, Double(places))).rounded() / pow(10, Double(places)) }
}

extension Box {
  var numbers: [Double] { [x, y, width, height].map { $0.rounded(places: 5) } }
}
