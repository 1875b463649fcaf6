import Basics

extension [UInt8] {
  /// Copies with a few bytes changed, dropped, repeated or cut off, mostly near the start, where headers are.
  package func mutations(_ number: Int, seed: Int = 1) -> [[UInt8]] {
    var random = SeededRandom(seed: seed)
    let telling: [UInt8] = [0, 1, 0x7F, 0x80, 0xFF] + "\"[]()<>=-.9\n\u{1B}".utf8
    return (0..<number).map { _ in
      var bytes = self
      for _ in 0...Int.random(in: 0...3, using: &random) where !bytes.isEmpty {
        let place = Int.random(in: 0..<Swift.min(bytes.count, Bool.random(using: &random) ? 600 : .max), using: &random)
        let run = place..<Swift.min(place + Int.random(in: 1...8, using: &random), bytes.count)
        switch Int.random(in: 0..<10, using: &random) {
        case 0: bytes.removeLast(bytes.count - place)
        case 1: bytes.removeSubrange(run)
        case 2: bytes.insert(contentsOf: bytes[run], at: place)
        case 3, 4:
          bytes.replaceSubrange(run, with: repeatElement(telling.randomElement(using: &random) ?? 0, count: run.count))
        case 5, 6: bytes[place] = telling.randomElement(using: &random) ?? 0
        default: bytes[place] = .random(in: 0...255, using: &random)
        }
      }
      return bytes
    }
  }
}
