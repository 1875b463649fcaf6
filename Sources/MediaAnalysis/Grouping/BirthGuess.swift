/// When the small child in some faces was born, going by the dates of the photos and by how old they look.
///
/// Times are in years, as `LocalTime.inYears` gives them.
struct BirthGuess {
  /// The gap in years over which two children go from possibly one to surely two.
  private static let conflictingGap = 3.5...6.5

  private var count = 0.0
  private var birthSum = 0.0
  private var dateSum = 0.0

  init() {}

  /// It stays empty for a face without a date, or one that is not a small child's.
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

  /// From 0 where the two may be one child to 1 where they cannot.
  func conflict(with other: BirthGuess) -> Float {
    guard let year, let otherYear = other.year else { return 0 }
    // Prints that were scanned on one day have one date at every age, so the dates must lie apart too.
    let gap = min(abs(year - otherYear), abs(dateSum / count - other.dateSum / other.count))
    return Float(ramp(gap, Self.conflictingGap.lowerBound, Self.conflictingGap.upperBound))
  }
}
