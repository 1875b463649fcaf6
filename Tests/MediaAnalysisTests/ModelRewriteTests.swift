import AnalysisTestSupport
import Basics
import Foundation
import Inference
import Media
import MediaAnalysis
import Platform
import Testing

struct ModelRewriteTests {
  let runtime: Runtime

  init() throws { runtime = try Runtime.load(environment: Environment(Sandbox().variables)) }

  @Test func theJoinedHeadsSayWhatThePublishedOnesDo() throws {
    let onnx = try (Checkout.models / "face_detection_yunet_2023mar_int8bq.onnx").contents()
    let input = Network.Input(name: "input", side: nil, isBatched: false, wantsBGR: true)
    let published = Network(onnx: onnx, input: input, runtime: runtime)
    let joined = Network(onnx: try YuNetHeads.joined(in: onnx), input: input, runtime: runtime)
    let picture = try Photo(path: Checkout.samples / "portraits/hopper.jpg").decode(longSide: .max)
      .resampled(to: PixelSize(width: 288, height: 352))

    var bestScore: Float = 0
    for stride in YuNetHeads.strides {
      let theirs = try published.run([picture]) { outputs in
        try ["cls", "obj", "bbox", "kps"].map { try outputs["\($0)_\(stride)"].map(Double.init) }
      }
      try joined.run([picture]) { outputs in
        let heads = YuNetHeads(try outputs[YuNetHeads.name(ofStride: stride)])
        #expect(heads.cellCount == theirs[0].count)
        let errors = (0..<heads.cellCount).flatMap { cell in
          let size = heads.size(at: cell)
          let points = [heads.centre(at: cell), SIMD2(log(size.x), log(size.y))] + heads.landmarks(at: cell)
          let ours = [pow(Double(heads.score(at: cell)), 2)] + points.flatMap { [$0.x, $0.y] }
          let expected = [theirs[0][cell] * theirs[1][cell]] + theirs[2][(cell * 4)...].prefix(4)
          bestScore = max(bestScore, heads.score(at: cell))
          return zip(ours, expected + theirs[3][(cell * 10)...].prefix(10)).map { abs($0 - $1) }
        }
        // Where the processor has bf16, the runtime rounds each layer to that.
        #expect(errors.reduce(0, +) / Double(errors.count) < 0.02)
      }
    }
    #expect(bestScore > 0.9)
  }

  @Test func integersGiveNearlyThePublishedVectors() async throws {
    let onnx = try (Checkout.models / "face_recognition_sface_2021dec_int8bq.onnx").contents()
    let input = Network.Input(name: "data", side: 112, isBatched: true, wantsBGR: false)
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    let files = Sandbox.threePeople.map { MediaFile(id: $0, path: (Checkout.samples / $0).bytes) }
    try await analyzer.insertOrUpdatePhotos(files) { _ in }
    let faces = try await analyzer.allFaces.all().map {
      try Photo(path: Checkout.samples / $0.assetID.rawValue).decode($0.box, to: PixelSize(side: 112))
    }
    let vectors = try [onnx, SFaceIntegers.model(from: onnx)].map { model in
      try Network(onnx: model, input: input, runtime: runtime).run(faces) { Array(try $0["fc1"]).chunks(of: 128) }
    }
    func dot(_ one: [Float], _ other: [Float]) -> Float { zip(one, other).map(*).reduce(0, +) }
    #expect(
      zip(vectors[0], vectors[1]).hasOnly { $0 != $1 && dot($0, $1) > 0.99 * (dot($0, $0) * dot($1, $1)).squareRoot() })
  }
}
