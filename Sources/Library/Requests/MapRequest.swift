import Catalog
import Model

/// Asks for the clusters of a listing's photos and for the towns in a view of the map.
package struct MapRequest: Request {
  package let listing: Listing
  package let view: MapView
  /// Whether to take only the view's size, and to move it so that it shows all the photos.
  package let fitsAll: Bool

  package init(listing: Listing, view: MapView, fitsAll: Bool) {
    self.listing = listing
    self.view = view
    self.fitsAll = fitsAll
  }

  package func reply(from library: PhotoLibrary) async throws -> MapContents {
    try await library.catalog.read { tables in
      let survey = MapSurvey(index: try tables.listing(listing))
      return try survey.contents(of: fitsAll ? survey.fitting(view) : view)
    }
  }
}
