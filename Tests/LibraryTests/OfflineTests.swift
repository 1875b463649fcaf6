import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

/// The ways in which a disk inside a library's folder goes away.
struct OfflineTests {
  let sandbox: Sandbox
  let disk: BytePath
  let away: BytePath

  init() async throws {
    sandbox = try Sandbox()
    disk = sandbox.photos / "disk"
    away = sandbox.home / "away"
    try await sandbox.plant(["here.jpg", "disk/a.jpg", "disk/b.jpg", "disk/2019/c.jpg"].map { SyntheticPhoto($0, []) })
  }

  /// The numbers of photos, of those offline, and of those decoded.
  func scan(isMounted: Bool = false) throws -> [Int] {
    struct Counts: Decodable { let photos, offline, analyzed: Int }
    let faults = isMounted ? ["MOUNT": "\(disk)"] : [:]
    let counts: Counts = try sandbox.likeness(faults: faults, ["scan", "\(sandbox.photos)", "--yes", "--json"]).json()
    return [counts.photos, counts.offline, counts.analyzed]
  }

  @Test(arguments: ["disk", "disk/a.jpg"]) func aLinkToADiskThatIsAwayIsOfflineAndARemovedLinkIsGone(name: String)
    throws
  {
    let count = name == "disk" ? 3 : 1
    let link = sandbox.photos / name
    try FileSystem.move(link, to: sandbox.home / "usb")
    try FileSystem.link(link, to: sandbox.home / "usb")
    #expect(try scan() == [4, 0, 4])
    try FileSystem.move(sandbox.home / "usb", to: away)
    #expect(try [scan(), scan()] == [[4, count, 0], [4, count, 0]])
    try FileSystem.move(away, to: sandbox.home / "usb")
    #expect(try scan() == [4, 0, 0])
    try FileSystem.remove(link)
    #expect(try scan() == [4 - count, 0, 0])
  }

  @Test func aMountPointThatVanishesIsOfflineUntilItReturnsOrIsTakenOut() throws {
    #expect(try scan(isMounted: true) == [4, 0, 4])
    try FileSystem.move(disk, to: away)
    #expect(try [scan(), scan()] == [[4, 3, 0], [4, 3, 0]])
    try FileSystem.move(away, to: disk)
    #expect(try scan(isMounted: true) == [4, 0, 0])
    #expect(try sandbox.likeness("folders", "remove", disk).status == 1)
    try FileSystem.move(disk, to: away)
    _ = try scan()
    #expect(try sandbox.likeness("folders", "remove", disk).status == 0)
    #expect(try scan() == [1, 0, 0])
  }

  @Test(arguments: [("NOT_MOUNTED.txt", false), ("stray.jpg", false), ("stray.jpg", true), ("2019/stray.jpg", true)])
  func aMountPointWithAStrayFileIsOffline(stray: String, wasMounted: Bool) async throws {
    _ = try scan(isMounted: wasMounted)
    try FileSystem.move(disk, to: away)
    try await sandbox.plant([SyntheticPhoto("disk/" + stray, [])])
    let strays = stray.hasSuffix(".jpg") ? 1 : 0
    #expect(try [scan(), scan()] == [[4 + strays, 3, strays], [4 + strays, 3, 0]])
    try FileSystem.move(disk, to: sandbox.home / "covered")
    try FileSystem.move(away, to: disk)
    #expect(try scan(isMounted: wasMounted) == [4, 0, 0])
  }

  @Test func aFolderThatIsDeletedOrFilledAnewIsNotOfflineAndItsPhotosReturnUnanalyzed() async throws {
    _ = try scan()
    try FileSystem.move(disk, to: away)
    try await sandbox.plant(["disk/x.jpg", "disk/y.jpg"].map { SyntheticPhoto($0, []) })
    #expect(try scan() == [3, 0, 2])
    try FileSystem.move(disk, to: sandbox.home / "deleted")
    #expect(try scan() == [1, 0, 0])
    try FileSystem.move(away, to: disk)
    #expect(try scan() == [4, 0, 0])
  }

  @Test func aDiskThatComesBackUnderAnotherNumberIsOnline() throws {
    _ = try scan()
    try FileSystem.remove(disk / "a.jpg")
    #expect(try scan(isMounted: true) == [3, 0, 0])
  }
}
