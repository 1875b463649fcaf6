import Library
import Platform

extension Flag {
  static let progress = Flag(
    name: "--progress", help: "While a video is decoded, print the fraction done on a line at a time")
}

extension Command {
  /// A scan runs this command on a file that was being decoded when the previous scan was killed.
  static let decode = Command(
    name: "decode", arguments: "FILE", summary: "Check that one file can be decoded", flags: [.progress],
    skipsRecovery: true
  ) { context in
    try await WorkerPool.files.run {
      var nextLine = ContinuousClock.now
      try PhotoLibrary.decode(context.arguments[0]) { fraction in
        guard context.invocation.has(.progress), .now >= nextLine else { return }
        nextLine = .now + .milliseconds(100)
        Console.output.write("\(fraction.rounded(places: 4))\n")
      }
    }
    return .done("Decoded \(context.words[0])")
  }
}
