import Basics
import Foundation
import Platform

/// The measurements that need the package's own types. Benchmarks/run calls it.
@main
enum Harness {
  static func main() async throws {
    let words = Environment.arguments
    switch (words.first?.description, words.count) {
    case ("vectors", 2): try await Accuracy.vectors(words[1])
    case ("review", 2): try await Accuracy.review(words[1])
    default:
      Console.errors.write("usage: likeness-bench vectors STEM | review FOLDER\n")
      exit(2)
    }
  }
}
