import Basics
import Foundation
import Library
import Model
import Platform
import TestSupport
import Testing

/// No export, by any route and after any answer, replaces a file that Likeness did not export.
struct OverwriteTests {
  let sandbox: Sandbox
  let video: BytePath
  let photo: BytePath

  init() async throws {
    sandbox = try Sandbox()
    video = try sandbox.add("videos/visit.mp4")
    photo = try sandbox.add("portraits/hopper.jpg")
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "hopper.jpg"), "Grace"))
    await library.close()
  }

  func clip(to target: BytePath, from source: BytePath? = nil) throws -> Program.Result {
    try sandbox.likeness("clip", source ?? video, "--from", 0, "--to", 0.2, "-o", target, "--yes")
  }

  @Test func noCommandReplacesAnOriginalOrAStore() throws {
    let other = try sandbox.film("other.mp4", seconds: 1, Sandbox.table)
    let begun = sandbox.photos / "begun.mp4"
    let letter = sandbox.home / "letter.json"
    try begun.write([])
    try letter.write("{\"format\": \"mine\", \"version\": 1}".utf8)
    try FileSystem.link(sandbox.home / "link.mp4", to: other)
    let stores = ["names.sqlite", "cache/catalog.sqlite"].map { sandbox.data / $0 }
    for target in [video, other, photo, begun, letter, sandbox.home / "link.mp4"] + stores {
      let before = try target.contents()
      let results = [
        try clip(to: target), try sandbox.likeness("reel", video, "-o", target, "--yes"),
        try sandbox.likeness("names", "export", target, "--yes"),
      ]
      for result in results {
        #expect(result.status == 1 && result.errors.contains(/never overwritten|own files/), "\(result.errors)")
      }
      #expect(try target.contents() == before)
    }
    #expect(try clip(to: sandbox.data / "names.sqlite-journal").errors.contains("own files"))
  }

  @Test func aReelOfTheWholeLibraryIsRefusedWithoutAQuestion() async throws {
    let before = try video.contents()
    let browser = try await KeyScript(sandbox, width: 200)
    try await browser.press("3 E e ctrl-u")
    try await browser.type("\(video)")
    try await browser.press("enter")
    #expect(browser.screen.contains("never overwritten"))
    var agreed = Export(.film(Film(.toChoose(Reel(of: .videos([]))), title: nil, music: nil)), to: video)
    agreed.replaces = true
    await #expect(throws: Problem.self) { try await browser.library.export(agreed) }
    #expect(try video.contents() == before)
  }

  @Test func anExportReplacesAnEarlierOneUntilSomethingElseHasChangedThat() throws {
    let own = sandbox.photos / "own.mp4"
    #expect(try [clip(to: own).status, clip(to: own).status] == [0, 0])
    #expect(try clip(to: own, from: own).errors.contains("a file to export from"))
    var edited = try own.contents()
    edited[100] ^= 1
    try own.write(edited)
    #expect(try clip(to: own).status == 1 && own.contents() == edited)

    let temporary = sandbox.home / "tmp.X"
    try temporary.write([])
    for _ in 0..<2 { #expect(try sandbox.likeness("names", "export", temporary, "--yes").status == 0) }
    #expect(try temporary.text().contains("Grace") && FileStatus(temporary).permissions == 0o600)
    #expect(try sandbox.likeness("names", "export", temporary).errors.contains("--yes"))
  }

  @Test func aFileThatTakesAnExportsPlaceMeanwhileIsSpared() async throws {
    let own = sandbox.home / "own.mp4"
    #expect(try clip(to: own).status == 0)
    var export = Export(.clip(video, 0..<0.2), to: own)
    export.replaces = true
    await #expect(throws: Problem.self) {
      try await sandbox.library().export(export) { _ in try? own.write("precious".utf8) }
    }
    #expect(try own.text() == "precious")
  }

  @Test(arguments: [false, true]) func aSidecarsNameThatHidesAVideoIsNotWritten(isLink: Bool) throws {
    let sidecar = photo + ".xmp"
    try isLink ? FileSystem.link(sidecar, to: video) : sidecar.write(video.contents())
    let before = try sidecar.contents()
    let errors = try sandbox.likeness("names", "write-xmp").errors
    #expect(errors.contains("cannot write \(sidecar)") && errors.contains("never overwritten"))
    #expect(try sidecar.contents() == before)
  }
}
