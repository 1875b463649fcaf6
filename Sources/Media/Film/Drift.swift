import Basics

/// The slow move of a film's view across a photo. Boxes run from 0 to 1 across the backdrop that the photo lies on.
struct Drift {
  /// The nearer view is this share of the wider one.
  private static let zoom = 0.92
  /// A photo is cropped to the film's shape only if this share of it stays.
  private static let leastKept = 0.66
  /// The room around faces for hair and chin, as a share of their height.
  private static let headroom = 0.35

  /// The proportions of the backdrop. They are the photo's own, unless it is shown whole between blurred sides.
  let backdropAspect: Double
  /// Where the photo lies on the backdrop.
  let photo: Box
  let wide: Box
  let near: Box

  /// - Parameter faces: The box around all the faces in the photo.
  init(photo size: PixelSize, faces: Box?, film: PixelSize) {
    let across = min(1, film.aspect / size.aspect)
    let down = min(1, size.aspect / film.aspect)
    let heads = faces.map { faces in
      let room = Self.headroom * min(faces.height, 0.4)
      return Box(midX: faces.midX, midY: faces.midY, width: faces.width + room, height: faces.height + 2 * room)
        .intersection(.whole)
    }
    let isCropped = across * down >= Self.leastKept && heads?.width ?? 0 <= across && heads?.height ?? 0 <= down
    backdropAspect = isCropped ? size.aspect : film.aspect
    let photo = isCropped ? .whole : Box(midX: 0.5, midY: 0.5, width: down, height: across)
    self.photo = photo
    let kept = heads.map {
      Box(
        x: photo.x + $0.x * photo.width, y: photo.y + $0.y * photo.height, width: $0.width * photo.width,
        height: $0.height * photo.height)
    }
    let (width, height) = isCropped ? (across, down) : (1, 1)
    // The middle of a picture looks right a little above its true middle.
    wide = Self.view(Box(midX: 0.5, midY: 0.45, width: width, height: height), keeping: kept, in: .whole)
    let zoom = min(1, max(Self.zoom, (kept?.width ?? 0) / width, (kept?.height ?? 0) / height))
    let toward = kept ?? wide
    near = Self.view(
      Box(midX: toward.midX, midY: toward.midY, width: width * zoom, height: height * zoom), keeping: kept, in: wide)
  }

  /// Moves a view as little as it takes to hold the faces, and to stay within bounds.
  private static func view(_ wanted: Box, keeping faces: Box?, in bounds: Box) -> Box {
    var view = wanted
    if let faces {
      view.x = min(max(view.x, faces.maxX - view.width), faces.x)
      view.y = min(max(view.y, faces.maxY - view.height), faces.y)
    }
    return view.moved(into: bounds)
  }

  /// Returns the view after a share of the photo's time. The move slows to a stop, so that the dissolve into the next
  /// part starts from a picture at rest.
  func view(at share: Double, movingIn: Bool) -> Box {
    let eased = 1 - (1 - share) * (1 - share)
    let nearness = movingIn ? eased : 1 - eased
    func between(_ side: (Box) -> Double) -> Double { side(wide) + (side(near) - side(wide)) * nearness }
    return Box(x: between(\.x), y: between(\.y), width: between(\.width), height: between(\.height))
  }
}
