import Basics
import Foundation
import Media
import MediaTestSupport
import Platform
import Testing

struct SoundTrackTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  @Test func theSamplesAreThoseOfTheTimeThatWasSought() throws {
    let noise = ";anoisesrc=r=48000:a=0.5:seed=1[l];anoisesrc=r=48000:a=0.5:seed=2[r];[l][r]join"
    let path = try sandbox.film(
      "noise.mkv", seconds: 8, Sandbox.counter() + noise,
      options: "-c:v libx264 -pix_fmt yuv420p -c:a flac -sample_fmt s16")
    let source = try path.samples()
    let track = try SoundTrack(path: path, at: 0)
    for second in [0, 6, 2] {
      try track.seek(to: Double(second))
      let left = try track.read(100).chunks(of: SoundTrack.channels).map { $0[0] }
      // The container rounds its timestamps to a millisecond, which is 48 samples.
      let starts = max(0, second * SoundTrack.rate - 48)...second * SoundTrack.rate + 48
      #expect(starts.contains { source[$0...].starts(with: left) }, "at \(second) s")
    }
  }

  @Test func aVideoWithoutSoundSaysWhyAndGivesSilence() throws {
    let mute = try SoundTrack(path: sandbox.film("mute.mp4", seconds: 1, Sandbox.table), at: 0)
    #expect(try mute.lack == .noTrack && mute.read(2) == [0, 0, 0, 0])
    let spatial = try SoundTrack(path: sandbox.filmWithSpatialAudio("iphone.mov", besideAAC: false), at: 0)
    // Later releases of FFmpeg have a name for it.
    #expect([.noDecoder(codec: "apac"), .noDecoder(codec: "apple_apac")].contains(spatial.lack))
  }
}
