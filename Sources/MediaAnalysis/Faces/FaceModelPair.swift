import Basics
import Inference

/// A model that finds faces in a picture.
protocol FaceDetector: Sendable {
  /// Searches the picture without scaling it. Returns the faces without overlaps, the best first.
  func detect(in picture: Bitmap, minimumScore: Float) throws -> [Detection]
}

/// A model that turns a face into a vector.
protocol FaceEmbedder: Sendable {
  /// Cuts out a face in the form that `embed` needs.
  func align(_ detection: Detection, in picture: any PixelSource) throws -> Bitmap
  func embed(_ aligned: [Bitmap]) throws -> [FaceVector]
}

/// A detector and an embedder, with every threshold that depends on them.
struct FaceModelPair: Sendable {
  /// The name that is stored with each asset. Vectors from models with different names are never compared.
  let name: String
  let detectorFile: ModelFile
  let embedderFile: ModelFile
  let detection: DetectionThresholds
  let grouping: GroupingThresholds
  let makeDetector: @Sendable (_ onnx: [UInt8], Runtime, NetworkCache?) -> any FaceDetector
  let makeEmbedder: @Sendable (_ onnx: [UInt8], Runtime, NetworkCache?) -> any FaceEmbedder

  var files: [ModelFile] { [detectorFile, embedderFile] }

  static let standard = FaceModelPair(
    name: "yunet-2023mar+sface-2021dec",
    detectorFile: ModelFile(
      repository: "opencv/face_detection_yunet", name: "face_detection_yunet_2023mar_int8bq.onnx", size: 122_489,
      checksum: "49f000ec501fef24739071fc7e68267d32209045b6822c0c72dce1da25726f10"),
    embedderFile: ModelFile(
      repository: "opencv/face_recognition_sface", name: "face_recognition_sface_2021dec_int8bq.onnx", size: 10_667_852,
      checksum: "fb143eea07838aa532d1c95df5f69899974ea0140e1fba05e94204be13ed74ee"),
    detection: DetectionThresholds(
      closeUpSide: 256, score: 0.7, sureScore: 0.88, secondScore: 0.55, hintScore: 0.45, signScore: 0.25,
      uprightScore: 0.915,
      turnedScore: 0.87),
    grouping: .sface,
    makeDetector: YuNet.init,
    makeEmbedder: SFace.init)
}

/// The scores and sizes that decide what counts as a face. They belong to one detector.
struct DetectionThresholds: Sendable {
  /// The long side in pixels for a second look at faces that are too large for the first.
  let closeUpSide: Int
  let score: Float
  /// What reaches this score in a video is a face, without a second look.
  let sureScore: Float
  /// The mean score that anything else needs at a second look.
  let secondScore: Float
  /// The lowest score that is worth a closer look, although it is too low for a face.
  let hintScore: Float
  /// The lowest score that a rotated face may have.
  let signScore: Float
  /// A face that reaches this score is upright. Rotated faces stay below it.
  let uprightScore: Float
  /// The score that a face must reach at another angle to count as rotated.
  let turnedScore: Float
}
