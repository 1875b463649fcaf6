import Basics
import Foundation

/// Compares the caller's groups of faces with the people whom the caller knows. Faces and groups go by their positions
/// in the caller's lists.
package final class FaceComparer {
  /// What one person looks like.
  package struct Portrait {
    fileprivate let faces: [Int]
    fileprivate let centre: Centroids
    /// Some single faces. A baby picture resembles the person's other baby pictures more than their mean.
    fileprivate let examples: Centroids
    /// The few examples that are least like the centre.
    fileprivate let outliers: [Int]
  }

  private static let mostExamples = 100
  private static let mostOutliers = 8
  private static let groupsPerOutlier = 12
  /// A face without a vector has a likeness of 0 to everyone, and stays under this.
  private static let leastLikeness: Float = 0.01
  /// The mean of all groups is damped as if there were this many more, since a few groups say little about the rest.
  private static let dampingOfCommonLook: Float = 50
  /// The odds are those of a library with this many groups, and are lower in proportion in a larger one.
  private static let usualGroupCount: Float = 1000
  private static let fewestGroups: Float = 200

  private let table: FaceTable
  private let thresholds: GroupingThresholds
  private let search: NeighbourSearch
  /// For each of the caller's faces, its position in the table, or nil if it has no vector there.
  private let positions: [Int?]
  private let groups: Centroids
  /// The mean of all groups. Blurred faces and profiles lie near it, and so resemble everyone a little.
  private let commonLook: [Float]

  init(
    _ vectors: FaceGroupAnalyzer.Vectors, faces: [FaceGroupAnalyzer.Face.ID], groups members: [[Int]],
    thresholds: GroupingThresholds,
    search: NeighbourSearch
  ) {
    let table = vectors.table
    let positions = faces.map { vectors.positions[$0.rawValue] }
    let groups = Centroids(of: members.map { $0.compactMap { positions[$0] } }, in: table, thresholds: thresholds)
    var sum = [Float](repeating: 0, count: FaceVector.length)
    for group in members.indices {
      let point = groups[group]
      for index in sum.indices { sum[index] += point[index] }
    }
    self.table = table
    self.thresholds = thresholds
    self.search = search
    self.positions = positions
    self.groups = groups
    commonLook = sum.map { $0 / (Float(members.count) + Self.dampingOfCommonLook) }
  }

  /// - Parameters:
  ///   - faces: All of the person's faces.
  ///   - latest: A few that the user has just accepted, which all serve as examples.
  ///   - checked: Those that the user has confirmed one by one, which are the next to do so.
  package func portrait(of faces: [Int], latest: [Int] = [], checked: [Int] = []) -> Portrait {
    let own = faces.compactMap { positions[$0] }
    let clear = own.filter { table.entries[$0].quality >= thresholds.weakQuality }
    let preferred = (latest + Self.spread(checked, count: Self.mostExamples / 3)).compactMap { positions[$0] }
      .filter { table.entries[$0].quality >= thresholds.weakQuality }
    let chosen =
      (preferred + Self.spread(clear.isEmpty ? own : clear, count: max(0, Self.mostExamples - preferred.count)))
      .unique
    let centre = Centroids(of: [own], in: table, thresholds: thresholds)
    let examples = Centroids(of: chosen.map { [$0] }, in: table, thresholds: thresholds)
    let outliers = chosen.indices.sorted { (example: Int) in dot(examples[example], centre[0]) }.prefix(
      Self.mostOutliers)
    return Portrait(faces: own, centre: centre, examples: examples, outliers: outliers.map { chosen[$0] })
  }

  private static func spread(_ faces: [Int], count: Int) -> [Int] {
    faces.count <= count ? faces : (0..<count).map { faces[$0 * faces.count / count] }
  }

  /// Returns for each portrait the groups that are worth a closer comparison: `limit` that lie near its centre, and
  /// some that lie near its outliers.
  package func groups(near portraits: [Portrait], limit: Int) throws -> [[Int]] {
    var near = [[Int]](repeating: [], count: portraits.count)
    func collect(_ probes: [(portrait: Int, faces: [Int])], limit: Int) throws {
      let points = Centroids(of: probes.map(\.faces), in: table, thresholds: thresholds)
      let found = try search.neighbours(
        from: Array(probes.indices), of: points, to: groups, limit: limit, floor: Self.leastLikeness)
      for neighbour in found { near[probes[Int(neighbour.from)].portrait].append(Int(neighbour.to)) }
    }
    try collect(portraits.enumerated().map { ($0, $1.faces) }, limit: limit.clamped(to: 1...max(1, groups.count)))
    try collect(
      portraits.enumerated().flatMap { number, portrait in portrait.outliers.map { (number, [$0]) } },
      limit: Self.groupsPerOutlier)
    return near.map(\.unique)
  }

  /// Returns the mean of a group's likeness to the person's centre and to their nearest example.
  package func likeness(of group: Int, to portrait: Portrait) -> Float {
    (dot(groups[group], portrait.centre[0]) + likeness(of: group, toNearestIn: portrait)) / 2
  }

  package func likeness(of group: Int, toNearestIn portrait: Portrait) -> Float {
    (0..<portrait.examples.count).reduce(0) { max($0, dot(groups[group], portrait.examples[$1])) }
  }

  package func likeness(of group: Int, toGroup other: Int) -> Float { dot(groups[group], groups[other]) }

  /// Returns the logarithm of the odds that two groups with this likeness are one person, by their looks alone.
  /// - Parameter refused: The group's likeness to the nearest face that the user has ruled out for the person.
  package func logOdds(of group: Int, being person: Int, likeness: Float, refused: Float = 0) -> Double {
    let odds = thresholds.suggesting
    let distinctive = likeness - odds.commonShare * dot(groups[group], commonLook)
    let nearerToRefused = max(0, refused - max(likeness, odds.evenAt))
    let crowding = log(max(Float(groups.count), Self.fewestGroups) / Self.usualGroupCount)
    let conflict = odds.birthConflict * groups.birthConflict(group, with: person)
    return Double(
      (distinctive - nearerToRefused / 2 - odds.evenAt) / odds.step + odds.childBonus * groups.youth(of: group)
        - crowding - conflict)
  }

  /// Returns the cosine of each face with the mean of a person's `members`. A face that is among those is left out of the
  /// mean, which would otherwise lean toward it.
  package func cosines(of faces: [Int], with members: [Int], areOwn: Bool) -> [Float?] {
    var sum = [Float](repeating: 0, count: FaceVector.length)
    for face in members.compactMap({ positions[$0] }) { table.addVector(of: face, times: 1, to: &sum) }
    let total = dot(sum, sum)
    var vector = sum
    return faces.map { face in
      guard let position = positions[face] else { return nil }
      for index in vector.indices { vector[index] = 0 }
      table.addVector(of: position, times: 1, to: &vector)
      let along = dot(vector, sum)
      let own = areOwn ? dot(vector, vector) : 0
      return (along - own) / max(total - (areOwn ? 2 * along - own : 0), 1e-3).squareRoot()
    }
  }

  /// Returns the cosine between two faces, or 0 if either has no vector.
  package func cosine(_ face: Int, _ other: Int) -> Float {
    guard let one = positions[face], let other = positions[other] else { return 0 }
    return table.similarity(one, other)
  }

  /// Returns how young a face looks, or nil if it is too poor to tell.
  package func look(of face: Int) -> ChildModel.Look? {
    guard let position = positions[face], table.entries[position].quality >= thresholds.weakQuality else { return nil }
    return ChildModel.Look(youth: table.entries[position].youth, age: table.entries[position].apparentAge)
  }
}
