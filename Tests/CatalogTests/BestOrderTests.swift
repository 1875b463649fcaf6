import Basics
import Metadata
import Model
import Testing

@testable import Catalog

struct BestOrderTests {
  func photo(
    _ id: Int, sharpness: Double = 0.4, rating: Int? = nil, pick: Pick? = nil, time: Int? = nil, stack: Int? = nil,
    rank: Int = 0
  ) -> Contender {
    Contender(
      id: ItemID(id), standing: Standing(rating: rating, pick: pick),
      quality: PictureQuality(sharpness: sharpness, exposure: 1, flatness: 0), size: PixelSize(side: 2000), time: time,
      stack: stack.map { ItemID($0) }, rankInStack: rank)
  }

  func order(_ photos: Contender...) -> [Int] { BestOrder.sorted(photos).map(\.rawValue) }

  @Test func theUsersPicksComeBeforeWhatWasMeasured() {
    #expect(
      order(
        photo(1, sharpness: 0.6, pick: .discarded), photo(2, sharpness: 0.5), photo(3, sharpness: 0.1, rating: 4),
        photo(4, sharpness: 0.1, pick: .favourite), photo(5, sharpness: 0.1, rating: 5)) == [5, 4, 3, 2, 1])
  }

  @Test func aSecondShotOfOneOccasionGivesWayToAnotherDay() {
    #expect(
      order(
        photo(1, sharpness: 0.6, time: 0), photo(2, sharpness: 0.5, time: 30), photo(3, sharpness: 0.3, time: 900_000))
        == [1, 3, 2])
  }

  @Test func theRestOfAStackComesAfterEveryOtherPhoto() {
    #expect(
      order(photo(1, stack: 1), photo(2, sharpness: 0.6, stack: 1, rank: 1), photo(3, sharpness: 0.1)) == [1, 3, 2])
  }
}
