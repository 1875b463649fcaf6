import Basics
import Foundation
import Library
import MediaAnalysis
import Platform
import TestSupport

enum Scanning {
  struct Forecasts: Encodable {
    let seconds: Double
    /// Each is the seconds since the start, and the seconds that were then said to be left.
    let estimates: [[Double]]
  }

  static func forecasts(of folder: BytePath) async throws -> Forecasts {
    let sandbox = try Sandbox()
    let library = sandbox.library()
    try await library.addFolders([folder])
    try await library.agree()
    let estimates = Recorder<[Double]>()
    let start = ContinuousClock.now
    try await library.scan { progress in
      if let left = progress.secondsLeft { estimates.add([(.now - start) / .seconds(1), left]) }
    }
    return withExtendedLifetime(sandbox) { Forecasts(seconds: (.now - start) / .seconds(1), estimates: estimates.all) }
  }

  /// A scan without faces, whose time varies little enough for that of the fingerprints to show.
  static func scanWithoutModels(_ folder: BytePath, takingFingerprints: Bool) async throws {
    let sandbox = try Sandbox()
    var options = sandbox.libraryOptions
    options.takesFingerprints = takingFingerprints
    let library = PhotoLibrary(options: options)
    try await library.addFolders([folder])
    try await library.agree()
    try await library.scan(usingModels: false)
    withExtendedLifetime(sandbox) {}
  }

  static func rewriteModels(into folder: BytePath) throws {
    let rewrites = [
      "face_detection_yunet_2023mar_int8bq.onnx": YuNetHeads.joined,
      "face_recognition_sface_2021dec_int8bq.onnx": SFaceIntegers.model,
    ]
    for (name, rewrite) in rewrites { try (folder / name).write(rewrite((Checkout.models / name).contents())) }
  }
}
