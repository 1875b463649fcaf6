/// Works out how the camera moved between two frames, from a grid of tracked patches.
struct CameraFinder {
  private static let spacing = 16
  /// The share of the grid that must agree on a motion. A smaller share could agree by chance, or be a moving subject.
  private static let leastAgreement = 0.15

  let tracker: PatchTracker
  /// How the camera moved between the previous two frames.
  let lastCamera: Homography

  /// Returns the camera's motion, or nil if the frames have too little in common, as at a cut or in a wild swing.
  func camera(near shift: Pixel) -> Homography? {
    let picture = tracker.now[0]
    let points = stride(from: 8, to: picture.height - 4, by: Self.spacing).flatMap { y in
      stride(from: 8, to: picture.width - 4, by: Self.spacing).map { x in Pixel(Float(x), Float(y)) }
    }.filter(tracker.canTrack)
    // The overall shift may be that of a large subject. The second guess is therefore that the camera goes on as
    // before.
    var pairs = points.compactMap { track($0, guess: $0 + shift) ?? track($0, guess: lastCamera.source(of: $0)) }
    guard var camera = Homography.fitted(to: pairs) else { return nil }
    if pairs.count < points.count / 2 {
      // A quick turn or zoom moves the edges out of the tracker's reach. They are tried again with the motion found in
      // the middle.
      let tracked = Set(pairs.map(\.point))
      pairs += points.filter { !tracked.contains($0) }.compactMap { track($0, guess: camera.source(of: $0)) }
      camera = Homography.fitted(to: pairs) ?? camera
    }
    let agreeing = pairs.count(where: camera.explains)
    return agreeing >= 6 && Double(agreeing) >= Self.leastAgreement * Double(points.count) ? camera : nil
  }

  private func track(_ point: Pixel, guess: Pixel) -> Homography.Pair? {
    let source = tracker.source(of: point, guess: guess, coarsest: 2)
    let comparison = tracker.compare(point, with: source)
    guard tracker.before[0].holdsPatch(at: source), comparison.difference < 0.2 * comparison.detail else { return nil }
    // The subject is usually in the middle, so the edges say more about the camera.
    return Homography.Pair(point: point, source: source, weight: 0.3 + tracker.now[0].offCentre(point))
  }
}

extension GreyPicture {
  /// Returns how far a point is from the middle, from 0 there to 1 at an edge.
  func offCentre(_ point: Pixel) -> Float {
    max(abs(2 * point.x / Float(width) - 1), abs(2 * point.y / Float(height) - 1))
  }
}
