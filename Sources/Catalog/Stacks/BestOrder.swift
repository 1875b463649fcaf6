import Basics
import Foundation
import Metadata
import Model

/// An item with everything that decides its position in a best-first order.
struct Contender: Sendable {
  let id: ItemID
  let standing: Standing
  /// The measured quality. It is nil for a video, and for a photo that was not analyzed.
  let quality: PictureQuality?
  let size: PixelSize
  /// When the item was taken, in seconds. It is nil unless the time is known to the second.
  let time: Int?
  let stack: ItemID?
  let rankInStack: Int
  /// How well the item shows the people who were searched for, from 0 to 1. It is 1 if nobody was searched for.
  var faces = 1.0
}

/// Orders items by the user's stars and picks, and then by measured quality. Each further shot from the same occasion
/// or day counts for less, so that the top of the list is varied.
enum BestOrder {
  private static let scoreWithoutQuality = 0.2
  /// An occasion ends after a longer pause than this, or once it is longer than `longestOccasion`. Both are in seconds.
  private static let pause = 120
  private static let longestOccasion = 600
  /// A score is multiplied by this for each better shot from the same occasion.
  private static let repeatOfOccasion = 0.3
  /// A score's divisor grows by this for each better shot from the same day.
  private static let repeatOfDay = 0.1
  /// A picture with fewer pixels is too small for a screen.
  private static let enoughPixels = 1_000_000.0
  /// The share of a score that does not depend on the faces that were searched for, and the share that does.
  private static let baseWeight = 0.2
  private static let weightOfFaces = 0.8

  static func sorted(_ contenders: [Contender]) -> [ItemID] {
    let occasions = occasions(of: contenders)
    let leaders = Dictionary(contenders.map { ($0.stack ?? $0.id, $0.rankInStack) }, uniquingKeysWith: min)
    // Among photos of equal standing, the best of every stack comes before the other members of any stack.
    let measured = contenders.enumerated().map { index, one in
      (
        standing: one.standing, leads: leaders[one.stack ?? one.id] == one.rankInStack ? 1 : 0, score: score(of: one),
        index: index
      )
    }
    var shotsOfOccasion: [Int: Double] = [:]
    var shotsOfDay: [Int: Double] = [:]
    var weighed = measured.sorted(by: >)
    for position in weighed.indices {
      let index = weighed[position].index
      guard let occasion = occasions[index], let day = contenders[index].time.map({ $0 / Seconds.perDay }) else {
        continue
      }
      weighed[position].score *=
        pow(repeatOfOccasion, shotsOfOccasion[occasion] ?? 0) / (1 + repeatOfDay * (shotsOfDay[day] ?? 0))
      shotsOfOccasion[occasion, default: 0] += 1
      shotsOfDay[day, default: 0] += 1
    }
    return weighed.sorted(by: >).map { contenders[$0.index].id }
  }

  private static func score(of contender: Contender) -> Double {
    let size = min(1, Double(contender.size.pixelCount) / enoughPixels).squareRoot().squareRoot()
    return (contender.quality?.score ?? scoreWithoutQuality) * size * (baseWeight + weightOfFaces * contender.faces)
  }

  /// Returns the time at which each contender's occasion began, or nil for a contender without a time.
  private static func occasions(of contenders: [Contender]) -> [Int?] {
    var occasions = [Int?](repeating: nil, count: contenders.count)
    var current: ClosedRange<Int>?
    let timed = contenders.enumerated().compactMap { index, contender in contender.time.map { ($0, index) } }
    for (time, index) in timed.sorted(by: <) {
      if let occasion = current, time - occasion.upperBound <= pause, time - occasion.lowerBound <= longestOccasion {
        current = occasion.lowerBound...time
      } else {
        current = time...time
      }
      occasions[index] = current?.lowerBound
    }
    return occasions
  }
}
