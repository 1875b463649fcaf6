import Basics
import Foundation
import Platform

/// The measurements that need the package's own types. Benchmarks/run calls it.
@main
enum Harness {
  static func main() async throws {
    Memory.tuneAllocator()
    let words = Environment.arguments
    let number = words[safe: 2].flatMap { Int($0.description) }
    switch (words.first?.description, words[safe: 1], number) {
    case ("vectors", let stem?, nil): try await Accuracy.vectors(stem)
    case ("review", let folder?, nil): try await Accuracy.review(folder)
    case ("store-faces", let home?, let count?): try await Scale.storeFaces(count, at: home)
    case ("make-library", let home?, let count?): try await Scale.makeLibrary(count, at: home)
    case ("group", let home?, _):
      Console.output.write(Array(try JSONEncoder().encode(await Scale.group(at: home, exactSearchLimit: number))))
    case ("forecast", let folder?, nil):
      Console.output.write(Array(try JSONEncoder().encode(await Scanning.forecasts(of: folder))))
    case ("rewrite-models", let folder?, nil): try Scanning.rewriteModels(into: folder)
    default:
      Console.errors.write(
        """
        usage: likeness-bench vectors STEM | review FOLDER | forecast FOLDER | rewrite-models FOLDER
               likeness-bench store-faces HOME N | make-library HOME N | group HOME [PAIRS]

        """
      )
      exit(2)
    }
  }
}
