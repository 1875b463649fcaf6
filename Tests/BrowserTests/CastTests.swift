import Basics
import Model
import Testing

@testable import Browser

struct CastTests {
  func stay(_ person: String, seconds: Double, name: String? = nil, groupSize: Int = 1) -> Face {
    let item = Item(id: ItemID(1), kind: .video, path: BytePath("/a.mp4"), size: PixelSize(side: 9), taken: nil)
    var face = Face(id: FaceID(person), person: PersonID(person), name: name, item: item, box: .whole)
    face.span = 0...seconds
    face.groupSize = groupSize
    return face
  }

  @Test func aPasserByGetsALaneOnlyWhileChosen() {
    let stays = [
      stay("passing", seconds: 3), stay("named", seconds: 1, name: "Anna"), stay("staying", seconds: 20),
      stay("seen elsewhere", seconds: 2, groupSize: 4),
    ]
    func lanes(choosing chosen: PersonID?) -> [String] {
      let cast = Cast(stays, at: 1, chosen: chosen)
      return cast.shown(count: 9).map { cast.members[$0].stays[0].id.rawValue }
    }
    #expect(lanes(choosing: nil) == ["named", "staying", "seen elsewhere"])
    #expect(lanes(choosing: PersonID("passing")) == ["named", "staying", "seen elsewhere", "passing"])
  }
}
