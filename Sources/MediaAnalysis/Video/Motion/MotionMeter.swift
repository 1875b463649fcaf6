import Foundation

/// What moved between one measured frame and the previous one.
struct Motion: Sendable {
  /// The share of the picture that moved independently of the camera.
  var subject = 0.0
  /// The share of the picture's edges that moved independently of the camera.
  var atEdges = 0.0
  /// How fast the camera pans, turns and zooms, in long sides of the picture per second.
  var cameraSpeed = 0.0
  /// How much the camera's velocity has changed since the previous frame, in the same unit.
  var shake = 0.0
  /// The logarithm of how much the camera has enlarged things.
  var zoom = 0.0
  /// Whether the camera could not be followed, because of a cut or wild movement. The values above are then not known.
  var isLost = false
  /// How much the two frames differ without being aligned, in grey levels.
  var difference = 0.0
}

/// Separates the camera's motion from that of the things in front of it.
struct MotionMeter {
  /// The patches that moved in the latest frame, or nil if the camera was lost.
  private(set) var moved: MovedPatches?
  private var previous: (pyramid: PatchTracker.Pyramid, time: Double)?
  /// How the camera moved up to the latest frame.
  private(set) var lastCamera = Homography.still
  /// The camera's latest velocity at each of four points, in long sides per second. It is empty if that is not known.
  private var lastVelocities: [Pixel] = []
  private var wasStill = true

  /// Measures the motion since the previous picture. Returns nil for the first.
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
    motion.subject = moved?.movedShares.reduce(0, +) ?? 0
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

  /// In a picture of one thing on a blank background, it is impossible to tell whether the thing or the camera moved. A
  /// camera that was still is then assumed to stay still.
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
