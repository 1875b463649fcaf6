import AnalysisTestSupport
import Basics
import Foundation
import MediaAnalysis
import Platform
import Testing

/// What counts as something happening, and what does not.
struct HighlightTests {
  /// Each is a filter that films a still world of 640×480. `T` is the time.
  static let cameras = [
    "wandering": view(x: "70*sin(T*0.9)+25*sin(T*2.3)", y: "45*sin(T*0.7+1)"),
    "turning": view(x: "20*sin(T)", angle: "0.3*sin(T*1.1)"),
    "zooming": view(reach: "170+70*sin(T*0.9)"),
    "trembling": view(x: "40*sin(T*0.5)+3*sin(T*31)", y: "3*sin(T*23)", angle: "0.01*sin(T*17)"),
    "all at once": view(x: "50*sin(T*1.2)", y: "30*cos(T*0.8)", angle: "0.15*sin(T*1.5)", reach: "175+35*sin(T)"),
  ]
  /// In lavfi's terms: a voice with many overtones, whose pitch glides.
  static func voice(pitch: Int, strongest: Int) -> String {
    let phase = "2*PI*(\(pitch)*t+\(pitch)*0.012*sin(t*17))"
    let overtones = (1...12).map { "\(1 / (1 + pow(Double($0 - strongest) / 2, 2)))*sin(\($0)*\(phase))" }
    return "0.08*(" + overtones.joined(separator: "+") + ")"
  }

  let sandbox: Sandbox
  let analyzer: VideoAnalyzer

  init() throws {
    sandbox = try Sandbox()
    analyzer = try VideoAnalyzer(workingDirectory: sandbox.home.fileURL, configuration: sandbox.configuration)
  }

  static func view(x: String = "0", y: String = "0", angle: String = "0", reach: String = "180") -> String {
    let corners = [(-1.0, -0.75), (1, -0.75), (-1, 0.75), (1, 0.75)].enumerated().map { index, corner in
      let (across, down) = ("(\(corner.0)*(\(reach)))", "(\(corner.1)*(\(reach)))")
      return "x\(index)='320+\(x)+\(across)*cos(\(angle))-\(down)*sin(\(angle))':"
        + "y\(index)='240+\(y)+\(across)*sin(\(angle))+\(down)*cos(\(angle))'"
    }
    return "perspective=eval=frame:" + corners.joined(separator: ":").replacing("T", with: "(in/15)") + ",scale=480:360"
  }

  func analyze<Request: VideoAnalyzer.Request>(_ path: BytePath, for request: Request) async throws -> Request.Result {
    try await analyzer.analyze(.init(id: .init("\(path.name)"), kind: .url(path.fileURL)), for: request).get()
  }

  func highlights(_ graph: String, usesFaces: Bool = false) async throws -> [HighlightAnalysisRequest.Highlight] {
    let path = try sandbox.film("\(ShortID.random(length: 6)).mp4", seconds: 12, graph)
    return try await analyze(path, for: HighlightAnalysisRequest(usesFaces: usesFaces)).rankedHighlights
  }

  /// From the fifth second to the eighth, over a quiet room.
  func highlights(hearing sound: String) async throws -> [HighlightAnalysisRequest.Highlight] {
    let room = "anoisesrc=c=pink:a=0.004:seed=1[room]"
    let event = "\(sound),volume=0:enable='not(between(t,5,8))'[event]"
    return try await highlights("\(Sandbox.table);\(room);\(event);[room][event]amix=normalize=0")
  }

  func expectOne(_ found: [HighlightAnalysisRequest.Highlight], of kind: HighlightReason.Kind) {
    #expect(found.map(\.causes.first?.kind) == [kind])
    #expect(
      found.hasOnly { (3.5...5).contains($0.timeRange.start.seconds) && (8...9.5).contains($0.timeRange.end.seconds) })
  }

  @Test(arguments: cameras.keys.sorted()) func onlyTheSubjectCountsWhateverTheCameraDoes(camera: String) async throws {
    let filter = try #require(Self.cameras[camera])
    func world(moving: String) -> String {
      "[0]scale=640:480,setsar=1,fps=15[t];[1]scale=80:-2[p];[t][p]overlay=x='280+\(moving)':y=190,\(filter)"
    }
    #expect(try await highlights(world(moving: "0")).isEmpty)
    expectOne(try await highlights(world(moving: "80*sin((clip(t,5,8)-5)*PI)")), of: .movement)
  }

  @Test func aZoomIntoAPortraitIsNoHighlightButSomeoneWhoComesCloseIs() async throws {
    let wall = "[0]scale=640:480,setsar=1,fps=15[t];"
    let zoom = Self.view(reach: "300-60*(clip(T,5,8)-5)")
    #expect(try await highlights(wall + "[1]scale=130:-2[p];[t][p]overlay=255:170,\(zoom)", usesFaces: true).isEmpty)
    let growing = "[1]loop=-1:1,fps=15,scale=w='130+65*(clip(t,5,8)-5)':h=-2:eval=frame[p];"
    let found = try await highlights(wall + growing + "[t][p]overlay=x='320-w/2':y='240-h/2'", usesFaces: true)
    #expect(found.count == 1 && found.hasOnly { $0.reasons.contains("someone comes close") })
  }

  @Test func cheersLaughterAndVoicesAreToldApart() async throws {
    let crowd = "anoisesrc=a=0.9:seed=2,highpass=700,highpass=700,lowpass=2300,lowpass=2300"
    expectOne(try await highlights(hearing: crowd), of: .cheer)
    let laugh = Self.voice(pitch: 290, strongest: 4) + "*pow(sin(PI*5*t),4)"
    expectOne(try await highlights(hearing: "aevalsrc='\(laugh)'"), of: .laughter)
    let vowels = [1, 4, 7].enumerated().map { Self.voice(pitch: 150, strongest: $1) + "*eq(mod(floor(t*3),3),\($0))" }
    let talk = "(\(vowels.joined(separator: "+")))*pow(sin(PI*3*t),2)"
    expectOne(try await highlights(hearing: "aevalsrc='\(talk)'"), of: .voices)
  }

  /// They are like rain, barks, an engine and a crow.
  @Test(arguments: [
    "anoisesrc=a=0.6:seed=2,highpass=500,lowpass=3000",
    "aevalsrc='\(voice(pitch: 500, strongest: 2))*lt(mod(t,0.55),0.15)'",
    "aevalsrc='\(voice(pitch: 130, strongest: 5))*(0.7+0.3*sin(t*7))'",
    "aevalsrc='\(voice(pitch: 600, strongest: 2))*lt(mod(t-5,1.6),1.4)'",
  ])
  func anyOtherSoundIsOnlyCalledLoud(sound: String) async throws {
    let kinds = try await highlights(hearing: sound).flatMap(\.causes).map(\.kind)
    #expect(kinds.allSatisfy { $0 == .loudSound }, "\(kinds)")
  }

  @Test func aLectureIsNotLaughter() async throws {
    let kinds = try await analyze(Checkout.lecture, for: HighlightAnalysisRequest(usesFaces: false)).rankedHighlights
      .flatMap(
        \.causes
      ).map(\.kind)
    #expect(kinds.contains(.voices) && !kinds.contains(.laughter) && !kinds.contains(.cheer))
  }

  /// Something moves from the fifth second to the eighth, while words are said across both ends of that.
  @Test(arguments: [0, 0.3, 0.6]) func aHighlightDoesNotCutThroughAWord(delay: Double) async throws {
    let world =
      "[0]scale=480:360,setsar=1,fps=15[t];[1]scale=80:-2[p];[t][p]overlay=x='200+80*sin((clip(t,5,8)-5)*PI)':y=130"
    let words = Self.voice(pitch: 150, strongest: 3) + "*lt(mod(t+\(delay),0.9),0.6)"
    let found = try await highlights("\(world);aevalsrc='\(words)'")
    let ends = found.flatMap { [$0.timeRange.start.seconds, $0.timeRange.end.seconds] }
    #expect(ends.hasOnly { ($0 + delay).truncatingRemainder(dividingBy: 0.9) > 0.6 }, "\(ends)")
  }

  @Test(arguments: [
    "anoisesrc=c=brown:a=0.9:seed=3,tremolo=f=1.3:d=0.6",
    "aevalsrc='0.9*(2*random(0)-1)*exp(-60*mod(t,0.7))'",
  ])
  func windAndKnocksAreNoHighlight(sound: String) async throws {
    #expect(try await highlights(hearing: sound).isEmpty)
  }

  @Test(arguments: [
    "[0]scale=640:480,setsar=1,fps=15,gblur=sigma=2.5:enable='not(between(t,8,10))'",
    "[0]scale=640:480,setsar=1,fps=15,"
      + view(x: "30*sin(T*19)*(1-between(T,8,10))", y: "25*sin(T*13)*(1-between(T,8,10))"),
  ])
  func theKeyFrameIsWhereThePictureIsSharpAndSteady(graph: String) async throws {
    let path = try sandbox.film("a.mp4", seconds: 12, graph)
    #expect(
      (8...10).contains(try await analyze(path, for: KeyFrameAnalysisRequest(usesFaces: false)).timestamp.seconds))
  }

  @Test func theSameMovementRanksLowerWhileThePictureIsBlurred() async throws {
    let moves = "80*sin((clip(t,1,3)-1)*PI)+80*sin((clip(t,8,10)-8)*PI)"
    let world = "[0]scale=480:360,setsar=1,fps=15[t];[1]scale=110:-2[p];[t][p]overlay=x='190+\(moves)':y=110"
    for (blurred, sharp) in [("between(t,0.5,3.5)", 9.0), ("between(t,7.5,10.5)", 2.0)] {
      let best = try #require(try await highlights(world + ",gblur=sigma=3:enable='\(blurred)'").first)
      #expect(best.timeRange.seconds.contains(sharp))
    }
  }
}
