import Basics

/// The screens that the header lists. The raw values are stored in the bookmark.
package enum Tab: Int, CaseIterable, Codable, Sendable {
  case people = 1
  case photos, videos, review, data, places, albums, tidy, trips, map

  /// The screens in the order of their use. Those of one family are one idea, and share a digit, which opens the first.
  static let families: [[Tab]] = [
    [.people, .review], [.photos], [.videos], [.places, .trips, .map], [.albums], [.tidy], [.data],
  ]

  /// `showsFiles` says whether the tab is of use without the analysis. Opening such a tab after a wipe starts a scan.
  private var definition: (action: Action, showsFiles: Bool, firstPage: () -> any Page) {
    switch self {
    case .people: (.people, showsFiles: false, { PeoplePage() })
    case .review: (.review, showsFiles: false, { SheetPage() })
    case .photos: (.photos, showsFiles: true, { PhotosPage() })
    case .videos: (.videos, showsFiles: true, { PhotosPage(videosWithin: nil) })
    case .places: (.places, showsFiles: true, { PlacesPage() })
    case .trips: (.trips, showsFiles: true, { TripsPage() })
    case .map: (.map, showsFiles: true, { MapPage(within: nil) })
    case .albums: (.albums, showsFiles: true, { AlbumsPage() })
    case .tidy: (.tidy, showsFiles: true, { TidyPage() })
    case .data: (.data, showsFiles: false, { DataPage() })
    }
  }

  var action: Action { definition.action }
  var title: String { action.rawValue.sentenceCased }
  var showsFiles: Bool { definition.showsFiles }
  var firstPage: any Page { definition.firstPage() }
  var family: [Tab] { Self.families.first { $0.contains(self) } ?? [self] }

  /// Returns the next or the previous screen of the family, which wraps around.
  func neighbour(isNext: Bool) -> Tab {
    family[((family.firstIndex(of: self) ?? 0) + (isNext ? 1 : family.count - 1)) % family.count]
  }
}
