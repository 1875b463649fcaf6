import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

/// To the tiny model, red is a dog and blue is a floor.
struct SceneHighlightTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.installTinySceneModel()
  }

  /// The same box moves over the same ground in each shot, which is tinted.
  func film(tints: [String]) throws {
    let shots = tints.enumerated().map { index, tint in
      "color=\(tint):s=320x240:r=10:d=5,noise=alls=60:all_seed=\(index + 1),trim=end_frame=1,loop=49:1,setpts=N/10/TB[g\(index)];"
        + "testsrc2=s=64x64:r=10:d=5,hue=s=0[b\(index)];"
        + "[g\(index)][b\(index)]overlay=x=130+80*sin(2*t):y=90[s\(index)];"
    }
    let graph = shots.joined() + tints.indices.map { "[s\($0)]" }.joined() + "concat=n=\(tints.count)"
    try Program.tool("ffmpeg -v error -filter_complex \(graph) -pix_fmt yuv420p", sandbox.photos / "film.mp4")
  }

  func details(in library: PhotoLibrary) async throws -> VideoDetails {
    try await library.read(VideoRequest(item: #require(try await library.find("is:video").first).id))
  }

  @Test func anAnimalComesBeforeEmptyGroundAndIsNamed() async throws {
    try film(tints: ["0x5050ff", "0xd02020", "0x5050ff"])
    let library = try await sandbox.scannedLibrary()
    let before = try await details(in: library)
    #expect(
      try !(5..<10).contains(#require(before.keyFrame)) && !before.highlights.contains { $0.story.contains("dog") })
    try await library.turnOnScenes()
    try await library.scan()
    let after = try await details(in: library)
    let best = try #require(after.highlights.first)
    #expect(best.span.clamped(to: 5..<10) == best.span && best.story.contains("a dog in view"))
    #expect(try (5..<10).contains(#require(after.keyFrame)))
    #expect(after.levels[4].value < before.levels[4].value * 0.6)

    await library.close()
    try FileSystem.remove(sandbox.data / "analysis/videos.sqlite")
    try await library.scan()
    #expect(try await details(in: library) == after)
  }

  @Test func aVideoWithoutPeopleOrAnimalsKeepsItsHighlights() async throws {
    try film(tints: ["0x5050ff"])
    let library = try await sandbox.scannedLibrary()
    let before = try await details(in: library)
    try await library.turnOnScenes()
    #expect(try await library.scan() == 1)
    #expect(try await details(in: library) == before && !before.highlights.isEmpty)
  }
}
