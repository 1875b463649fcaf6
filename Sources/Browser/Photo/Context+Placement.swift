import Basics
import Model
import Screen

extension Context {
  /// A photo as large as the area lets it be, or a still of a video.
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
}
