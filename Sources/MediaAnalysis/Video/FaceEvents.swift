import Basics
import Foundation

/// One face in one look at a video.
struct FaceSighting: Sendable {
  /// The same for all sightings of one stay.
  let stay: Int
  let time: Double
  let box: Box
  /// The face's width over the picture's short side.
  let size: Double
  /// From 0 for a profile to 1 for a face that is turned to the camera.
  let facing: Double
  /// The share of it that moved on its own.
  var movement = 0.0
}

/// What the people in a video do, for each span of its timeline.
struct FaceEvents {
  struct Event {
    let kind: HighlightReason.Kind
    /// From 0 to 1.
    let strength: Double
    let sighting: FaceSighting
  }

  /// In seconds: how long an arrival is news, and how far back an approach is measured.
  private static let arrivalLength = 1.5
  private static let approachLength = 3.0

  private var bySpan: [[Event]]
  private let bestFrames: [Int: HighlightReason.Sighting]

  /// - Parameter bestFrames: Of each stay, by its number.
  init(_ sightings: [FaceSighting], bestFrames: [Int: HighlightReason.Sighting], samples: [Sample], timeline: Timeline)
  {
    self.bestFrames = bestFrames
    bySpan = Array(repeating: [], count: timeline.count)
    let camera = CameraPath(samples, timeline: timeline)
    let stays = Dictionary(grouping: sightings, by: \.stay).sorted(on: \.key).map(\.value)
    // A face seen only once may be a mistake of the detector's.
    for stay in stays where stay.count > 1 {
      let start = stay[0].time
      let arrives = start > 1 && stay[stay.count - 1].time - start >= 1 && !camera.hasBroughtIntoView(at: start)
      for (index, sighting) in stay.enumerated() {
        let earlier = stay[..<index].reversed().prefix { sighting.time - $0.time <= Self.approachLength }
        // A zoom makes a face larger too, and is the camera's doing.
        let growth = earlier.map { log(sighting.size / $0.size) - camera.zoom(from: $0.time, to: sighting.time) }.max()
        let nearness = ramp(sighting.size, 0.05, 0.2)
        add(.face, nearness * sighting.facing, sighting, timeline)
        add(.approach, ramp(growth ?? 0, log(1.35), log(1.8)) * ramp(sighting.size, 0.06, 0.12), sighting, timeline)
        add(.movement, ramp(sighting.movement, 0.2, 0.5), sighting, timeline)
        if arrives && sighting.time - start < Self.arrivalLength {
          add(.arrival, ramp(sighting.size, 0.03, 0.08), sighting, timeline)
        }
      }
    }
  }

  /// Of the strongest event of this kind in each span.
  func strengths(of kind: HighlightReason.Kind) -> [Double] {
    bySpan.map { events in events.filter { $0.kind == kind }.map(\.strength).max() ?? 0 }
  }

  /// Who does this most in these spans. Nil if they do it in few of them.
  func actor(of kind: HighlightReason.Kind, in spans: ClosedRange<Int>) -> HighlightReason.Sighting? {
    let doing = bySpan[spans].compactMap { events in events.filter { $0.kind == kind }.max(on: \.strength) }
    guard kind != .movement || doing.map(\.strength).reduce(0, +) >= Double(spans.count) / 3 else { return nil }
    let byStay = Dictionary(doing.map { ($0.sighting.stay, $0.strength * $0.sighting.size) }, uniquingKeysWith: +)
    return byStay.sorted(on: \.key).max(on: \.value).flatMap { bestFrames[$0.key] }
  }

  private mutating func add(
    _ kind: HighlightReason.Kind, _ strength: Double, _ sighting: FaceSighting, _ timeline: Timeline
  ) {
    guard strength > 0 else { return }
    let event = Event(kind: kind, strength: strength, sighting: sighting)
    // A look may come a little before its half second.
    bySpan[timeline.span(at: sighting.time + 0.1)].append(event)
  }
}

/// What the camera did in each span.
private struct CameraPath {
  private let timeline: Timeline
  private var zooms: [Double]
  private var isSweeping: [Bool]

  init(_ samples: [Sample], timeline: Timeline) {
    self.timeline = timeline
    zooms = Array(repeating: 0, count: timeline.count)
    isSweeping = Array(repeating: false, count: timeline.count)
    for sample in samples {
      guard let motion = sample.motion else { continue }
      // A glimpse tells of the time before it.
      let span = timeline.span(at: sample.time - 0.01)
      zooms[span] += motion.zoom
      isSweeping[span] = isSweeping[span] || motion.isLost || motion.cameraSpeed > 0.25
    }
  }

  func zoom(from start: Double, to end: Double) -> Double {
    zooms[timeline.span(at: start + 0.1)..<timeline.span(at: end + 0.1)].reduce(0, +)
  }

  /// Whether a cut or a pan explains a face that is new at this time.
  func hasBroughtIntoView(at time: Double) -> Bool {
    isSweeping[timeline.span(at: time - 1)...timeline.span(at: time)].contains(true)
  }
}
