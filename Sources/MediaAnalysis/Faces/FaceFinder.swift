import Basics
import Foundation
import Inference
import Media
import Platform
import Synchronization

/// A face ready to be stored.
package struct FoundFace: Codable, Sendable {
  /// One person, as they were followed through several stays.
  package struct Track: Codable, Hashable, Sendable {
    package let number: Int
    /// Whether it probably shows no face.
    package let isDoubtful: Bool
  }

  package var box: Box
  package var confidence: Float
  package var quality: Float
  package var vector: FaceVector
  /// The face's picture, as a JPEG.
  package var crop: [UInt8]
  package var appearance: FaceGroupAnalyzer.Appearance?
  /// For a stay in a video, the track that it is part of.
  package var track: Track?
  /// For a stay in a video, where the face is in each frame that was looked at.
  package var path: [HighlightReason.Sighting]?

  package init(box: Box, confidence: Float, quality: Float, vector: FaceVector, crop: [UInt8]) {
    self.box = box
    self.confidence = confidence
    self.quality = quality
    self.vector = vector
    self.crop = crop
  }
}

extension FoundFace {
  /// Returns this stay with its box taken from the frame at this time, or nil if it has no such frame.
  package func seen(at time: Double) -> FoundFace? {
    guard let appearance, let sighting = path?.first(where: { abs($0.time - time) < 0.05 }) else { return nil }
    var face = self
    face.box = sighting.box
    face.appearance = .init(start: appearance.start, end: appearance.end, best: sighting.time)
    return face
  }
}

/// Detects, aligns and embeds faces. Every call blocks, and the models are compiled when they are first needed.
final class FaceFinder: Sendable {
  /// Raise this when the search finds more faces in a photo, so that stored photos are searched again.
  static let searchVersion = 2
  /// A second look takes in this many times the face, which leaves the face 28 pixels.
  private static let extentOfSecondLook = 3.4
  private static let cropSide = 256
  /// How many times larger than its face a crop is.
  private static let cropExtent = 1.45
  /// The crop of a head that leans further than this is rotated upright.
  private static let leanToUndo = 35 * Double.pi / 180

  let models = FaceModelPair.standard
  private let configuration: AnalyzerConfiguration
  private let loadedDetector = Mutex<(any FaceDetector)?>(nil)
  private let loadedEmbedder = Mutex<(any FaceEmbedder)?>(nil)

  init(configuration: AnalyzerConfiguration) { self.configuration = configuration }

  var detector: any FaceDetector {
    get throws { try loadedDetector.withLock { try load(&$0, models.detectorFile, models.makeDetector) } }
  }

  var embedder: any FaceEmbedder {
    get throws { try loadedEmbedder.withLock { try load(&$0, models.embedderFile, models.makeEmbedder) } }
  }

  private var sheet: ContactSheet {
    get throws { ContactSheet(detector: try detector) }
  }

  /// Loads both models. Throws if faces cannot be analyzed.
  func loadModels() throws { _ = try (detector, embedder) }

  /// Frees the compiled models, which are most of a scan's memory. They load again when they are needed.
  func unloadModels() {
    loadedDetector.withLock { $0 = nil }
    loadedEmbedder.withLock { $0 = nil }
  }

  private func load<Model: Sendable>(
    _ slot: inout Model?, _ file: ModelFile, _ make: ([UInt8], Runtime, NetworkCache?) -> Model
  )
    throws -> Model
  {
    if let slot { return slot }
    do {
      let runtime = try Runtime.load(environment: configuration.environment)
      let bytes = try file.read(from: configuration.models)
      let cache = configuration.compiledModels.map {
        NetworkCache(
          path: $0 / "\(file.name).compiled", checksum: file.checksum, runtime: runtime,
          environment: configuration.environment)
      }
      let model = FaceModelCache.model(of: file) { make(bytes, runtime, cache) }
      slot = model
      return model
    } catch {
      throw MediaIntelligenceError.faceGroupProcessing(reason: "\(error)")
    }
  }

  func faces(in photo: DecodedPhoto, cancellation: Cancellation) throws -> [FoundFace] {
    let thresholds = models.detection
    let searched = photo.working
    try cancellation.check()
    let signs = try detect(in: searched, minimumScore: thresholds.signScore)
    let hints = signs.filter { (thresholds.hintScore..<thresholds.score).contains($0.score) }
    let upright = try signs.filter { $0.score >= thresholds.score } + confirm(hints, in: searched)
    let turns = TurnSearch(picture: searched, detector: try detector, thresholds: thresholds)
    let (faces, orientation) = try turns.run(upright: upright, signs: signs)
    try cancellation.check()
    let visible = faces.filter { $0.box.intersection(.whole).area > 0 }
    let found = try SmallFaceSearch(photo: photo, turns: turns)
      .run(faces: visible, signs: signs, orientation: orientation)
    try cancellation.check()
    return try describe(found.faces, in: found.source, overview: searched, unrecognizable: found.unrecognizable).sorted(
      on: \.box.x)
  }

  /// Detects faces, and looks again at a smaller scale if a face may have been too large for the first look.
  func detect(in picture: Bitmap, minimumScore: Float, alwaysLooksTwice: Bool = true) throws -> [Detection] {
    let thresholds = models.detection
    let found = try detector.detect(in: picture, minimumScore: minimumScore)
    let sure = found.filter { $0.score >= thresholds.score }
    func isLarge(_ face: Detection) -> Bool {
      face.box.height * Double(picture.height) > Double(thresholds.closeUpSide)
    }
    let hasLargeHint = found.contains { isLarge($0) && $0.score >= thresholds.hintScore }
    guard (sure.isEmpty && alwaysLooksTwice) || hasLargeHint else { return found }

    // The margin gives a face that fills the frame the surroundings that the detector expects.
    let small = picture.limited(toLongSide: thresholds.closeUpSide * 3 / 4)
    let margin = thresholds.closeUpSide / 8
    let canvas = PixelSize(width: small.width + 2 * margin, height: small.height + 2 * margin)
    let part = Box(
      midX: 0.5, midY: 0.5, width: Double(canvas.width) / Double(small.width),
      height: Double(canvas.height) / Double(small.height))
    let closeUps = try sheet.detect(in: [small.placed(on: canvas, x: margin, y: margin)], minimumScore: 0.8)[0]
      .map { $0.mapped(from: part) }
    return (found + closeUps.filter { max($0.box.width, $0.box.height) > 0.25 }).withoutOverlaps()
  }

  /// Looks again at large faces whose score fell short. The detector is surer of a profile at a smaller size.
  private func confirm(_ hints: [Detection], in picture: Bitmap) throws -> [Detection] {
    let doubtful = hints.filter { $0.box.height * Double(picture.height) >= 96 }
    return try doubtful.prefix(4).compactMap { hint in
      let part = Self.square(around: hint.box, times: 2.5, in: picture.size)
      return try sheet.detect(in: [picture.resampled(part, to: PixelSize(side: 160))], minimumScore: 0.75)[0]
        .map { $0.mapped(from: part) }.first { $0.box.overlap(hint.box) > 0.4 }
    }
  }

  /// Looks at a detection again, small and mirrored, and returns its mean score. A face scores about as high as before,
  /// and a thing that only happens to look like one scores much lower.
  func secondOpinion(of face: Detection, in picture: Bitmap) throws -> Double {
    let thresholds = models.detection
    let small = try Surroundings(of: face.box, in: picture, times: Self.extentOfSecondLook, viewSide: 96).view(
      undoing: 0)
    let middle = Box(midX: 0.5, midY: 0.5, width: 1 / Self.extentOfSecondLook, height: 1 / Self.extentOfSecondLook)
    let found = try sheet.detect(
      in: [small, Orientation.mirrored.apply(to: small)], minimumScore: thresholds.signScore)
    let scores = found.map {
      $0.first { $0.box.overlap(middle) > 0.3 }?.score ?? 0
    }
    return Double(scores[0] + scores[1]) / 2
  }

  /// Computes the vector, quality and crop of each detection.
  /// - Parameter overview: A smaller copy of the picture, from which a large face is faster to cut.
  /// - Parameter unrecognizable: The indices of the detections that get no vector.
  func describe(
    _ detections: [Detection], in picture: any PixelSource, overview: Bitmap? = nil, unrecognizable: Set<Int> = []
  ) throws -> [FoundFace] {
    guard !detections.isEmpty else { return [] }
    let embedder = try embedder
    let sources = detections.map { face -> any PixelSource in
      guard let overview, face.side(in: overview.size) * Self.cropExtent >= Double(Self.cropSide) else {
        return picture
      }
      return overview
    }
    let aligned = try zip(detections, sources).map(embedder.align)
    // The embedder gives left and right profiles different vectors. Averaging with the mirror image makes them match.
    let views: [[Bitmap]] = aligned.enumerated().map { index, view in
      if unrecognizable.contains(index) { return [] }
      let isSideways = FaceQuality.isSideways(detections[index], in: picture.size)
      return isSideways ? [view, Orientation.mirrored.apply(to: view)] : [view]
    }
    var vectors = try embedder.embed(views.flatMap { $0 })[...]
    return try detections.enumerated().map { index, detection in
      let vector = FaceVector(mean: Array(vectors.prefix(views[index].count)))
      vectors.removeFirst(views[index].count)
      return FoundFace(
        box: detection.box.intersection(.whole), confidence: detection.score,
        quality: FaceQuality.of(detection, in: picture.size, aligned: aligned[index]), vector: vector,
        crop: try Self.crop(detection, from: sources[index]).jpeg())
    }
  }

  /// Cuts out a square that includes the hair and the chin, which people recognize each other by.
  private static func crop(_ face: Detection, from picture: any PixelSource) throws -> Bitmap {
    let part = square(around: face.box, times: cropExtent, in: picture.size)
    let side = Int(part.width * Double(picture.size.width)).clamped(to: 2...cropSide)
    guard abs(remainder(face.turn, 2 * .pi)) > leanToUndo else {
      return try picture.part(part, at: PixelSize(side: side))
    }
    return try Surroundings(of: face.box, in: picture, times: cropExtent, viewSide: side).view(undoing: face.turn)
  }

  /// Returns a square that is centred a little above the face, and moved or shrunk to lie inside the picture.
  private static func square(around box: Box, times factor: Double, in size: PixelSize) -> Box {
    let width = Double(size.width)
    let height = Double(size.height)
    let side = max(1, min(factor * max(box.width * width, box.height * height), width, height))
    var square = Box(midX: box.midX, midY: box.midY - 0.04 * side / height, width: side / width, height: side / height)
    square.x = square.x.clamped(to: 0...max(0, 1 - square.width))
    square.y = square.y.clamped(to: 0...max(0, 1 - square.height))
    return square
  }
}
