import Basics
import Media
import Model
import Testing

@testable import Catalog
@testable import Library

struct StackBuilderTests {
  func member(_ id: Int, side: Int, separations: Set<String> = []) -> StackMember {
    StackMember(
      id: ItemID(id),
      shot: Shot(camera: nil, size: PixelSize(width: side, height: side), taken: nil, source: nil),
      provenance: Provenance(), hasRest: false, sharpness: 0.4, score: 1,
      standing: Standing(rating: nil, pick: nil), isChosen: false, bytes: 1000, modified: id, nameLength: 5,
      separations: separations)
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
