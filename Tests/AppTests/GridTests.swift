import Basics
import Library
import Model
import Screen
import TestSupport
import Testing

struct GridTests {
  @Test func anUprightPhotoAndAWideOneAreWholeAndALargeTileComesFromTheFile() async throws {
    let sandbox = try Sandbox(samples: [
      "portraits/obama-standing.jpg", "derived/two-people.jpg", "derived/obama-turned.jpg",
    ])
    try await sandbox.scan()
    let browser = try await KeyScript(sandbox, width: 160, height: 46)
    try await browser.press("2")
    let placements = browser.state.view().placements
    let items = try await browser.library.find("")
    #expect(placements.count == 3 && placements.contains { $0.standIn != nil && $0.rect.width > 52 })
    for placement in placements {
      let id: ItemID? =
        switch placement.picture {
        case .enlargement(let id, _), .thumbnail(let id, _): id
        default: nil
        }
      let size = PixelSize(width: placement.rect.width * 10, height: placement.rect.height * 20)
      #expect(abs(try #require(items.first { $0.id == id }).size.aspect / size.aspect - 1) < 0.07)
      #expect(try await browser.library.picture(placement.picture, size: size).size == size)
    }
  }

  @Test func aListThatScrollsUsesOnlyThumbnailsHoweverFineTheScreen() async throws {
    let browser = try await KeyScript(Sandbox.family())
    try await browser.send(.resized(Size(width: 80, height: 16), cell: PixelSize(width: 40, height: 80)))
    try await browser.press("2")
    #expect(browser.state.view().placements.hasOnly { $0.standIn == nil && $0.rect.width * 40 > 520 })
  }

  @Test func theTileForOthersShowsSeveralOfThem() async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    try await sandbox.scan()
    let browser = try await KeyScript(sandbox)
    guard case .crowd(let faces) = browser.state.view().placements.last?.picture else { throw Problem("no crowd") }
    let tile = try await browser.library.picture(.crowd(faces), size: PixelSize(side: 102))
    #expect(faces.count == 2)
    for (column, face) in faces.enumerated() {
      let alone = try await browser.library.picture(.face(face), size: PixelSize(side: 50))
      let line = tile.pixels[((25 * 102 + column * 52) * 3)...].prefix(150)
      #expect(line == alone.pixels[(25 * 150)...].prefix(150))
    }
  }
}
