import Basics

/// Photos and videos to hand over, in a folder or a zip file.
package struct PhotoExport: Equatable, Sendable {
  package enum Form: Hashable, Sendable {
    package static let sides = 16...65000

    case original
    /// Upright and in sRGB, and no larger than this many pixels on its long side. A video keeps its size.
    case jpeg(longSide: Int?)

    /// Unless the user says otherwise, an original goes as it is, and a converted copy holds no position.
    package func keepsLocation(wanted: Bool?) -> Bool { wanted ?? (self == .original) }
  }

  package var source: ItemSet
  /// Takes only the first so many.
  package var limit = Int.max
  /// Set where the user's query asks for them.
  package var takesDiscarded = false
  package var form = Form.original
  /// Nil unless the user has said.
  package var wantsLocation: Bool?
  package var target: BytePath

  package init(_ source: ItemSet, to target: BytePath) {
    self.source = source
    self.target = target
  }

  package var keepsLocation: Bool { form.keepsLocation(wanted: wantsLocation) }
  package var isZip: Bool { target.fileExtension == "zip" }
}

package struct ExportOutcome: Sendable {
  /// Each file with its name in the folder or the zip.
  package var written: [(source: BytePath, name: BytePath)] = []
  package var failed: [FailedFile] = []
  /// What was done, as a sentence.
  package var summary = ""

  package init() {}
}
