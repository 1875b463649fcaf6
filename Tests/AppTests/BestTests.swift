import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct BestTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func found(_ words: String...) throws -> [String] {
    try sandbox.start(["find"] + words).wait().output.split(separator: "\n").map {
      "\(BytePath(String($0)).name.withoutExtension)"
    }
  }

  @Test func ratingsComeFirstAndThenSharpnessAndExposure() async throws {
    try sandbox.retouch("things/coffee.jpg", as: "sharp.jpg")
    try sandbox.retouch("things/coffee.jpg", as: "dim.jpg", "hflip,colorchannelmixer=rr=0.45:gg=0.45:bb=0.45")
    try sandbox.retouch("things/coffee.jpg", as: "smeared.jpg", "vflip,gblur=sigma=3")
    try sandbox.retouch("things/rocket.jpg", as: "shaken.jpg", "gblur=sigma=5:sigmaV=0.01")
    try sandbox.retouch("portraits/hopper.jpg", as: "portrait.jpg")
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.stems("is:blurred") == "shaken smeared")
    #expect(try found("--sort", "best", "sharp or dim or smeared") == ["sharp", "dim", "smeared"])
    try sandbox.likeness("rate", 5, sandbox.photos / "smeared.jpg")
    try sandbox.likeness("pick", sandbox.photos / "shaken.jpg")
    try sandbox.likeness("rate", 3, sandbox.photos / "dim.jpg")
    try sandbox.likeness("discard", sandbox.photos / "sharp.jpg")
    #expect(try found("--sort", "best") == ["smeared", "shaken", "dim", "portrait", "sharp"])
  }

  @Test func aSoftScanOfAnOldPrintIsNotBlurred() async throws {
    let soft = "gblur=sigma=2.6"
    try sandbox.retouch("portraits/hopper.jpg", as: "scan.jpg", soft)
    try sandbox.retouch("portraits/hopper.jpg", as: "flatbed.jpg", soft + ",hflip", tags: ["Model=CanoScan LiDE 220"])
    try sandbox.retouch("portraits/hopper.jpg", as: "phone.jpg", soft, quality: 89, tags: ["Model=iPhone 8"])
    try sandbox.retouch("portraits/hopper.jpg", as: "shaken.jpg", "gblur=sigma=6:sigmaV=0.01")
    #expect(try await sandbox.scannedLibrary().stems("is:blurred") == "phone shaken")
  }

  @Test func theFacesOfThoseSearchedForCount() async throws {
    var faces = SyntheticFaces(seed: 1)
    let anna = faces.direction()
    try await sandbox.plant(
      [0.4, 0.9, 0.6].map { SyntheticPhoto("q\(Int($0 * 10)).jpg", [faces.near(anna)], quality: Float($0)) })
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "q9.jpg"), "Anna"))
    #expect(try found("Anna", "--sort", "best") == ["q9", "q6", "q4"])
  }

  @Test func noMomentAndNoCopyFillsTheTop() async throws {
    try sandbox.burst(of: "things/coffee.jpg", named: "burst", count: 3, sharp: 2, at: "2019:06:21 10:00")
    for (number, turn) in ["hflip", "vflip"].enumerated() {
      try sandbox.retouch(
        "things/coffee.jpg", as: "moment\(number).jpg", turn, tags: ["DateTimeOriginal=2019:06:21 10:01:\(number)5"])
      try sandbox.retouch(
        "things/rocket.jpg", as: "day\(number).jpg", turn + ",gblur=sigma=0.4",
        tags: ["DateTimeOriginal=2019:07:0\(number + 1) 10:00:05"])
    }
    try (sandbox.photos / "day0 again.jpg").write((sandbox.photos / "day0.jpg").contents())
    await (try sandbox.scannedLibrary()).close()
    let best = try found("--sort", "best")
    #expect(Set(best.prefix(3)).isSuperset(of: ["day0", "day1"]), "\(best)")
    #expect(Set(best.suffix(3)) == ["burst1", "burst3", "day0 again"])
    #expect(try found("--stacked") == ["burst2", "moment0", "moment1", "day0", "day1"])
    #expect(try found("--stacked", "--sort", "best", "--limit", "4") == Array(best.prefix(4)))
  }

  @Test func aScreenshotIsKnownByItsNameOrItsLooks() async throws {
    let rocket = "things/rocket.jpg"
    for (number, name) in [
      "Screenshot_20190621-101502.jpg", "Bildschirmfoto 1.jpg", "Screenshots/x.jpg", "screen door.jpg",
    ].enumerated() {
      try sandbox.retouch(rocket, as: name, quality: 80 + number)
    }
    try sandbox.retouch(rocket, as: "Screenshots/camera.jpg", tags: ["Model=Pocket"])
    try sandbox.retouch(rocket, as: "commented.jpg", quality: 70, tags: ["UserComment=Screenshot"])
    let drawn = "drawbox=c=white:t=fill,drawbox=h=90:c=navy:t=fill"
    for (name, filter) in ["phone": "scale=750:1334", "window": drawn, "scan": "null"] {
      try Program.tool(
        "ffmpeg -v error -i", Checkout.samples / rocket, ["-vf", filter], sandbox.photos / "\(name).PNG")
    }
    let library = try await sandbox.scannedLibrary()
    #expect(
      try await library.stems("is:screenshot") == "Bildschirmfoto 1 Screenshot_20190621-101502 commented phone window x"
    )
    #expect(try await library.stems("not is:screenshot") == "camera scan screen door")
  }
}
