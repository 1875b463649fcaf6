import Basics
import Foundation
import Platform
import TestSupport
import Testing

/// The browser in a real terminal, with ALSA's file plug-in for a loudspeaker.
struct SoundTests {
  let sandbox: Sandbox
  let tmux: Tmux
  /// The video's own samples: noise, so that any piece of it tells where it is from.
  let source: [UInt8]

  init() throws {
    sandbox = try Sandbox()
    let graph = Sandbox.counter() + ";anoisesrc=r=48000:a=0.5:seed=1[l];anoisesrc=r=48000:a=0.5:seed=2[r];[l][r]join"
    let video = try sandbox.film(
      "noise.mkv", seconds: 120, graph,
      options: "-c:v libx264 -preset ultrafast -pix_fmt yuv420p -c:a flac -sample_fmt s16")
    source = try Program.tool("ffmpeg -v error -i", video, "-f s16le -").bytes
    tmux = try Tmux(sandbox)
  }

  /// Only this configuration is read, so a machine's own sound card is never reached.
  func openScrubber(device: String) async throws {
    try (sandbox.home / "alsa.conf").write(device.utf8)
    try tmux.startBrowser("photos --yes", environment: "ALSA_CONFIG_PATH=~/alsa.conf")
    try await tmux.see("3 Videos")
    try tmux.press("3")
    try await tmux.see("▶")
    try await tmux.see("highlight")
    try tmux.press("Enter")
    try await tmux.see("0:00.0 / ")
  }

  var fileDevice: String {
    "pcm.default { type file; slave.pcm { type null }; file \"\(sandbox.home)/heard\"; format raw }"
  }

  var heard: [UInt8] { (try? (sandbox.home / "heard").contents()) ?? [] }

  /// Four bytes are a sample of each channel.
  func offset(of seconds: Double) -> Int { Int(seconds * 48000) * 4 }

  /// Plays at least half a second, pauses, and returns all that was played, once the device has had its last.
  func playAndPause() async throws -> ArraySlice<UInt8> {
    let start = heard.count
    try tmux.press("Space")
    try await eventually("sound") { heard.count > start + offset(of: 0.5) }
    try tmux.press("Space")
    try await tmux.seeNo("▶")
    try await tmux.waitForRest()
    return heard[start...]
  }

  @Test func theRightSamplesFollowASeekAndNothingFollowsAPause() async throws {
    try await openScrubber(device: fileDevice)
    #expect(heard.isEmpty)
    let opening = try await playAndPause()
    #expect(source.starts(with: opening))

    try tmux.press("g", "S-Right", "S-Right", "Right")
    try await tmux.see("0:21.0 / 2:00.0")
    let later = try await playAndPause()
    // The container rounds its timestamps to a millisecond.
    let found = try #require(Data(source).range(of: Data(later)))
    #expect(abs(found.lowerBound - offset(of: 21)) <= offset(of: 0.001))

    let before = heard.count
    try tmux.press("Space")
    try await eventually("sound") { heard.count > before }
    try tmux.press("g")
    try await eventually("the start again") { Data(heard[before...]).range(of: Data(source.prefix(20000))) != nil }
  }

  @Test func theVolumeScalesTheSamplesAndMuteSilencesThem() async throws {
    func values(_ bytes: some Collection<UInt8>) -> [Int16] {
      Array(bytes.prefix(4000)).withUnsafeBytes { Array($0.bindMemory(to: Int16.self)) }
    }
    try await openScrubber(device: fileDevice)
    try tmux.type("+------+")
    try await tmux.see("volume 50%")
    #expect(zip(values(try await playAndPause()), values(source)).hasOnly { abs($0 - $1 / 4) <= 1 })
    try tmux.press("0")
    try await tmux.see("muted")
    #expect(try await playAndPause().hasOnly { $0 == 0 })
    try tmux.press("0")
    try await tmux.see("volume 50%")
  }

  @Test func withoutADeviceItPlaysSilentlyAndSaysSoOnce() async throws {
    try await openScrubber(device: "")
    try tmux.press("Space")
    try await tmux.see("Playing without sound: there is no sound device")
    try await tmux.seeNo("0:00.")
    try tmux.press("Escape")
    try await tmux.see("▶ 2:00")
    try tmux.press("Enter", "Space")
    try await tmux.see("no sound   ▶")
    #expect(try !tmux.screen().contains("Playing without"))
    try tmux.press("0")
    try await tmux.see("no sound, muted")
    #expect(try sandbox.dataFiles(containing: "ALSA".utf8) == [])
  }

  @Test func soundThatCannotBeDecodedIsExplained() async throws {
    try FileSystem.remove(sandbox.photos / "noise.mkv")
    _ = try sandbox.filmWithSpatialAudio("spatial.mov", besideAAC: false)
    try await openScrubber(device: fileDevice)
    try tmux.press("Space")
    try await tmux.see("The video has sound that FFmpeg cannot decode")
  }
}
