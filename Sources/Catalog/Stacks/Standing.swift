import Model

/// The rank that the user's stars and pick give a photo. A favourite without stars ranks between four and five stars.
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
