import Basics
import Foundation
import MediaTestSupport
import Platform
import Testing

@testable import Media

/// Photos, titles and music in a film.
struct FilmDressingTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func write(_ parts: [FilmPart], title: String? = nil, music: BytePath? = nil) throws -> BytePath {
    var export = FilmExport(parts: parts, evensLoudness: true)
    export.title = title.map { ($0, 0.2) }
    export.music = music
    return try WriteGuard().write(to: sandbox.home / "\(ShortID.random(length: 6)).mp4") { file in
      _ = try export.write(to: file, cancellation: Cancellation()) { _ in }
    }
  }

  func frame(of film: BytePath, at time: Double) throws -> Bitmap {
    try FrameSeeker(path: film, threads: 1).frame(at: time, cancellation: Cancellation()).bitmap(longSide: 1920)
  }

  /// Returns the middle of the bright pixels in a part of a picture, from 0 to 1 across the whole picture.
  func brightSpot(in picture: Bitmap, columns: Range<Double> = 0..<1) -> SIMD2<Double> {
    var (sum, weight) = (SIMD2<Double>.zero, 0.0)
    for index in 0..<picture.size.pixelCount where picture.pixels[index * 3 + 1] > 100 {
      let place = SIMD2(
        (Double(index % picture.width) + 0.5) / Double(picture.width),
        (Double(index / picture.width) + 0.5) / Double(picture.height))
      guard columns.contains(place.x) else { continue }
      sum += place * Double(picture.pixels[index * 3 + 1] - 100)
      weight += Double(picture.pixels[index * 3 + 1] - 100)
    }
    return sum / weight
  }

  /// A dark photo of 1200×900 with white squares of 20 pixels around these points.
  func photo(_ name: String, spots: [(x: Int, y: Int)]) throws -> BytePath {
    let boxes = spots.map { ",drawbox=\($0.x - 10):\($0.y - 10):20:20:white:fill" }.joined()
    try MadeFiles.ffmpeg("-f lavfi -i color=0x202020:s=1200x900\(boxes) -frames:v 1", to: sandbox.photos / name)
    return sandbox.photos / name
  }

  @Test func everyViewOfADriftHoldsTheFacesAndStaysOnTheBackdrop() {
    var random = SeededRandom(seed: 1)
    func holds(_ outer: Box, _ inner: Box) -> Bool { outer.intersection(inner).area > inner.area - 1e-9 }
    for _ in 0..<2000 {
      let photo = PixelSize(
        width: .random(in: 200...5000, using: &random), height: .random(in: 200...5000, using: &random))
      let film =
        Bool.random(using: &random) ? PixelSize(width: 1920, height: 1080) : PixelSize(width: 1080, height: 1440)
      let (x, y) = (Double.random(in: 0...0.9, using: &random), Double.random(in: 0...0.9, using: &random))
      let faces = Box(
        x: x, y: y, width: .random(in: 0.05...1 - x, using: &random), height: .random(in: 0.05...1 - y, using: &random))
      let drift = Drift(photo: photo, faces: faces, film: film)
      let view = drift.view(at: .random(in: 0...1, using: &random), movingIn: .random(using: &random))
      #expect(holds(.whole, view) && holds(view.relative(to: drift.photo), faces), "\(photo) \(faces)")
      #expect(abs(view.width / view.height * drift.backdropAspect / film.aspect - 1) < 1e-6, "nothing is stretched")
    }
  }

  @Test func aPhotoDriftsWithoutTrembling() throws {
    let film = try write([FilmPart(path: photo("a.png", spots: [(200, 450)]), span: 0..<2, kind: .photo(keeping: nil))])
    let places = try (0..<8).map { try brightSpot(in: frame(of: film, at: Double($0) / 30)).x * 1920 }
    let steps = zip(places, places.dropFirst()).map { $0 - $1 }
    #expect(steps.hasOnly { (1...2.5).contains($0) }, "\(steps)")
    #expect(zip(steps, steps.dropFirst()).hasOnly { abs($0 - $1) < 0.4 }, "\(steps)")
  }

  @Test func theEyesOfEveryFaceAreAtOnePlace() throws {
    let pairs = [
      [(x: 500, y: 400), (x: 700, y: 400)], [(x: 40, y: 120), (x: 130, y: 80)], [(x: 800, y: 600), (x: 1100, y: 760)],
    ]
    let parts = try pairs.enumerated().map { index, spots in
      let points = spots.map { SIMD2(Double($0.x) / 1200, Double($0.y) / 900) }
      let eyes = FilmPart.Eyes(left: points[0], right: points[1], time: nil)
      return FilmPart(
        path: try photo("\(index).png", spots: spots), span: 0..<0.4, kind: .face(eyes: eyes, caption: ""))
    }
    let film = try write(parts)
    for time in [0.3, 0.7, 1.1] {
      let picture = try frame(of: film, at: time)
      let misses = [
        brightSpot(in: picture, columns: 0..<0.5) - [0.4, 0.42],
        brightSpot(in: picture, columns: 0.5..<1) - [0.6, 0.42],
      ]
      #expect(misses.hasOnly { abs($0.x) < 0.004 && abs($0.y) < 0.004 }, "\(misses)")
    }
  }

  /// Each pair would look the same, or fail, if FFmpeg read the title as options, filters or an expression.
  @Test(arguments: [
    ("a:fontcolor=red", "a"), ("%{eif:1+1:d}", "2"), ("a',hflip,'", "a"), ("a\\", "a"), ("100% [x];", "100"),
    ("Zoë ♥ Ян", "Zo"), ("a{b}", "a"), ("a\\Nb", "a b"),
  ])
  func aTitleIsOnlyText(title: String, misread: String) throws {
    let part = FilmPart(path: try sandbox.film("a, b=c'[0].mp4", seconds: 0.2, "color=black:s=320x240"), span: 0..<0.2)
    let inks = try [title, misread].map { try frame(of: write([part], title: $0), at: 0).pixels.count { $0 > 128 } }
    #expect(inks[1] > 0 && inks[0] > inks[1], "\(inks)")
  }

  @Test(arguments: ["mp3", "flac", "wav", "ogg", "m4a"])
  func musicFillsTheFilmAndDipsUnderAVoice(format: String) throws {
    let music = sandbox.photos / "it's a:song.\(format)"
    try MadeFiles.ffmpeg("-f lavfi -i sine=6000:d=3", format == "ogg" ? "-c:a flac" : "", to: music)
    let talk = "color=s=64x48:r=10;aevalsrc='0.3*between(t,3,5)*sin(t*4000)':s=44100"
    let film = try write([FilmPart(path: sandbox.film("talk.mp4", seconds: 12, talk), span: 0..<12)], music: music)
    func level(from start: Double, through filter: String) throws -> Float {
      let bytes = try Program.tool(
        "ffmpeg -v error -i", film, "-af \(filter),\(filter),\(filter) -ss \(start) -t 0.4 -ac 1 -f f32le -"
      ).bytes
      return bytes.withUnsafeBytes { Array($0.bindMemory(to: Float.self)) }.decibels
    }
    let levels = try [1.5, 4.2, 8, 11.6].map { try level(from: $0, through: "highpass=3000") }
    #expect((-30 ... -15).contains(levels[0]), "\(levels)")
    #expect((8...20).contains(levels[0] - levels[1]), "it dips: \(levels)")
    #expect(abs(levels[0] - levels[2]) < 1.5, "it comes back, and has started again: \(levels)")
    #expect(levels[0] - levels[3] > 12, "it fades out: \(levels)")
    #expect(try level(from: 4.2, through: "lowpass=1500") > levels[1] + 8, "the voice is heard")
    #expect(try film.probe("stream=duration").hasOnly { abs((Double($0) ?? 0) - 12) < 0.05 })
  }

  @Test func aFilmReportsItsProgressAndStopsWhenItIsCancelled() throws {
    let part = FilmPart(path: try photo("a.png", spots: []), span: 0..<100, kind: .photo(keeping: nil))
    let (cancellation, target) = (Cancellation(), sandbox.home / "long.mp4")
    var reports: [Double] = []
    #expect(throws: CancellationError.self) {
      try WriteGuard().write(to: target) { file in
        _ = try FilmExport(parts: [part], evensLoudness: true).write(to: file, cancellation: cancellation) {
          reports.append($0)
          if reports.count == 3 { cancellation.cancel() }
        }
      }
    }
    #expect(reports.count == 3 && reports[1] < reports[2] && !FileSystem.exists(target))
  }

  @Test func aFileThatIsNoMusicIsRefusedByName() throws {
    let playlist = sandbox.photos / "list.mp3"
    try playlist.write("#EXTM3U\n#EXTINF:1,\nsong.mp3\n".utf8)
    let click = sandbox.photos / "click.wav"
    try MadeFiles.ffmpeg("-f lavfi -i sine=d=0.01", to: click)
    for path in [playlist, click, try sandbox.film("mute.mp4", seconds: 1, Sandbox.table), sandbox.photos / "gone.mp3"]
    {
      let error = #expect(throws: (any Error).self) { try Music(path: path) }
      #expect(error.map { "\($0)".contains("\(path.name)") } == true)
    }
  }

  @Test(arguments: [0.25, 2]) func soundAtAnotherSpeedKeepsItsPitch(speed: Double) throws {
    let tone = (0..<48000).flatMap { Array(repeating: sin(Float($0) * 2 * .pi / 48), count: 2) }
    let filter = try SoundFilter(speed: speed)
    let played = try filter.pass(tone) + filter.pass(nil)
    #expect(abs(Double(played.count) * speed / Double(tone.count) - 1) < 0.05)
    let rises = stride(from: 2, to: played.count, by: 2).count { played[$0 - 2] < 0 && played[$0] >= 0 }
    #expect(abs(Double(played.count / 2) / Double(rises) - 48) < 1)
  }
}
