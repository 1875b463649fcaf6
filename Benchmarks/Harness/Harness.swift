import Basics
import Foundation
import Platform
import TestSupport

/// The measurements that need the package's own types. Benchmarks/run calls it.
@main
enum Harness {
  static func main() async throws {
    Memory.tuneAllocator()
    let words = Environment.arguments
    let number = words[safe: 2].flatMap { Int($0.description) }
    switch (words.first?.description, words[safe: 1], number) {
    case ("vectors", let stem?, nil): try await Accuracy.vectors(stem)
    case ("look-alikes", let stem?, nil): try await LookAlikes.measure(stem)
    case ("store-faces", let home?, let count?): try await Scale.storeFaces(count, at: home)
    case ("make-library", let home?, let count?): try await Scale.makeLibrary(count, at: home)
    case ("family", let home?, let count?): try show(await Family.times(withFaces: count, at: home))
    case ("group", let home?, _): try show(await Scale.group(at: home, exactSearchLimit: number))
    case ("forecast", let folder?, nil): try show(await Scanning.forecasts(of: folder))
    case ("plain-scan", let folder?, let switched?):
      try await Scanning.scanWithoutModels(folder, takingFingerprints: switched == 1)
    case ("scene-models", nil, nil): print(try await RealSceneModel.folder())
    case ("embed", let lines?, nil): try show(await Descriptions.vectors(of: lines))
    case ("search", let home?, nil) where words.count == 3: try show(await Descriptions.answers(at: home, to: words[2]))
    case ("rewrite-models", let folder?, nil): try Scanning.rewriteModels(into: folder)
    case ("borders", nil, nil): try show(Borders.score())
    case ("scaling", nil, nil): try show(Pixels.scaling())
    case ("tone-mapping", let frames?, nil): try show(Pixels.toneMapping(of: frames))
    default:
      Console.errors.write(
        """
        usage: likeness-bench vectors STEM | look-alikes STEM | forecast FOLDER | rewrite-models FOLDER
               likeness-bench store-faces HOME N | make-library HOME N | family HOME N | group HOME [PAIRS]
               likeness-bench scene-models | embed LINES | search HOME LINES | plain-scan FOLDER 0|1
               likeness-bench borders | scaling | tone-mapping FRAMES

        """
      )
      exit(2)
    }
  }

  private static func show(_ value: some Encodable) throws {
    Console.output.write(Array(try JSONEncoder().encode(value)))
  }
}
