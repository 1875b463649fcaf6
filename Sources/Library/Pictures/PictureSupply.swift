import Analyses
import Basics
import Catalog
import Decisions
import Media
import MediaAnalysis
import Metadata
import Model
import Platform

/// Makes the pictures that screens show, on threads that background work never occupies. It waits for no lock.
struct PictureSupply: Sendable {
  /// A thumbnail is stored only if `showsAsset` says that it is known to show the item's content.
  private typealias Thumbnail = (jpeg: [UInt8], showsAsset: Bool)

  /// The long side, in pixels, of the previews that iPhones write.
  private static let smallestPreview = 320
  /// The side of the square that is cut around an added face, as a multiple of the face's longer side.
  private static let cropAroundFace = 1.5
  /// A frame whose brightness varies by less than this is taken for the start of a fade.
  private static let leastContrast = 32.0

  let directory: DataDirectory
  let catalog: Catalog
  let thumbnails: ThumbnailStore
  let faces: FaceGroupAnalyzer
  let videos: VideoAnalyzer
  private let decoders = WorkerPool(name: "pictures", threads: Environment.processorCount)
  private let openVideo = OpenVideo()

  /// Returns a picture. Faces and thumbnails fill `size`, and whole pictures fit inside it.
  func picture(_ source: PictureSource, size: PixelSize, finestLine: Int = 1) async throws -> Bitmap {
    switch source {
    case .face(let id):
      guard let jpeg = try await faces.crop(of: id.inAnalyzer) else { return try await addedFace(id, size: size) }
      return try await decoders.runCancellable { _ in try Bitmap(jpeg: jpeg).filling(size) }
    case .crowd(let ids):
      let crowd = CrowdPainter(faceCount: ids.count, size: size)
      var members: [Bitmap] = []
      for id in ids { members.append(try await picture(.face(id), size: crowd.sizeOfFace)) }
      return try await decoders.runCancellable { [members] _ in crowd.paint(members) }
    case .thumbnail(let item, let people): return try await tile(of: item, showing: people, size: size)
    case .enlargement(let id, let people):
      let item = try await entry(id).item
      guard item.kind == .photo else { return try await tile(of: id, showing: people, size: size) }
      let subject = try await catalog.read { try $0.faces.subject(of: id, preferring: people) }
      let region = item.size.region(filling: size, keeping: subject?.box)
      let part = try await photo(id, region: region, size: size)
      return try await decoders.runCancellable { _ in part.filling(size) }
    case .preview(let item):
      let jpeg = try await thumbnail(of: item)
      return try await decoders.runCancellable { _ in try Bitmap(jpeg: jpeg).fitted(in: size) }
    case .frame(let id, let time):
      let item = try await entry(id).item
      if item.isOffline { return try await picture(.storedFrame(item: id, time: time), size: size) }
      return try await openVideo.use(id, at: item.path) { seeker, cancellation in
        try seeker.frame(at: time, cancellation: cancellation).bitmap(size: seeker.info.size.fitted(in: size))
      }
    case .storedFrame(let id, let time):
      let stored = try await videos.preview(of: entry(id).asset.id.rawValue, at: time)
      guard let stored else { return try await picture(.preview(item: id), size: size) }
      return try await decoders.runCancellable { _ in try Bitmap(jpeg: stored).fitted(in: size) }
    case .map(let view, let colours):
      return try await decoders.runCancellable { _ in
        MapPainter(view: view, size: size, colours: colours, finestLine: finestLine).paint()
      }
    case .photo(let id, let region, let outlines):
      var picture = try await photo(id, region: region, size: size)
      for outline in outlines.sorted(on: { $0.isCurrent ? 1 : 0 }) {
        picture.draw(outline, showing: region, finestLine: finestLine)
      }
      return picture
    }
  }

  func frameTime(in id: ItemID, stepping count: Int, from time: Double) async throws -> Double {
    try await openVideo.use(id, at: entry(id).item.path) { try $0.time(stepping: count, from: time, cancellation: $1) }
  }

  private func entry(_ item: ItemID) async throws -> (asset: Asset, item: Item) {
    try await catalog.read { try $0.items.entry(item) }
  }

  private func tile(of item: ItemID, showing people: [PersonID], size: PixelSize) async throws -> Bitmap {
    let subject = try await catalog.read { try $0.faces.subject(of: item, preferring: people) }
    var frame: [UInt8]?
    if let time = subject?.time { frame = try await videos.preview(of: entry(item).asset.id.rawValue, at: time) }
    let jpeg = if let frame { frame } else { try await thumbnail(of: item) }
    return try await decoders.runCancellable { _ in try Bitmap(jpeg: jpeg).filling(size, keeping: subject?.box) }
  }

  /// Returns the picture of a face that the user added. It has no stored crop, so it is cut from its photo.
  private func addedFace(_ id: FaceID, size: PixelSize) async throws -> Bitmap {
    guard let face = try await catalog.read({ try $0.faces.shown([id]).first }), let addition = face.addition else {
      throw Problem("the face is no longer stored")
    }
    guard addition == .drawn else { return try await picture(.thumbnail(item: face.item.id), size: size) }
    let whole = face.item.size
    let side = Self.cropAroundFace * max(face.box.width * Double(whole.width), face.box.height * Double(whole.height))
    let square = Box(
      midX: face.box.midX, midY: face.box.midY, width: side / Double(whole.width), height: side / Double(whole.height))
    let part = try await photo(
      face.item.id, region: square.moved(into: .whole), size: PixelSize(side: size.longSide))
    return try await decoders.runCancellable { _ in part.filling(size) }
  }

  private func photo(_ id: ItemID, region: Box, size: PixelSize) async throws
    -> Bitmap
  {
    let (asset, item) = try await entry(id)
    let standIn = item.isOffline ? try await thumbnails.jpeg(for: asset.id) : nil
    return try await decoders.runCancellable { cancellation in
      let target = item.size.part(region).fitted(in: size)
      return try standIn.map { try Bitmap(jpeg: $0).resampled(region, to: target) }
        ?? Photo.open(item.path, turnedTo: item.turnedTo, cancellation: cancellation) {
          try $0.decode(region, to: target)
        }
    }
  }

  /// Returns an item's thumbnail, and makes it now if the item was not analyzed.
  private func thumbnail(of id: ItemID) async throws -> [UInt8] {
    let (asset, item) = try await entry(id)
    if item.kind == .video, let keyFrame = try await videos.keyFrame(of: asset.id.rawValue) { return keyFrame }
    if let stored = try await thumbnails.jpeg(for: asset.id) { return stored }
    let file = try await catalog.read { try $0.items.usableFiles(of: asset) }.first { $0.path == item.path }
    let made = try await decoders.runCancellable { cancellation in
      func make() throws -> Thumbnail { try Self.makeThumbnail(of: item, cancellation: cancellation) }
      do {
        guard let file else { throw FileTrouble.changed }
        return try file.whileHoldingAsset(cancellation: cancellation) { _ in try make() }
      } catch FileTrouble.changed {
        return (try make().jpeg, showsAsset: false)
      }
    }
    // The picture is worth showing even if it cannot be kept, as on a full disk.
    if made.showsAsset { try? await keep(made.jpeg, for: asset) }
    return made.jpeg
  }

  private static func makeThumbnail(of item: Item, cancellation: Cancellation) throws -> Thumbnail {
    let side = ThumbnailStore.side
    guard item.kind == .photo else {
      return (try earlyFrame(of: item, cancellation: cancellation).bitmap(longSide: side).jpeg(), showsAsset: true)
    }
    return try Photo.open(item.path, turnedTo: item.turnedTo, cancellation: cancellation) { photo in
      // A file's embedded preview is quick to get, but an editor may not have updated it, so it is not stored.
      if let preview = try photo.preview(longSide: smallestPreview) { return (try preview.jpeg(), showsAsset: false) }
      return (try photo.decode(longSide: side).limited(toLongSide: side).jpeg(), showsAsset: true)
    }
  }

  /// Returns the first frame, which is the cheapest to decode, or a later one if the video fades in.
  private static func earlyFrame(of video: Item, cancellation: Cancellation) throws -> VideoFrame {
    let seeker = try FrameSeeker(path: video.path, threads: 1)
    let first = try seeker.frame(at: 0, cancellation: cancellation)
    let values = try first.brightness(longSide: 16).values
    let isFlat = Double((values.max() ?? 0) - (values.min() ?? 0)) < leastContrast
    return isFlat ? try seeker.frame(at: min(video.duration / 4, 2), cancellation: cancellation) : first
  }

  /// Stores a thumbnail under the edit lock, so that it cannot be stored after a wipe. If the lock is taken, the
  /// thumbnail is not stored.
  private func keep(_ jpeg: [UInt8], for asset: Asset) async throws {
    try await LockWait.givingUp {
      try await directory.ifNotEditing { _ in
        _ = try await entry(asset.item)
        try await thumbnails.save(jpeg, for: asset.id)
      }
    }
  }
}
