import AnalysisTestSupport
import Basics
import Foundation
import MediaAnalysis
import Testing

/// What is rare in a video counts, however small, and what goes on throughout does not.
struct RarityTests {
  /// Each draws its steady motion on `[still]`, in the left half of the picture.
  static let steady = [
    "water": "color=gray:s=40x90:r=15,noise=c0s=90:c0f=t+u:all_seed=1,scale=120:270[w];[still][w]overlay=60:40",
    "leaves":
      "[1]scale=170:170,loop=-1:1,fps=15,rotate='0.09*sin(t*6)*(1+0.7*sin(t*0.9))':ow=140:oh=140[l];[still][l]overlay=40:60",
    "traffic": "color=white:s=44x22:r=15[c];[still][c]overlay=x=90:y='mod(t*170,480)-60'",
  ]
  /// Each is a small white thing that is in view for a second from the twentieth, with the words for it.
  static let events = [
    "leap": (path: "x=380:y='20+120*pow(t-20,2)'", words: "something small at the top right moves down"),
    "throw": (
      path: "x='440-150*(t-20)':y='300-60*sin((t-20)*PI)'", words: "something small at the bottom right moves left"
    ),
  ]
  static let still = "[0]scale=520:400,setsar=1,eq=contrast=0.6,fps=15[still];"
  static let handheld = ",crop=480:360:'20+9*sin(t*0.6)+2*sin(t*7)':'20+7*sin(t*0.5)+2*sin(t*9)'"

  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func highlights(_ graph: String, seconds: Double = 32, name: String = "a.mp4", options: String? = nil) async throws
    -> [HighlightAnalysisRequest.Highlight]
  {
    let path = try sandbox.film(
      name, seconds: seconds, graph, options: options ?? "-c:v libx264 -preset ultrafast -pix_fmt yuv420p")
    let asset = MediaIntelligenceVideoAsset(id: .init(name), kind: .url(path.fileURL))
    return try await VideoAnalyzer.shared.analyze(asset, for: HighlightAnalysisRequest(usesFaces: false)).get()
      .rankedHighlights
  }

  static func scene(_ motion: String, with event: String?) throws -> String {
    let path = try event.map { try #require(events[$0]).path }
    let thing = path.map { "[s];color=white:s=8x14:r=15[e];[s][e]overlay=\($0):enable='between(t,20,21)'" }
    return still + (try #require(steady[motion])) + (thing ?? "") + handheld
  }

  @Test(arguments: steady.keys.sorted()) func steadyMotionIsNoHighlight(motion: String) async throws {
    #expect(try await highlights(Self.scene(motion, with: nil)).isEmpty)
  }

  @Test(arguments: [("water", "leap"), ("leaves", "throw"), ("traffic", "leap")])
  func aSmallEventIsFoundWithItsRunUpAndOutcome(motion: String, event: String) async throws {
    let found = try await highlights(Self.scene(motion, with: event))
    #expect(found.map(\.reasons) == [[Self.events[event]?.words ?? ""]])
    #expect(
      found.hasOnly {
        (18.5...19.6).contains($0.timeRange.start.seconds) && (21.4...22.5).contains($0.timeRange.end.seconds)
      })
  }

  @Test(arguments: [
    ("b-frames.mp4", ",fps=30", "-c:v libx264 -preset veryfast -bf 3 -crf 28 -pix_fmt yuv420p"),
    ("small.avi", ",scale=320:240", "-c:v mpeg4 -q:v 6"),
  ])
  func anotherEncodingGivesTheSameHighlights(name: String, filter: String, options: String) async throws {
    let scene = try Self.scene("water", with: "throw")
    let usual = try await highlights(scene)
    let other = try await highlights(scene + filter, name: name, options: options)
    #expect(usual.map(\.reasons) == other.map(\.reasons))
    #expect(zip(usual, other).hasOnly { abs($0.timeRange.start.seconds - $1.timeRange.start.seconds) <= 0.5 })
  }

  /// Every twelve seconds something crosses the picture: at the top or the bottom, to the left or the right.
  @Test func theReasonsOfEightHighlightsTellThemApart() async throws {
    let path = "x='240+if(mod(floor(t/12),2),-1,1)*(mod(t,12)-6)*150':y='if(mod(floor(t/24),2),300,40)'"
    let graph =
      "[0]scale=480:360,setsar=1,fps=10[s];color=white:s=20x20:r=10[e];[s][e]overlay=\(path):enable='between(mod(t,12),5.4,6.6)'"
    let stories = try await highlights(graph, seconds: 96).sorted { $0.timeRange.start < $1.timeRange.start }.map(
      \.reasons)
    let firstRound = ["top moves right", "top moves left", "bottom moves right", "bottom moves left"].map {
      "something small at the " + $0
    }
    #expect(stories == (firstRound + firstRound.map { $0 + " (2nd time)" }).map { [$0] })
  }
}
