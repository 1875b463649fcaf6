import Basics
import Foundation

/// One face in one frame of a video.
struct FaceSighting: Sendable {
  /// The number of the track that this sighting belongs to.
  let track: Int
  let time: Double
  let box: Box
  /// The face's width divided by the picture's short side.
  let size: Double
  /// How frontal the face is, from 0 for a profile to 1 for a face that is turned to the camera.
  let facing: Double
  /// The share of the face that moved independently of the camera.
  var movement = 0.0
}

/// What the people in a video do, for each span of its timeline.
struct FaceEvents {
  struct Event {
    let kind: HighlightReason.Kind
    /// How pronounced the event is, from 0 to 1.
    let strength: Double
    let sighting: FaceSighting
  }

  /// How long an arrival counts as an event, and how far back an approach is measured. Both are in seconds.
  private static let arrivalLength = 1.5
  private static let approachLength = 3.0

  private var bySpan: [[Event]]
  private let bestFrames: [Int: HighlightReason.Sighting]

  /// - Parameter bestFrames: The best frame of each track that shows a face, by the track's number.
  init(_ sightings: [FaceSighting], bestFrames: [Int: HighlightReason.Sighting], samples: [Sample], timeline: Timeline)
  {
    self.bestFrames = bestFrames
    bySpan = Array(repeating: [], count: timeline.count)
    let camera = CameraPath(samples, timeline: timeline)
    let tracks = Dictionary(grouping: sightings.filter { bestFrames[$0.track] != nil }, by: \.track).sorted(on: \.key)
      .map(\.value)
    // A face that was seen only once may be a false detection.
    for track in tracks where track.count > 1 {
      let start = track[0].time
      let arrives = start > 1 && track[track.count - 1].time - start >= 1 && !camera.hasBroughtIntoView(at: start)
      for (index, sighting) in track.enumerated() {
        let earlier = track[..<index].reversed().prefix { sighting.time - $0.time <= Self.approachLength }
        // A zoom makes a face larger too, so the camera's zoom is subtracted.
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

  /// Returns the strength of the strongest event of this kind in each span.
  func strengths(of kind: HighlightReason.Kind) -> [Double] {
    bySpan.map { events in events.filter { $0.kind == kind }.map(\.strength).max() ?? 0 }
  }

  /// Returns the person who does this most in these spans. For movement it returns nil if people move in only a few of
  /// them.
  func actor(of kind: HighlightReason.Kind, in spans: ClosedRange<Int>) -> HighlightReason.Sighting? {
    let doing = bySpan[spans].compactMap { events in events.filter { $0.kind == kind }.max(on: \.strength) }
    guard kind != .movement || doing.map(\.strength).reduce(0, +) >= Double(spans.count) / 3 else { return nil }
    let byTrack = Dictionary(doing.map { ($0.sighting.track, $0.strength * $0.sighting.size) }, uniquingKeysWith: +)
    return byTrack.sorted(on: \.key).max(on: \.value).flatMap { bestFrames[$0.key] }
  }

  private mutating func add(
    _ kind: HighlightReason.Kind, _ strength: Double, _ sighting: FaceSighting, _ timeline: Timeline
  ) {
    guard strength > 0 else { return }
    let event = Event(kind: kind, strength: strength, sighting: sighting)
    // A frame may come a little before the start of its span, so its time is moved forward.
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
      // A sample describes the motion that led up to it, so it belongs to the span just before.
      let span = timeline.span(at: sample.time - 0.01)
      zooms[span] += motion.zoom
      isSweeping[span] = isSweeping[span] || sample.isSweep
    }
  }

  func zoom(from start: Double, to end: Double) -> Double {
    zooms[timeline.span(at: start + 0.1)..<timeline.span(at: end + 0.1)].reduce(0, +)
  }

  /// Returns whether a cut or a pan explains a face that is new at this time.
  func hasBroughtIntoView(at time: Double) -> Bool {
    isSweeping[timeline.span(at: time - 1)...timeline.span(at: time)].contains(true)
  }
}
