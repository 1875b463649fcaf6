import Basics
import Model

/// A lower-case word that names an analysis. It is stored, and is the analysis's title on the Data screen.
package typealias AnalysisID = TypedID<ItemFacts, String>

/// The part of an analysis's results that screens and queries need. An analysis hands it to the scan, which writes it
/// into the catalog.
package enum ItemFacts: Sendable {
  /// The faces that were found, or nil if the item was not searched for faces.
  case faces([DetectedFace]?)
  /// The highlights that were found, or nil if the video was not analyzed.
  case highlights(FoundHighlights?)
  case quality(PictureQuality, hasSketch: Bool)
  case text(PrintedText)

  /// Whether the user's decisions can override these facts.
  package var isSubjectToDecisions: Bool {
    switch self {
    case .faces, .highlights: true
    case .quality, .text: false
    }
  }
}

/// A face that the analysis found in a photo, or one stay of a person in a video.
package struct DetectedFace: Sendable {
  package let id: FaceID
  /// The face's box in the upright picture.
  package let box: Box
  package let quality: Float
  /// In a video: when the stay starts and ends, and the time of `box`, in seconds.
  package let stay: (start: Double, end: Double, best: Double)?
  /// The person whom the last grouping guessed, if there has been one.
  package let entity: PersonID?
  /// Whether the face may have matched that person by chance.
  package let isLoose: Bool

  package init(
    id: FaceID, box: Box, quality: Float, stay: (start: Double, end: Double, best: Double)?, entity: PersonID?,
    isLoose: Bool
  ) {
    self.id = id
    self.box = box
    self.quality = quality
    self.stay = stay
    self.entity = entity
    self.isLoose = isLoose
  }
}

/// What the analysis of a video found, before the user's marks.
package struct FoundHighlights: Sendable {
  package let spans: [Range<Double>]
  package let duration: Double

  package init(spans: [Range<Double>], duration: Double) {
    self.spans = spans
    self.duration = duration
  }
}
