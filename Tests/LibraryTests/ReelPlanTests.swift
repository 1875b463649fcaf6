import Basics
import Foundation
import Model
import Testing

@testable import Library

struct ReelPlanTests {
  func candidate(_ file: Int, day: Int = 0, worth: Double, person: String? = nil, seconds: Double? = nil)
    -> ReelPlan.Candidate
  {
    let path = BytePath("/\(file)")
    let taken = LocalTime(secondsSince1970: 1_600_000_000 + day * 86400, in: .gmt)
    let item = Item(
      id: ItemID(file), kind: seconds == nil ? .photo : .video, path: path, size: PixelSize(side: 9), taken: taken)
    let span = 0..<(seconds ?? ReelPlan.photoLength)
    let content: ReelPart.Content =
      seconds == nil ? .photo(faces: nil) : .video(Highlight(span: span, score: 5, reasons: []))
    return .init(
      part: ReelPart(path: path, item: item, content, span: span), worth: worth, file: file,
      people: person.map { [PersonID($0)] } ?? [])
  }

  func files(of candidates: [ReelPlan.Candidate], length: Double) -> [String] {
    ReelPlan(candidates, length: length).draft().parts.map(\.path.name.description)
  }

  @Test func aFilmSpreadsOverItsDays() {
    let busyDay = (0..<20).map { candidate($0, worth: 0.9 - Double($0) / 1000) }
    let others = [candidate(20, day: 1, worth: 0.6), candidate(21, day: 2, worth: 0.6)]
    #expect(files(of: busyDay + others, length: 12) == ["0", "1", "20", "21"])
  }

  @Test func aFilmSpreadsOverItsPeople() {
    let child = (0..<20).map { candidate($0, worth: 0.9 - Double($0) / 1000, person: "child") }
    let others = [candidate(20, worth: 0.55, person: "aunt"), candidate(21, worth: 0.55, person: "uncle")]
    #expect(files(of: child + others, length: 12) == ["0", "1", "20", "21"])
  }

  @Test func aHighlightThatDoesNotFitGivesWayToAShorterOne() {
    let videos = [(0.9, 8.0), (0.8, 9), (0.7, 5)].enumerated().map { candidate($0, worth: $1.0, seconds: $1.1) }
    #expect(ReelPlan(videos, length: 15).draft().parts.map(\.span) == [0..<8, 0..<5])
  }

  @Test func amongPhotosAHighlightStaysWholeAndTheFilmHasItsLength() {
    var random = SeededRandom(seed: 3)
    for _ in 0..<200 {
      let candidates = (0..<60).map { file in
        candidate(
          file, day: file / 9, worth: .random(in: 0.3...1.2, using: &random),
          seconds: file % 3 == 0 ? Double(Int.random(in: 2...10, using: &random)) : nil)
      }
      let length = Double(Int.random(in: 15...90, using: &random))
      let draft = ReelPlan(candidates, length: length).draft()
      #expect((length - 2...length + 1e-6).contains(draft.parts.map(\.span.length).reduce(0, +)))
      #expect(draft.parts.allSatisfy { part in !part.isVideo || candidates.contains { $0.part == part } })
      #expect(draft.parts.count + draft.spares.count == candidates.count)
    }
  }
}
