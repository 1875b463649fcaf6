import Foundation

/// What moved between one glimpse and the one before it.
struct Motion: Sendable {
  /// The share of the picture that moved on its own.
  var subject = 0.0
  /// The same for the picture's edges alone.
  var atEdges = 0.0
  /// How fast the camera pans, turns and zooms, as the picture's long sides a second.
  var cameraSpeed = 0.0
  /// How much that has changed since the glimpse before, in the same unit.
  var shake = 0.0
  /// The logarithm of how much the camera has enlarged things.
  var zoom = 0.0
  /// The camera could not be followed: a cut, or wild movement. Nothing above is known then.
  var isLost = false
  /// How far the two frames differ where they lie, in grey levels.
  var difference = 0.0
}

/// Parts the camera's motion from what moves before it.
struct MotionMeter {
  /// Of the last glimpse. Nil where the camera was lost.
  private(set) var moved: MovedPatches?
  private var previous: (pyramid: PatchTracker.Pyramid, time: Double)?
  private var lastCamera = Homography.still
  /// At each probe, in long sides a second. Empty where it is not known.
  private var lastVelocities: [Pixel] = []
  private var wasStill = true

  /// Nil for the first picture.
  mutating func measure(_ pyramid: PatchTracker.Pyramid, at time: Double) -> Motion? {
    defer { previous = (pyramid, time) }
    guard let previous else { return nil }
    let tracker = PatchTracker(now: pyramid, before: previous.pyramid)
    let (shift, difference) = tracker.overallShift()
    var motion = Motion(difference: Double(difference))
    let found =
      wasStill && Self.showsOneThingOnBlankGround(tracker)
      ? .still : CameraFinder(tracker: tracker, lastCamera: lastCamera).camera(near: shift)
    lastCamera = found ?? .still
    guard let camera = found else {
      motion.isLost = true
      moved = nil
      lastVelocities = []
      wasStill = false
      return motion
    }
    moved = MovedPatches(tracker, camera: camera)
    motion.subject = moved?.share ?? 0
    motion.atEdges = moved?.shareAtEdges ?? 0

    let size = Pixel(Float(pyramid[0].width), Float(pyramid[0].height))
    let probes = [Pixel(0.2, 0.2), Pixel(0.8, 0.2), Pixel(0.2, 0.8), Pixel(0.8, 0.8)].map { $0 * size }
    let sources = probes.map(camera.source)
    let velocities = zip(probes, sources).map { ($0 - $1) / size.max() / Float(time - previous.time) }
    motion.cameraSpeed = velocities.map { Double($0.length) }.mean
    motion.shake = zip(velocities, lastVelocities).map { Double(($0 - $1).length) }.mean
    motion.zoom = log(Double((probes[3] - probes[0]).length / max((sources[3] - sources[0]).length, 1)))
    lastVelocities = velocities
    wasStill = motion.cameraSpeed < 0.01
    return motion
  }

  /// Such a picture cannot tell which of the two moved, and a camera that stood still is taken to stay so.
  private static func showsOneThingOnBlankGround(_ tracker: PatchTracker) -> Bool {
    let picture = tracker.now[0]
    var detailed = 0
    let mostDetailed = picture.width * picture.height / (Patch.side * Patch.side) / 4
    for y in stride(from: 4, through: picture.height - 4, by: Patch.side) {
      for x in stride(from: 4, through: picture.width - 4, by: Patch.side) {
        let point = Pixel(Float(x), Float(y))
        guard tracker.compare(point, with: point).detail > Patch.noise / 4 else { continue }
        detailed += 1
        if detailed > mostDetailed { return false }
      }
    }
    return true
  }
}
