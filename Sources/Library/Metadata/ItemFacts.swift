import Basics
import Model

/// A lower-case word that names an analysis. It is stored, and is the analysis's title on the Data screen.
typealias AnalysisID = TypedID<ItemFacts, String>

/// The part of an analysis's results that screens and queries need. An analysis hands it to the scan, which writes it
/// into the catalog.
enum ItemFacts: Sendable {
  /// Nil for an item that was not searched for faces.
  case faces([DetectedFace]?)
  /// Nil for a video that was not analyzed.
  case highlights(FoundHighlights?)
  case quality(PictureQuality, hasSketch: Bool)

  /// Whether the user can overrule them.
  var isSubjectToDecisions: Bool { if case .quality = self { false } else { true } }
}

/// A face that the analysis found in a photo, or one stay of a person in a video.
struct DetectedFace: Sendable {
  let id: FaceID
  /// In the upright picture.
  let box: Box
  let quality: Float
  /// In a video: when the stay starts and ends, and the time of `box`, in seconds.
  let stay: (start: Double, end: Double, best: Double)?
  /// The person whom the last grouping guessed, if there has been one.
  let entity: PersonID?
}

/// What the analysis of a video found, before the user's marks.
struct FoundHighlights: Sendable {
  let spans: [Range<Double>]
  let duration: Double
}
