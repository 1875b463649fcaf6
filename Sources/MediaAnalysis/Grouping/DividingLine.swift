import Basics

/// Sorts the faces of two people who look alike, whatever clusters they are in.
///
/// Each face goes to the person with the nearer mean, or to the one of whom the user has confirmed a face that is very
/// like it. That moves the means, so it is repeated.
struct DividingLine {
  private static let rounds = 2
  /// A mean leans toward its own faces. So the faces are judged in this many parts, each against the means of the rest.
  private static let folds = 6
  private static let mostAnswers = 50
  /// A single face is a noisier guide than a mean, and counts for this much less.
  private static let penaltyOfSingleFace: Float = 0.1

  /// The faces that each of the two has so far.
  let sides: [[Int]]
  /// The faces that the two have tied for. Each stays with neither, unless it lies clearly on one side.
  let undecided: [Int]
  /// For each of the two, the faces that the user said are theirs and not the other's.
  let answered: [[Int]]
  let faces: FaceTable
  let thresholds: GroupingThresholds

  /// - Parameter mayMove: Returns whether a face may go over to a side.
  func sorted(births: [Double?], mayMove: (_ face: Int, _ side: Int) -> Bool) -> [[Int]] {
    var fixed: [[Int]] = [[], []]
    var loose: [Int] = []
    var chosen: [Int?] = []
    for side in sides.indices {
      for face in sides[side] {
        guard mayMove(face, 1 - side) else {
          fixed[side].append(face)
          continue
        }
        loose.append(face)
        chosen.append(side)
      }
    }
    for face in undecided where mayMove(face, 0) && mayMove(face, 1) {
      loose.append(face)
      chosen.append(nil)
    }
    let points = Centroids(of: loose.map { [$0] }, in: faces, thresholds: thresholds)
    let byAnswers = answered.map { answers in
      let examples = Centroids(
        of: answers.sorted().suffix(Self.mostAnswers).map { [$0] }, in: faces, thresholds: thresholds)
      return loose.indices.map { index in
        (0..<examples.count).reduce(0) {
          max($0, points.likeness(index, to: $1, in: examples) - Self.penaltyOfSingleFace)
        }
      }
    }
    func current(without left: (Int) -> Bool = { _ in false }) -> [[Int]] {
      sides.indices.map { side in
        fixed[side] + loose.indices.filter { chosen[$0] == side && !left($0) }.map { loose[$0] }
      }
    }
    for turn in 0..<Self.rounds * Self.folds {
      let fold = turn % Self.folds
      let means = Centroids(of: current { $0 % Self.folds == fold }, in: faces, thresholds: thresholds)
      for index in stride(from: fold, to: loose.count, by: Self.folds) {
        func affinity(_ side: Int) -> Float {
          max(points.likeness(index, to: side, in: means), byAnswers[side][index])
            - points.agePenalty(of: index, ifBorn: births[side])
        }
        let (lead, best) = (affinity(0) - affinity(1), max(affinity(0), affinity(1)))
        // Taking a side needs as much as joining a person does. Changing sides needs less, since staying is no safer.
        let isClear =
          chosen[index] == nil
          ? abs(lead) >= thresholds.tieMargin && best >= thresholds.attraction : best >= thresholds.suggestion
        if isClear { chosen[index] = lead > 0 ? 0 : 1 }
      }
    }
    return current()
  }
}
