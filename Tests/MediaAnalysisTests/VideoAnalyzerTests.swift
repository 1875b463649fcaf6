import AnalysisTestSupport
import Basics
import Foundation
import Media
import MediaAnalysis
import Platform
import Testing

struct VideoAnalyzerTests {
  let sandbox: Sandbox
  let analyzer: VideoAnalyzer

  init() throws {
    sandbox = try Sandbox()
    analyzer = try VideoAnalyzer(
      workingDirectory: sandbox.analyzer().workingDirectory, configuration: sandbox.configuration)
  }

  func asset(_ path: BytePath) -> MediaIntelligenceVideoAsset {
    .init(id: .init("\(path.name)"), kind: .url(path.fileURL))
  }

  func highlights(_ path: BytePath) async throws -> HighlightAnalysisRequest.Result {
    try await analyzer.analyze(asset(path), for: HighlightAnalysisRequest(usesFaces: false)).get()
  }

  func frame(_ path: BytePath, at time: Double) throws -> Bitmap {
    try FrameSeeker(path: path, threads: 2).frame(at: time, cancellation: Cancellation()).bitmap(longSide: 320)
  }

  @Test func theSampleHasTwoHighlightsAndAKeyFrameWithItsFace() async throws {
    let video = asset(Checkout.samples / "videos/visit.mp4")
    let (keyFrame, found) = try await analyzer.analyze(
      video, for: KeyFrameAnalysisRequest(), HighlightAnalysisRequest())
    let result = try found.get()
    #expect(result.highlights.count == 2 && zip(result.highlights, [8.0, 17.0]).hasOnly { $0.seconds.contains($1) })
    #expect(result.highlights.hasOnly { (2...10).contains($0.duration.seconds) })
    #expect(result.rankedHighlights.hasOnly { $0.reasons.contains("loud sound") })
    #expect(result.levels.map(\.timeRange.start.seconds) == [0] + result.levels.dropLast().map(\.timeRange.end.seconds))
    #expect(
      abs((result.levels.last?.timeRange.end.seconds ?? 0) - 24) < 0.05
        && result.levels.hasOnly { (0...9).contains($0.level) })
    #expect((6...11).contains(try keyFrame.get().timestamp.seconds))
  }

  @Test func resultsAreKeptUntilTheyArePurged() async throws {
    let path = try sandbox.film("a.mp4", seconds: 2, Sandbox.table)
    let file = MediaFile(id: "a", path: path.bytes, version: "1")
    _ = try await analyzer.analyze(file, progress: { _ in }, for: KeyFrameAnalysisRequest()).get()
    try FileSystem.remove(path)
    _ = try await analyzer.analyze(file, progress: { _ in }, for: HighlightAnalysisRequest()).get()
    try await FaceGroupAnalyzer.purge(workingDirectory: (sandbox.data / "analysis").fileURL)
    await #expect(throws: AssetFailure.self) {
      try await analyzer.analyze(file, progress: { _ in }, for: KeyFrameAnalysisRequest()).get()
    }
  }

  @Test func withoutModelsOnlyTheFaceRequestFails() async throws {
    sandbox.variables["LIKENESS_MODELS"] = "/nowhere"
    let analyzer = try VideoAnalyzer(workingDirectory: sandbox.home.fileURL, configuration: sandbox.configuration)
    let (tracks, found) = try await analyzer.analyze(
      asset(Checkout.samples / "videos/visit.mp4"), for: FaceTrackRequest(), HighlightAnalysisRequest())
    #expect(throws: MediaIntelligenceError.faceGroupProcessing) { try tracks.get() }
    #expect(try found.get().highlights.count == 2)
  }

  @Test func cancellingStopsTheDecode() async throws {
    let file = MediaFile(id: "v", path: (Checkout.samples / "videos/visit.mp4").bytes)
    let (reports, reporter) = AsyncStream.makeStream(of: Double.self)
    let cancelled = DispatchSemaphore(value: 0)
    let task = Task { [analyzer] in
      defer { reporter.finish() }
      let holdUntilCancelled: @Sendable (Double) -> Void = { fraction in
        reporter.yield(fraction)
        cancelled.wait()
        cancelled.signal()
      }
      return try await analyzer.analyze(file, progress: holdUntilCancelled, for: KeyFrameAnalysisRequest()).get()
    }
    var framesSeen = 0
    for await _ in reports {
      framesSeen += 1
      task.cancel()
      cancelled.signal()
    }
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(framesSeen == 1, "of about a hundred")
  }

  @Test(arguments: [
    Sandbox.table, "[0]fps=30,crop=320:240:x='140+14*sin(t*23)':y='80+10*sin(t*17)'",
    "color=black:s=320x240:r=30,noise=alls=14:allf=t",
    "testsrc2=s=320x240:r=30,gblur=sigma=30",
  ])
  func stillShakenBlackAndBlurredFootageHasNoHighlights(graph: String) async throws {
    let result = try await highlights(sandbox.film("dull.mp4", seconds: 6, graph))
    #expect(result.highlights.isEmpty && result.levels.hasOnly { $0.level < 2.5 })
  }

  @Test func aHighlightStopsAtACut() async throws {
    let lively = "[1]scale=90:-2[p];[t][p]overlay=x='115+110*sin(t*5)':y=60"
    let result = try await highlights(
      sandbox.film("cut.mp4", seconds: 12, "\(Sandbox.table),negate=enable='gte(t,5.1)'[t];\(lively)"))
    #expect(
      !result.highlights.isEmpty && !result.highlights.contains { $0.start.seconds < 5.05 && $0.end.seconds > 5.15 })
  }

  @Test func aStayIsOneFaceWithItsTime() async throws {
    func stays(_ name: String, when: String) async throws -> FaceTrackRequest.Result {
      let graph = "\(Sandbox.table)[t];[1]scale=160:-2[p];[t][p]overlay=x='80+40*sin(t)':y=20:enable='\(when)'"
      return try await analyzer.analyze(asset(sandbox.film(name, seconds: 30, graph)), for: FaceTrackRequest()).get()
    }
    let brief = try await stays("brief.mp4", when: "between(t,20,22)")
    let long = try await stays("long.mp4", when: "1")
    #expect(
      brief.appearances.count == 1
        && brief.appearances.hasOnly { abs($0.start - 20) < 0.6 && abs($0.end - 22) < 0.6 })
    #expect(long.appearances.map { [$0.start, $0.end.rounded()] } == [[0, 30]])

    let faces = try sandbox.analyzer()
    try await faces.insertOrUpdateAssets([
      .init(id: .init("photo"), kind: .url((Checkout.samples / "portraits/hopper.jpg").fileURL))
    ])
    for tracks in [brief, long] { try await faces.insertOrUpdateTracks(tracks) }
    try await faces.update()
    #expect(try await faces.allFacesByEntityID.all().map(\.faces.count) == [3])
  }

  @Test(arguments: [
    ("slow-start.mkv", ",select='gte(t,5)+not(mod(n,6))'", "-vsync vfr"), ("late.mts", "", "-output_ts_offset 40"),
  ])
  func anEventKeepsItsTime(name: String, thinning: String, options: String) async throws {
    let graph =
      "\(Sandbox.table)[t];[1]scale=130:-2[p];[t][p]overlay=x='(t-7)*150':enable='between(t,6.99,7.8)'" + thinning
    let path = try sandbox.film(name, seconds: 12, graph, options: "-c:v libx264 -g 25 -pix_fmt yuv420p " + options)
    let peak = try #require(try await highlights(path).levels.max(on: \.level))
    #expect((7...7.5).contains(peak.timeRange.start.seconds))
    let still = try frame(path, at: 0)
    #expect(try frame(path, at: 6.98).difference(from: still) < 3 && frame(path, at: 7).difference(from: still) > 10)
  }

  @Test func darkShortSilentAndCutOffVideosAreAnalyzedOrExplained() async throws {
    let dark = try sandbox.film("dark.mp4", seconds: 6, Sandbox.table + ",drawbox=c=black:t=fill:enable='lt(t,4.5)'")
    #expect(try await analyzer.analyze(asset(dark), for: KeyFrameAnalysisRequest()).get().timestamp.seconds >= 4.5)
    #expect(try await highlights(dark).levels.count == 12)
    #expect(try await highlights(sandbox.film("one.mp4", seconds: 0.02, Sandbox.table)).levels.count == 1)
    let error = await #expect(throws: MediaIntelligenceError.mediaProcessing) {
      try await highlights(sandbox.film("sound.mp4", seconds: 1, "sine", options: "-vn"))
    }
    #expect(error?.description.contains("sound but no picture") == true)
    let whole = try sandbox.film(
      "cut.mp4", seconds: 10, "testsrc2=s=160x120", options: "-c:v libx264 -preset ultrafast -movflags faststart")
    try whole.write(whole.contents().prefix(FileStatus(whole).size / 2))
    #expect((7...13).contains(try await highlights(whole).levels.count))
  }

  @Test(arguments: [
    "ffconcat version 1.0\nfile real.mts\n",
    "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nHERE/real.mts\n#EXT-X-ENDLIST\n",
  ])
  func aPlaylistDressedAsAVideoReadsNothingElse(playlist: String) async throws {
    try sandbox.film("real.mts", seconds: 1, Sandbox.table)
    try (sandbox.photos / "list.mp4").write(playlist.replacing("HERE", with: "\(sandbox.photos)").utf8)
    await #expect(throws: MediaIntelligenceError.mediaProcessing) { try await highlights(sandbox.photos / "list.mp4") }
  }
}
