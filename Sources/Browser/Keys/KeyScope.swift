import Basics

/// A screen, or a group of screens, that has key bindings. The raw values are the sections of the settings file.
package enum KeyScope: String, CaseIterable, Codable, Sendable {
  case everywhere, people, person, split, suppressed, review
  case photos, photo, picking, box, details, text, stack, slideshow, years, film
  case videos, video, places, trips, map, albums, tidy, data, news

  /// The scopes whose bindings apply on this scope's screen. Earlier ones take precedence.
  var chain: [KeyScope] {
    switch self {
    case .everywhere: [.everywhere]
    case .photos, .photo, .videos, .stack, .slideshow, .tidy: [self, .picking, .everywhere]
    default: [self, .everywhere]
    }
  }

  package var title: String {
    switch self {
    case .suppressed: "Not faces"
    case .box: "A missed face"
    case .news: "What is new"
    case .text: "A photo's text"
    case .person, .split, .photo, .video, .stack, .slideshow, .film: "A \(rawValue)"
    default: rawValue.sentenceCased
    }
  }

  /// The tab under which the screen lies, and what the user does there before one of its keys can act. It is nil for
  /// the scopes that are not of a screen.
  var home: (tab: Tab, preparation: String)? {
    switch self {
    case .everywhere, .news: nil
    case .people: (.people, "Choose a person")
    case .person: (.people, "Open a person")
    case .split: (.people, "Open a person and split them")
    case .suppressed: (.people, "List the rejected detections")
    case .review: (.review, "Look at the sheet")
    case .photos, .picking: (.photos, "Choose a photo")
    case .photo: (.photos, "Open a photo")
    case .box: (.photos, "Open a photo and add a face")
    case .details: (.photos, "Show a photo's details")
    case .text: (.photos, "Open a photo and show its words")
    case .stack: (.photos, "Open a stack")
    case .slideshow: (.photos, "Start a slideshow")
    case .years: (.photos, "Go by years")
    case .film: (.photos, "Make a film")
    case .videos: (.videos, "Choose a video")
    case .video: (.videos, "Open a video")
    case .places: (.places, "Choose a place")
    case .trips: (.trips, "Choose a trip")
    case .map: (.map, "Look at the map")
    case .albums: (.albums, "Choose an album")
    case .tidy: (.tidy, "Choose a file")
    case .data: (.data, "Look at the page")
    }
  }
}
