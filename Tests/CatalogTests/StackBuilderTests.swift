import Basics
import Media
import Model
import Testing

@testable import Catalog

struct StackBuilderTests {
  /// A JPEG. With `second`, a camera took it so long after ten o'clock.
  func member(
    _ id: Int, side: Int = 1000, second: Int? = nil, score: Double = 1, rating: Int? = nil, pick: Pick? = nil,
    isChosen: Bool = false, isCutOff: Bool = false, separations: Set<String> = []
  ) -> StackMember {
    let taken = second.flatMap { LocalTime(year: 2019, month: 6, day: 21, hour: 10, minute: $0 / 60, second: $0 % 60) }
    return StackMember(
      id: ItemID(id),
      shot: Shot(
        camera: taken.map { _ in "Pocket" }, size: PixelSize(side: side), taken: taken, source: taken.map { _ in .exif }
      ),
      provenance: Provenance(encoding: .jpeg, isCutOff: isCutOff), hasRest: false, sharpness: 0.4, score: score,
      standing: Standing(rating: rating, pick: pick), isChosen: isChosen, bytes: 1000, modified: id, nameLength: 5,
      separations: separations)
  }

  func stacks(_ members: [StackMember], _ pairs: [(SimilarPair.Kind, Int, Int)]) -> [Stack] {
    let similar = pairs.map { SimilarPair(kind: $0, one: ItemID($1), other: ItemID($2), likeness: 0.99) }
    return StackBuilder.stacks(of: members, joinedBy: similar).sorted(on: \.items[0])
  }

  /// The IDs of each stack, the best first.
  func order(_ members: [StackMember], _ pairs: [(SimilarPair.Kind, Int, Int)]) -> [[Int]] {
    stacks(members, pairs).map { $0.items.map(\.rawValue) }
  }

  @Test func aChainOfCopiesIsOneStackWithTheLargestFirst() {
    let members = [member(1, side: 300), member(2, side: 600), member(3), member(4)]
    #expect(order(members, [(.copy, 1, 2), (.copy, 2, 3)]) == [[3, 2, 1]])
    #expect(stacks(members, [(.copy, 1, 2)]).map(\.kind) == [.copies])
  }

  @Test func noChainMakesCopiesOfTwoExposuresOrJoinsWhatWasTakenApart() {
    let chain: [(SimilarPair.Kind, Int, Int)] = [(.copy, 1, 3), (.copy, 2, 3)]
    let small = member(3, side: 300)
    #expect(order([member(1, second: 0), member(2, second: 600), small], chain) == [[1, 3]])
    #expect(order([member(1, separations: ["a"]), member(2, separations: ["a"]), small], chain) == [[1, 3]])
    #expect(order([member(1, separations: ["a"]), member(2, separations: ["b"]), small], chain) == [[1, 2, 3]])
  }

  @Test func aBurstShowsTheBestOfEachShotBeforeAnyCopy() {
    let members = [member(1, second: 1, score: 0.5), member(2, second: 3), member(3, side: 300)]
    let pairs: [(SimilarPair.Kind, Int, Int)] = [(.burst, 1, 2), (.copy, 2, 3)]
    #expect(order(members, pairs) == [[2, 1, 3]])
    #expect(stacks(members, pairs).map(\.kind) == [.burst])
  }

  @Test(arguments: [(11, 1), (12, 0)]) func aBurstEndsAfterTenSeconds(second: Int, count: Int) {
    #expect(order([member(1, second: 1), member(2, second: second)], [(.burst, 1, 2)]).count == count)
  }

  @Test func inABurstWhatTheUserSaidComesBeforeWhatWasMeasured() {
    let members = [
      member(1, second: 1, score: 0.9, pick: .discarded), member(2, second: 2, score: 0.8),
      member(3, second: 3, score: 0.3, rating: 4), member(4, second: 4, score: 0.2, pick: .favourite),
      member(5, second: 5, score: 0.1, isChosen: true),
    ]
    #expect(order(members, (1...4).map { (.burst, $0, $0 + 1) }) == [[5, 4, 3, 2, 1]])
  }

  @Test func starsDoNotMakeALesserCopyTheBestButAChoiceDoes() {
    #expect(order([member(1, side: 300, rating: 5), member(2)], [(.copy, 1, 2)]) == [[2, 1]])
    #expect(order([member(1, rating: 5, isCutOff: true), member(2, side: 300)], [(.copy, 1, 2)]) == [[2, 1]])
    #expect(order([member(1, side: 300, isChosen: true), member(2)], [(.copy, 1, 2)]) == [[1, 2]])
  }

  @Test func anEditIsTheBestUnlessItIsDiscardedAndItsOriginalIsNeverSpare() {
    let pairs: [(SimilarPair.Kind, Int, Int)] = [(.edit, 1, 2), (.copy, 1, 3)]
    let members = [member(1), member(2, side: 800), member(3, side: 300)]
    #expect(order(members, pairs) == [[2, 1, 3]])
    #expect(stacks(members, pairs).flatMap(\.shots).map(\.spare) == [[ItemID(3)]])
    #expect(order([members[0], member(2, side: 800, pick: .discarded), members[2]], pairs) == [[1, 3, 2]])
  }

  @Test(arguments: [(side: 500, owner: 1), (side: 1000, owner: 2)])
  func aCopyJoinsTheLargerOfItsRivalsAndOfEqualOnesTheMoreAlike(side: Int, owner: Int) {
    let members = [
      member(1, side: 1000, separations: ["apart"]), member(2, side: side, separations: ["apart"]),
      member(3, side: 1000),
    ]
    let links = [(1, 0.9989), (2, 0.9992)].map {
      SimilarPair(kind: .copy, one: ItemID($0), other: ItemID(3), likeness: $1)
    }
    #expect(StackBuilder.stacks(of: members, joinedBy: links).map { $0.items.map(\.rawValue) } == [[owner, 3]])
  }
}
