import Basics

/// How the movement in one frame compares with what is usual in its video.
struct Rarity: Sendable {
  /// How many times more the two most unusual patches changed than is usual there. Water and leaves stay near 1.
  var surprise = 0.0
  /// The share of the picture that moved, without the places where such movement goes on throughout.
  var freshShare = 0.0
  /// The middle of the unusual movement, from 0 to 1 across and down the picture.
  var centre = Point(0.5, 0.5)
}

/// Judges the change of each patch against what is usual at its place in the scene, in the seconds before and after.
///
/// It holds only the last `window` seconds, and judges a frame once that is in their middle.
struct RarityMeter {
  private struct Frame {
    /// The frame's number among those that were added.
    let number: Int
    var map: ChangeMap
    let view: View
  }

  /// The frames of one second, as they lie in the view at its middle.
  private struct Second {
    let frames: [Frame]
    let view: View
    /// Each patch's largest change.
    let largest: [Float]
    /// The second largest change in or beside each patch. The largest may be a flash, or a codec's key frame.
    let peaks: [Float]

    init(_ unaligned: [Frame]) {
      let middle = unaligned[unaligned.count / 2].view
      view = middle
      frames = unaligned.map { frame in
        var aligned = frame
        aligned.map = frame.map.shifted { middle.point($0, in: frame.view) ?? $0 }
        return aligned
      }
      largest = frames.dropFirst().reduce(frames[0].map.changes) { zip($0, $1.map.changes).map(max) }
      let spread = frames.map(\.map.spreadChanges)
      var highest = spread[0]
      var runnersUp = frames.count == 1 ? highest : highest.map { _ in 0 }
      for changes in spread.dropFirst() {
        for (patch, change) in changes.enumerated() {
          runnersUp[patch] = max(runnersUp[patch], min(change, highest[patch]))
          highest[patch] = max(highest[patch], change)
        }
      }
      peaks = runnersUp
    }
  }

  /// Where the camera looks, as the map from a frame's points to those of the scene. It ignores a roll of the camera.
  private struct View {
    var origin = Pixel.zero
    var scale: Float = 1
    /// The number of the run of frames through which the camera could be followed.
    var run = 0

    /// Returns where a point of this view is in another, or nil if the camera was lost between them.
    func point(_ point: Pixel, in other: View) -> Pixel? {
      run == other.run ? (origin + point * scale - other.origin) / other.scale : nil
    }
  }

  /// The seconds over which movement that comes again and again, such as traffic or gusts, is recognized.
  private static let window = 40
  /// A change of this many grey levels may be grain or compression.
  static let grain: Float = 6

  private var view = View()
  private var open: (start: Double, frames: [Frame]) = (0, [])
  private var seconds: [Second] = []
  /// How many of `seconds` have been judged.
  private var judgedCount = 0
  private var rarities: [Rarity] = []

  /// Adds a frame. `moved` is nil if there is no earlier frame, or if the camera was lost.
  mutating func add(_ moved: MovedPatches?, camera: Homography, at time: Double) {
    rarities.append(Rarity())
    guard let map = moved.map(ChangeMap.init), !map.changes.isEmpty else {
      view = View(run: view.run + 1)
      return
    }
    let diagonal = camera.source(of: map.size * 0.8) - camera.source(of: map.size * 0.2)
    let zoom = diagonal.length / (map.size * 0.6).length
    view.origin += (camera.source(of: map.size / 2) - map.size / 2 * zoom) * view.scale
    view.scale *= zoom
    if !(0.01...100).contains(view.scale) { view = View(run: view.run + 1) }
    if time >= open.start + 1 { closeSecond(next: time.rounded(.down)) }
    open.frames.append(Frame(number: rarities.count - 1, map: map, view: view))
  }

  /// Returns the rarity of every frame that was added.
  func finished() -> [Rarity] {
    var rest = self
    rest.closeSecond(next: 0)
    rest.judge(upTo: rest.seconds.count)
    return rest.rarities
  }

  private mutating func closeSecond(next: Double) {
    if !open.frames.isEmpty { seconds.append(Second(open.frames)) }
    open = (next, [])
    guard seconds.count > Self.window else { return }
    judge(upTo: Self.window / 2 + 1)
    seconds.removeFirst()
    judgedCount -= 1
  }

  private mutating func judge(upTo end: Int) {
    for index in judgedCount..<end {
      let habits = seconds[index].largest.indices.map { habit(of: $0, in: index) }
      for frame in seconds[index].frames { rarities[frame.number] = Self.rarity(of: frame.map, habits: habits) }
    }
    judgedCount = end
  }

  /// Follows a patch's place in the scene through the window. That is not worth the time for a patch that was still.
  private func habit(of patch: Int, in index: Int) -> Habit {
    let own = seconds[index]
    guard own.largest[patch] > Self.grain else { return Habit() }
    let map = own.frames[0].map
    let changes = seconds.map { second in
      own.view.point(map.middle(of: patch), in: second.view).flatMap(map.patch(near:)).map { second.peaks[$0] }
    }
    return Habit(changes: changes, at: index)
  }

  private static func rarity(of map: ChangeMap, habits: [Habit]) -> Rarity {
    // A shake or a change of focus changes most patches at once, and must not count in any.
    let floor = grain + 2 * map.changes.sorted()[map.changes.count / 2]
    let surprises = zip(map.changes, habits).map { $0 / ($1.usual + floor) }
    let highest = surprises.reduce((first: Float(0), second: Float(0))) {
      (max($0.first, $1), max($0.second, min($0.first, $1)))
    }
    var rarity = Rarity(surprise: Double(highest.first + highest.second) / 2)
    var weighted: (sum: Pixel, weight: Float) = (.zero, 0)
    for (patch, change) in map.changes.enumerated() where change > 0 {
      let freshness = ramp(Double(change / (habits[patch].throughout + grain / 2)), 0.9, 1.4)
      rarity.freshShare += Double(map.movedShares[patch]) * freshness
      // Many patches that are barely surprising must not draw the middle away from a few that are very much so.
      let weight = max(0, surprises[patch] - (1 + highest.second) / 2)
      weighted = (weighted.sum + map.middle(of: patch) * weight, weighted.weight + weight)
    }
    if weighted.weight > 0 { rarity.centre = Point(weighted.sum / weighted.weight / map.size) }
    return rarity
  }
}
