/// An estimate of when the small child in some faces was born, from the dates of the photos and from how old the child
/// looks.
///
/// Times are in years, as `LocalTime.inYears` gives them.
struct BirthGuess {
  /// A gap between two estimates of up to the lower bound may be one child. From the upper bound on, they are surely
  /// two.
  private static let conflictingGap = 3.5...6.5

  private var count = 0.0
  private var birthSum = 0.0
  private var dateSum = 0.0

  init() {}

  /// The estimate stays empty if the face has no date, or is not that of a small child.
  init(_ face: FaceTable.Entry) {
    guard let taken = face.taken, let age = face.apparentAge else { return }
    count = 1
    birthSum = Double(taken - age)
    dateSum = Double(taken)
  }

  var year: Double? { count > 0 ? birthSum / count : nil }

  mutating func add(_ other: BirthGuess) {
    count += other.count
    birthSum += other.birthSum
    dateSum += other.dateSum
  }

  /// Returns a value from 0 if the two may be one child to 1 if they cannot be.
  func conflict(with other: BirthGuess) -> Float {
    guard let year, let otherYear = other.year else { return 0 }
    // Prints that were scanned on one day show every age under one date, so the dates of the photos must differ too.
    let gap = min(abs(year - otherYear), abs(dateSum / count - other.dateSum / other.count))
    return Float(ramp(gap, Self.conflictingGap.lowerBound, Self.conflictingGap.upperBound))
  }
}
