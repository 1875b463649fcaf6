import Basics
import Model
import Screen

extension Context {
  /// Returns the placement of a photo, or of a still from a video, as large as the area allows.
  func placement(of item: Item, region: Box = .whole, outlines: [PictureSource.Outline] = [], in area: Rect)
    -> Placement<PictureSource>
  {
    let rect = fit(item.size.part(region), in: area)
    let preview = PictureSource.preview(item: item.id)
    guard item.kind == .photo else {
      return Placement((item.hit?.time).map { .storedFrame(item: item.id, time: $0) } ?? preview, in: rect)
    }
    var placement = Placement(
      .photo(item: item.id, region: region, outlines: outlines), standIn: region == .whole ? preview : nil, in: rect)
    placement.keepsLast = true
    return placement
  }

  /// Returns the placement of a video's exact frame, as large as the area allows. The last frame stays until it comes.
  func placement(ofFrameAt time: Double, of video: Item, isPlaying: Bool, in area: Rect) -> Placement<PictureSource> {
    var placement = Placement<PictureSource>(.frame(item: video.id, time: time), in: fit(video.size, in: area))
    placement.isMoving = isPlaying
    placement.keepsLast = true
    return placement
  }
}
