import Basics

/// How much one place in a scene usually changes, in grey levels.
struct Habit {
  /// What goes on within this many seconds to either side is usual at present.
  private static let shortReach = 5
  /// A change this many seconds away is close by, and yet not part of the same brief event.
  private static let otherOccasions = 2...9
  /// Traffic comes by at least this often, and for no more than this many seconds at a time.
  private static let leastPassings = 4
  private static let longestPassing = 5
  /// A place must be in view for this share of the seconds, or its movement may be that of a subject who was followed.
  private static let leastShareInView = 0.6

  /// The change that is nothing special there at present.
  var usual: Float = 0
  /// The change that goes on there all the time, or comes again and again.
  var throughout: Float = 0
}

extension Habit {
  /// - Parameter changes: The place's change in each of a run of seconds, or nil where it was out of view.
  /// - Parameter present: The index of the second to judge.
  init(changes: [Float?], at present: Int) {
    let around = changes[max(0, present - Self.shortReach)...].prefix(2 * Self.shortReach + 1)
    let near = around.compactMap { $0 }.sorted()
    let seen = changes.compactMap { $0 }
    let isMostlyInView = Double(seen.count) >= Self.leastShareInView * Double(changes.count)
    let sides = [-1, 1].compactMap { side in
      Self.otherOccasions.compactMap { changes[safe: present + side * $0] ?? nil }.max()
    }
    let recurring = isMostlyInView ? Self.recurringChange(in: seen, nearby: sides.min() ?? .infinity) : 0
    let lasting = near.count < min(4, changes.count) ? 0 : near.quantile(0.2)
    self.init(usual: max(near.quantile(0.5), recurring), throughout: max(lasting, recurring))
  }

  /// Returns the change that a place reaches in most stretches of a few seconds, as water, gusts and traffic do.
  /// - Parameter nearby: The change that the place has reached on other occasions both shortly before and after.
  private static func recurringChange(in changes: [Float], nearby: Float) -> Float {
    // In a short video the stretches are shorter, since a single event would otherwise be in most of them.
    let reach = changes.count / 15
    let stretches = changes.indices.map {
      changes[max(0, $0 - reach)...min($0 + reach, changes.count - 1)].max() ?? 0
    }.sorted()
    let typical = stretches.quantile(0.5)
    let striking = stretches.quantile(0.9)
    let passings = changes.split { $0 < max(striking / 5, RarityMeter.grain) }
    let isTraffic =
      typical > RarityMeter.grain && passings.count >= leastPassings
      && passings.allSatisfy { $0.count <= longestPassing }
    // Things that pass one by one differ among themselves, as a white van does from a grey car, so the more striking of
    // them are usual too.
    if isTraffic { return min(striking, 2 * passings.compactMap { $0.max() }.sorted().quantile(0.5)) }
    // Over a long time the camera's path drifts, and a quiet place may be mixed up with the water beside it. So steady
    // movement must also have been there shortly before and after.
    return min(typical, 4 * nearby)
  }
}

extension [Float] {
  /// Returns the value at this fraction of a sorted list, or 0 if it is empty.
  fileprivate func quantile(_ fraction: Double) -> Float { self[safe: Int(Double(count - 1) * fraction)] ?? 0 }
}
