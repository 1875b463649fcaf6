import Basics

/// What the user is told before search by description is turned on, both in the browser and on the command line.
package struct SceneOffer: Equatable, Sendable {
  package let model: String
  package let licence: String
  /// The size of the model's files that have not been downloaded yet.
  package let missingBytes: Int
  package let folder: BytePath
  package let mayDownload: Bool
  /// An estimate of how long the current library will take to analyze on a recent processor.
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

  /// - Parameter folderName: The model's folder, in the form that the user should read.
  package func paragraphs(folderName: String) -> [String] {
    let source =
      needsDownload
      ? "It is a download of \(missingBytes.asByteSize) from huggingface.co, into \(folderName)."
      : "It is taken from \(folderName)."
    return [
      "Search by description runs \(model) (\(licence) licence) on this machine. \(source)",
      "This library will take about \(max(seconds, 60).asRoughTime), the newest first. "
        + "You can stop at any time, and search what is done.",
    ]
  }
}
