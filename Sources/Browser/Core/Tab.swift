/// The screens that the header lists. A tab's raw value is its default key, and is stored in the bookmark.
package enum Tab: Int, CaseIterable, Codable, Sendable {
  case people = 1
  case photos, videos, review, data, places, albums, tidy, trips

  /// `showsFiles` says whether the tab is of use without the analysis. Opening such a tab after a wipe starts a scan.
  private var definition: (action: Action, showsFiles: Bool, firstPage: () -> any Page) {
    switch self {
    case .people: (.people, showsFiles: false, { PeoplePage() })
    case .photos: (.photos, showsFiles: true, { PhotosPage() })
    case .videos: (.videos, showsFiles: true, { PhotosPage(videosWithin: nil) })
    case .review: (.review, showsFiles: false, { SheetPage() })
    case .data: (.data, showsFiles: false, { DataPage() })
    case .places: (.places, showsFiles: true, { PlacesPage() })
    case .albums: (.albums, showsFiles: true, { AlbumsPage() })
    case .tidy: (.tidy, showsFiles: true, { TidyPage() })
    case .trips: (.trips, showsFiles: true, { TripsPage() })
    }
  }

  /// The action that opens the tab. Its name is the tab's title.
  var action: Action { definition.action }
  var showsFiles: Bool { definition.showsFiles }
  var firstPage: any Page { definition.firstPage() }
}
