import Basics
import Media
import Model

/// The copies and edits of one shot, and which of them is the best.
struct CopyFamily {
  /// A JPEG with less than this share of a copy's bytes, and at least this coarse, was compressed harder.
  private static let leastShareOfBytes = 0.6
  private static let coarse = 23
  /// A newer JPEG with at most this coarseness was more likely saved again from a copy of usual quality than the other
  /// way round.
  private static let needlesslyFine = 6
  private static let usualCoarseness = 0..<46
  /// A copy that is more than this many times as long as another is not taken for an enlargement of it, unless its own
  /// tags say so.
  private static let mostEnlargement = 2.5
  /// Enlarging a photo leaves less than this share of its sharpness. docs/methods/stacks.md gives the figures.
  private static let sharpnessLeftByEnlarging = 0.78
  /// Two copies have the same shape if their aspect ratios differ by less than this share.
  private static let aspectTolerance = 0.02

  /// The copies, with the best first.
  let members: [StackMember]
  /// The copies that are measurably worse than the original. An edit is not, since it was made on purpose, unless its
  /// file is cut off.
  private let lesser: Set<ItemID>
  /// The copies that add nothing. That excludes the best, the original, the edits, RAW files, and files that hold more
  /// than one picture.
  let spare: Set<ItemID>

  init(_ copies: [StackMember], edits: Set<ItemID>) {
    let sound = Self.oneOfEachKind(copies.filter { !edits.contains($0.id) && !$0.provenance.isCutOff })
    let flaws = Dictionary(uniqueKeysWithValues: copies.map { ($0.id, Self.flaws(of: $0, beside: sound)) })
    let fewestFlaws = copies.filter { !edits.contains($0.id) }.compactMap { flaws[$0.id] }.min {
      $0.lexicographicallyPrecedes($1)
    }
    let lesser = Set(
      copies.filter { edits.contains($0.id) ? $0.provenance.isCutOff : flaws[$0.id] != fewestFlaws }.map(\.id))
    // The user's stars, and then being an edit, decide among equals. If copies still tie, the older file is the
    // original.
    func order(of copy: StackMember) -> [Int] {
      let preferences = [
        !copy.standing.isDiscarded, copy.isChosen, !copy.provenance.isCutOff, !lesser.contains(copy.id),
      ]
      return preferences.map { $0 ? 0 : 1 } + [-copy.standing.level, edits.contains(copy.id) ? 0 : 1]
        + flaws[copy.id, default: []] + [copy.modified, copy.nameLength, copy.id.rawValue]
    }
    members = copies.map { (copy: $0, order: order(of: $0)) }.sorted { $0.order.lexicographicallyPrecedes($1.order) }
      .map(\.copy)
    self.lesser = lesser
    let original = members.first { !edits.contains($0.id) && !lesser.contains($0.id) }
    spare = Set(members.dropFirst().filter { $0.provenance.encoding != .raw && !$0.hasRest }.map(\.id)).filter {
      $0 != original?.id && (lesser.contains($0) || !edits.contains($0))
    }
  }

  var best: StackMember { members[0] }

  /// Whether the user has discarded the shot. A remaining lesser copy that the user did not choose does not bring it
  /// back.
  var isTurnedDown: Bool {
    best.standing.isDiscarded
      || (lesser.contains(best.id) && !best.isChosen && members.contains(where: \.standing.isDiscarded))
  }

  /// The highest standing of any copy, so that stars on any copy count for the shot.
  var standing: Standing { members.map(\.standing).max() ?? best.standing }

  /// Returns the largest file of each size and encoding, so that a large family needs no comparison of every pair.
  private static func oneOfEachKind(_ copies: [StackMember]) -> [StackMember] {
    Dictionary(grouping: copies) {
      [
        $0.shot.size.longSide, $0.shot.size.pixelCount, $0.provenance.encoding.rawValue,
        $0.shot.isTimedByCamera ? 1 : 0,
      ]
    }
    .values.compactMap { $0.max(on: \.bytes) }
  }

  /// Returns a copy's flaws as numbers to compare in order, with the most serious first. The original has the lowest.
  private static func flaws(of copy: StackMember, beside others: [StackMember]) -> [Int] {
    let encoding = copy.provenance.encoding
    // A JPEG without a camera's tags may have been converted from a scan or a screenshot, so its encoding is no
    // advantage.
    let isConverted = encoding == .jpeg && !copy.shot.isTimedByCamera
    return [
      copy.provenance.isCutOff ? 1 : 0, encoding == .raw ? 0 : 1,
      others.contains { isEnlarged(copy, from: $0) } ? 1 : 0,
      -copy.shot.size.pixelCount, copy.shot.isTimedByCamera ? 0 : 1, (isConverted ? .other : encoding).rawValue,
      others.contains { isSqueezed(copy, from: $0) } ? 1 : 0, copy.hasRest ? 0 : 1,
    ]
  }

  private static func isSqueezed(_ copy: StackMember, from other: StackMember) -> Bool {
    let wasSavedAgain =
      other.provenance.coarseness ?? .max <= needlesslyFine && other.modified > copy.modified
      && usualCoarseness.contains(copy.provenance.coarseness ?? .max)
    return !wasSavedAgain && copy.shot.size == other.shot.size && copy.provenance.encoding == other.provenance.encoding
      && Double(copy.bytes) < leastShareOfBytes * Double(other.bytes) && copy.provenance.coarseness ?? coarse >= coarse
  }

  private static func isEnlarged(_ copy: StackMember, from other: StackMember) -> Bool {
    let side = copy.shot.size.longSide
    let otherSide = other.shot.size.longSide
    guard otherSide < side, abs(copy.shot.size.aspect / other.shot.size.aspect - 1) < aspectTolerance else {
      return false
    }
    if copy.provenance.statedLongSide == otherSide { return true }
    guard Double(side) <= mostEnlargement * Double(otherSide), other.provenance.statedLongSide ?? 0 < side else {
      return false
    }
    guard copy.shot.isTimedByCamera == other.shot.isTimedByCamera else {
      // The small copy of a scan may have been given a date when it was exported.
      let mayBeScan = other.shot.camera == nil && copy.modified < other.modified && copy.bytes > other.bytes
      return other.shot.isTimedByCamera && !mayBeScan
    }
    // A soft original is less sharp than its own small copy too, but is seldom the newer file.
    return copy.sharpness < sharpnessLeftByEnlarging * other.sharpness && copy.modified > other.modified
  }
}
