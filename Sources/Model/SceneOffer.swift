import Basics

/// What the user is told before search by description is turned on, in the browser and on the command line alike.
package struct SceneOffer: Equatable, Sendable {
  package let model: String
  package let licence: String
  /// Of the model's files that are not there yet.
  package let missingBytes: Int
  package let folder: BytePath
  package let mayDownload: Bool
  /// For what the library holds now, on a recent processor.
  package let seconds: Double

  package init(model: String, licence: String, missingBytes: Int, folder: BytePath, mayDownload: Bool, seconds: Double)
  {
    self.model = model
    self.licence = licence
    self.missingBytes = missingBytes
    self.folder = folder
    self.mayDownload = mayDownload
    self.seconds = seconds
  }

  package var needsDownload: Bool { missingBytes > 0 && mayDownload }

  /// - Parameter place: The folder, as the user is to read it.
  package func paragraphs(place: String) -> [String] {
    let source =
      needsDownload
      ? "It is a download of \(missingBytes.asByteSize) from huggingface.co, into \(place)."
      : "It is taken from \(place)."
    return [
      "Search by description runs \(model) (\(licence) licence) on this machine. \(source)",
      "This library will take about \(max(seconds, 60).asRoughTime), after the faces and the newest first. "
        + "You can stop at any time, and search what is done.",
    ]
  }
}
