import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct DateEvidenceTests {
  /// Two sets of photos of what looks like one baby, the second from eight years before the first.
  private func babies(named names: (String, String)) async throws -> Sandbox {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 3)
    let look = faces.direction()
    for (name, earlier) in [(names.0, 0), (names.1, 2920)] {
      let photos = (1...3).map { SyntheticPhoto("\(name)-\($0).jpg", [SyntheticFaces.baby(faces.near(look))]) }
      try await sandbox.plant(photos, daysApart: 1, after: earlier)
    }
    return sandbox
  }

  @Test func babiesYearsApartAreTwo() async throws {
    let sandbox = try await babies(named: ("IMG_20200601", "IMG_20120601"))
    #expect(try await sandbox.scannedLibrary().allPeople().map(\.faces) == [3, 3])
  }

  @Test func aTimeOnTheDiskIsNoEvidenceButADateThatComesLaterIs() async throws {
    let sandbox = try await babies(named: ("new", "old"))
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.allPeople().map(\.faces) == [6])
    for number in 1...3 {
      for (name, day) in [("new", "20200601"), ("old", "20120601")] {
        try Program.tool("mv", sandbox.photos / "\(name)-\(number).jpg", sandbox.photos / "IMG_\(day)-\(number).jpg")
      }
    }
    try await library.scan()
    #expect(try await library.allPeople().map(\.faces) == [3, 3])
  }
}
