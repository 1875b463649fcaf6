import Basics
import Browser
import Foundation
import Library
import Model
import Platform
import TestSupport
import Testing

/// What an open browser does when another process wipes the library, or a store is found damaged.
struct LostStoreTests {
  func wipeAndScanAnother(_ sandbox: Sandbox, from old: String, to new: String) throws {
    try sandbox.likeness("wipe", "--yes")
    try FileSystem.remove(sandbox.photos / old)
    try sandbox.film(new, seconds: 0.04, "color=blue:s=64x48", options: "")
    try sandbox.likeness("scan", "--yes")
  }

  @Test func pagesAndIDsFromBeforeAWipeReachNothingAfterIt() async throws {
    let sandbox = try Sandbox()
    try sandbox.film("old.mp4", seconds: 2, "color=red:s=64x48")
    await (try sandbox.scannedLibrary()).close()
    let browser = try await KeyScript(sandbox)
    try await browser.press("3 enter")
    let old = try await browser.library.find("")[0].id
    try wipeAndScanAnother(sandbox, from: "old.mp4", to: "new.mp4")

    await #expect(throws: Problem.self) { try await browser.library.apply(.mark(item: old, dismiss: nil, keep: 0..<1)) }
    await browser.noticeStores()
    #expect(browser.screen.contains("new.mp4") && !browser.screen.contains("old.mp4"))
  }

  @Test func aWipedPictureIsNotDrawnForAnotherFile() async throws {
    let sandbox = try Sandbox()
    try sandbox.film("red.png", seconds: 0.04, "color=red:s=64x48", options: "")
    let tmux = try Tmux(sandbox)
    func shows(_ colour: Regex<Substring>) throws -> Bool { try tmux.screen(withColours: true).contains(colour) }
    let red = /8;2;25\d;\d;\dm/
    try tmux.startBrowser("photos --yes --colors truecolor --graphics symbols")
    try await tmux.see("No people found")
    try tmux.press("2")
    try await eventually("red") { try shows(red) }
    try wipeAndScanAnother(sandbox, from: "red.png", to: "blue.png")
    try await tmux.see("blue.png")
    try await eventually("blue") { try shows(/8;2;\d;\d;25\dm/) }
    #expect(try !shows(red))
  }

  @Test func aStoreThatIsLostIsRebuiltWithoutAKey() async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser("photos --yes")
    try await tmux.see("1 other")
    // The scan that follows every first one must not be the one that finds the loss.
    try await tmux.waitForRest()
    for file in try (sandbox.data / "analysis").filesBelow() { try FileSystem.remove(file) }
    try await eventually("the faces") { try await sandbox.analyzer().allFaces.all().count == 1 }
  }
}
