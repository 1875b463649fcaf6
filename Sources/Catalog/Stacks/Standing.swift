import Model

/// Where the user's stars and marks put a photo. A favourite without stars lies between four and five.
struct Standing: Hashable, Comparable, Sendable {
  let level: Int

  init(rating: Int?, pick: Pick?) {
    switch pick {
    case .discarded: level = -1
    case .favourite: level = 2 * (rating ?? 4) + 1
    case nil: level = 2 * (rating ?? 0)
    }
  }

  var isDiscarded: Bool { level < 0 }

  static func < (left: Standing, right: Standing) -> Bool { left.level < right.level }
}
