import Basics

/// What is stored, where, and how large it is.
package struct StorageReport: Equatable, Sendable {
  package struct Part: Equatable, Sendable {
    package var title: String
    package var contents: String
    package var path: BytePath
    package var bytes: Int
    /// For the store of an analysis, how many items it has still to do.
    package var remaining = 0

    package init(_ title: String, contents: String, path: BytePath, bytes: Int) {
      self.title = title
      self.contents = contents
      self.path = path
      self.bytes = bytes
    }
  }

  package var parts: [Part]
  package var folders: [Folder]
  package var summary: Summary
  /// The offer to turn on search by description, or nil if that is on.
  package var sceneOffer: SceneOffer?
  /// Whether the words in pictures are read.
  package var isTextOn = false
  package var imports = ArrivalReport()

  package init(parts: [Part], folders: [Folder], summary: Summary, sceneOffer: SceneOffer?) {
    self.sceneOffer = sceneOffer
    self.parts = parts
    self.folders = folders
    self.summary = summary
  }
}

/// A folder of the library.
package struct Folder: Equatable, Sendable {
  package var path: BytePath
  package var files: Int
  package var isOffline: Bool

  package init(path: BytePath, files: Int, isOffline: Bool) {
    self.path = path
    self.files = files
    self.isOffline = isOffline
  }
}

/// What the user is told before a wipe, both in the browser and on the command line.
package enum WipeNotice {
  package static let browsingRebuilds =
    "If you browse your photos again, the catalog with their dates, positions and words comes back, and so do thumbnails."
}

/// What the user is told before the first analysis, both in the browser and on the command line.
package enum Agreement {
  package static func paragraphs(dataDirectory: BytePath) -> [(title: String, text: String)] {
    [
      ("Why", "Likeness analyzes the faces in your photos and videos to group them by person."),
      (
        "Private",
        "Nothing leaves this machine, and no photo is ever changed. If the two face models (11 MB) are missing, "
          + "they are fetched once from huggingface.co."
      ),
      (
        "Kept",
        "In \(dataDirectory): a crop and a numeric description of each face, thumbnails, your files' dates, positions "
          + "and words, and, apart from those, the names you give."
      ),
      ("A guess", "A group is a guess, not a verified identity. It can be wrong."),
      ("Wiping", "The Data screen (7, then w) or “likeness wipe” removes the analysis at any time."),
    ]
  }
}
