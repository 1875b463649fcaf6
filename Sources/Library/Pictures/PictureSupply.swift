import Basics
import Database
import Media
import Model
import Platform

/// Makes the pictures that screens show, on threads that background work never occupies.
final class PictureSupply: Sendable {
  private let stores: Stores
  private let decoders = WorkerPool(name: "pictures", threads: Environment.processorCount)

  private let player = Player()

  init(stores: Stores) { self.stores = stores }

  /// Faces and thumbnails fill `size`. Whole pictures fit inside it.
  func picture(_ source: PictureSource, size: PixelSize) async throws -> Bitmap {
    switch source {
    case .face(let id):
      guard let jpeg = try await stores.faces.crop(of: .init(id)) else { throw Problem("the face is no longer stored") }
      return try await decoders.runCancellable { _ in try Bitmap(jpeg: jpeg).filling(size) }
    case .thumbnail(let item):
      let jpeg = try await thumbnail(of: item)
      let subject = try await stores.catalog.read {
        try $0.rows(
          "SELECT x, y, width, height FROM face WHERE item = \(item) AND time IS NULL ORDER BY quality DESC LIMIT 1"
        ) { $0.nextBox() }
      }
      return try await decoders.runCancellable { _ in try Bitmap(jpeg: jpeg).filling(size, keeping: subject.first) }
    case .preview(let item):
      let jpeg = try await thumbnail(of: item)
      return try await decoders.runCancellable { _ in try Bitmap(jpeg: jpeg).fitted(in: size) }
    case .frame(let id, let time):
      let item = try await entry(id).item
      if item.isOffline { return try await picture(.storedFrame(item: id, time: time), size: size) }
      return try await player.use(id, at: item.path) { seeker, cancellation in
        try seeker.frame(at: time, cancellation: cancellation).bitmap(size: seeker.info.size.fitted(in: size))
      }
    case .storedFrame(let id, let time):
      let stored = try await stores.videos.preview(of: entry(id).asset.id, at: time)
      guard let stored else { return try await picture(.preview(item: id), size: size) }
      return try await decoders.runCancellable { _ in try Bitmap(jpeg: stored).fitted(in: size) }
    case .photo(let id, let region, let outlines):
      let (asset, item) = try await entry(id)
      let standIn = item.isOffline ? try await ThumbnailStore(stores: stores).jpeg(for: asset) : nil
      return try await decoders.runCancellable { cancellation in
        let part = PixelSize(
          width: Int(Double(item.size.width) * region.width), height: Int(Double(item.size.height) * region.height))
        let target = part.fitted(in: size)
        let needed = Double(item.size.longSide) * Double(target.width) / Double(max(part.width, 1))
        let whole =
          try standIn.map(Bitmap.init(jpeg:))
          ?? Photo.decode(item.path, longSide: Int(needed), cancellation: cancellation)
        var picture = whole.resampled(region, to: target)
        for outline in outlines { picture.draw(outline, showing: region) }
        return picture
      }
    }
  }

  func frameTime(in id: Int, stepping count: Int, from time: Double) async throws -> Double {
    try await player.use(id, at: entry(id).item.path) { try $0.time(stepping: count, from: time, cancellation: $1) }
  }

  private func entry(_ item: Int) async throws -> (asset: Asset, item: Item) {
    try await stores.catalog.read { try ItemIndex($0).entry(item) }
  }

  /// Made now for an item that was not analyzed.
  private func thumbnail(of id: Int) async throws -> [UInt8] {
    let (asset, item) = try await entry(id)
    let thumbnails = ThumbnailStore(stores: stores)
    if let stored = try await thumbnails.jpeg(for: asset) { return stored }
    let jpeg = try await decoders.runCancellable { cancellation in
      let picture =
        item.kind == .photo
        ? try Photo.decode(item.path, longSide: ThumbnailStore.side, cancellation: cancellation)
        : try FrameSeeker(path: item.path, threads: 1).frame(at: min(item.duration / 4, 2), cancellation: cancellation)
          .bitmap(longSide: ThumbnailStore.side)
      return try picture.limited(toLongSide: ThumbnailStore.side).jpeg()
    }
    // Not after a wipe that came meanwhile. The picture is worth showing even if the disk is full.
    try? await stores.directory.whileEditing {
      _ = try await entry(id)
      try await thumbnails.store(jpeg, for: asset)
    }
    return jpeg
  }
}

extension Bitmap {
  func fitted(in bounds: PixelSize) -> Bitmap { resampled(to: size.fitted(in: bounds)) }

  /// Cuts off what does not fit, away from the subject.
  fileprivate func filling(_ target: PixelSize, keeping subject: Box? = nil) -> Bitmap {
    let (across, down) = (min(1, target.aspect / size.aspect), min(1, size.aspect / target.aspect))
    let x = ((subject?.midX ?? 0.5) - across / 2).clamped(to: 0...1 - across)
    let y = ((subject?.midY ?? 0.4) - down * 0.4).clamped(to: 0...1 - down)
    return resampled(Box(x: x, y: y, width: across, height: down), to: target)
  }

  /// The current face gets a thicker line as well as a colour.
  fileprivate mutating func draw(_ outline: PictureSource.Outline, showing region: Box) {
    let thickness = max(1, size.longSide / 400) * (outline.isCurrent ? 2 : 1)
    let colour: [UInt8] = outline.isCurrent ? [255, 214, 64] : [255, 255, 255]
    let (left, right) = [outline.box.x, outline.box.maxX].map { Int(($0 - region.x) / region.width * Double(width)) }
      .pair
    let (top, bottom) = [outline.box.y, outline.box.maxY].map { Int(($0 - region.y) / region.height * Double(height)) }
      .pair
    for y in (top - thickness..<bottom + thickness).clamped(to: 0..<height) {
      for x in (left - thickness..<right + thickness).clamped(to: 0..<width)
      where x < left || x >= right || y < top || y >= bottom {
        for channel in 0..<3 { pixels[(y * width + x) * 3 + channel] = colour[channel] }
      }
    }
  }
}

extension [Int] {
  fileprivate var pair: (Int, Int) { (self[0], self[1]) }
}
