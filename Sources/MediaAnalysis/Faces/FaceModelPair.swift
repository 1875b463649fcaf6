import Basics
import Inference

protocol FaceDetector: Sendable {
  /// Looks at the picture at the size it has. Best score first, without overlaps.
  func detect(in picture: Bitmap, minimumScore: Float) throws -> [Detection]
}

protocol FaceEmbedder: Sendable {
  /// The face as `embed` wants it.
  func align(_ detection: Detection, in picture: any PixelSource) throws -> Bitmap
  func embed(_ aligned: [Bitmap]) throws -> [FaceVector]
}

/// A detector and an embedder, with every threshold that depends on them.
struct FaceModelPair: Sendable {
  /// Stored with each asset. Vectors of two names are never compared.
  let name: String
  let detectorFile: ModelFile
  let embedderFile: ModelFile
  let detection: DetectionThresholds
  let grouping: GroupingThresholds
  let makeDetector: @Sendable (_ onnx: [UInt8], Runtime) throws -> any FaceDetector
  let makeEmbedder: @Sendable (_ onnx: [UInt8], Runtime) throws -> any FaceEmbedder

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
      closeUpSide: 256, score: 0.7, hintScore: 0.45, signScore: 0.25, uprightScore: 0.915, turnedScore: 0.87),
    grouping: .sface,
    makeDetector: { try YuNet(onnx: $0, runtime: $1) },
    makeEmbedder: { try SFace(onnx: $0, runtime: $1) })
}

struct DetectionThresholds: Sendable {
  /// The long side for a second look at faces too large for the first.
  let closeUpSide: Int
  let score: Float
  /// A score that is no face yet, but worth a closer look.
  let hintScore: Float
  /// A face that is turned may score as little as this.
  let signScore: Float
  /// A face that is turned stays below this.
  let uprightScore: Float
  /// What a face must reach at another angle to count as turned.
  let turnedScore: Float
}
