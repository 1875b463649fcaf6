import Basics
import Library
import Model
import Platform
import Screen
import Terminal

/// Loads and encodes the pictures of a frame, away from the interface thread. Each frame's list of pictures replaces
/// the previous one, so a held key builds no backlog.
package final class PictureLoader {
  private struct Job: Hashable, Sendable {
    let source: PictureSource
    let size: Size
    /// The cells of `size` that are shown, counted from its top left corner.
    let part: Rect
    let pixels: PixelSize
    let isMoving: Bool
    let encoder: PictureEncoder
  }

  private static let byteLimit = 32_000_000
  /// The size of a face's stored crop. More pixels would only add bytes.
  private static let faceSide: Int = 256

  private let library: PhotoLibrary
  private let finished: Mailbox<(job: Job, result: Result<EncodedPicture, any Error>)>
  private let encoders = WorkerPool(name: "encode", threads: Environment.processorCount)
  private var running: [Job: Task<Void, Never>] = [:]
  private var ready: [Job: (picture: EncodedPicture, lastUse: Int)] = [:]
  private var failures: [PictureSource: String] = [:]
  /// The picture that stays on the screen for a placement with `keepsLast`.
  private var kept: ShownPicture?
  private var frameNumber = 0
  /// How many pictures have been started so far, for tests that guard the cost of a key press.
  package private(set) var startedCount = 0

  package init(library: PhotoLibrary, wakeup: Wakeup) {
    self.library = library
    finished = Mailbox(waking: wakeup)
  }

  package var isIdle: Bool { running.isEmpty }

  func forgetFailures() { failures = [:] }
  func forgetAll() {
    ready = [:]
    failures = [:]
    kept = nil
  }

  /// Offers the pictures that are ready to the layer, and starts loading the rest. If a picture has failed, the reason
  /// is written into the frame.
  /// - Returns: The pictures that the layer has taken.
  @discardableResult
  package func resolve(
    _ frame: inout Frame<PictureSource>, into layer: PictureLayer, encoder: PictureEncoder, isLinkSlow: Bool = false
  ) -> [ShownPicture] {
    frameNumber += 1
    func job(_ source: PictureSource, _ placement: Placement<PictureSource>) -> Job {
      let encoder = placement.labels == nil ? encoder : encoder.underText
      let (whole, shown, full) = (placement.whole, placement.rect, placement.whole.size)
      let part = Rect(x: shown.x - whole.x, y: shown.y - whole.y, width: shown.width, height: shown.height)
      let isTop = part.y == 0 && part.width == full.width
      let isBrief = placement.isMoving || source != placement.picture
      let storedSide = if case .face = source { Self.faceSide } else { Int.max }
      let drawn: PictureSource =
        if case .map(let view, _) = source, encoder.hasFewColours { .map(view, .plain) } else { source }
      return Job(
        source: drawn, size: full, part: isTop && encoder.canCutLater ? Rect(full) : part,
        pixels: encoder.pixelSize(for: full, storedSide: storedSide, isBrief: isBrief, isLinkSlow: isLinkSlow),
        isMoving: placement.isMoving,
        encoder: encoder)
    }
    let arrivedMoving = collect()
    var shown: [ShownPicture] = []
    var standIns: [Job] = []
    var exact: [Job] = []
    for placement in frame.placements {
      let wanted = job(placement.picture, placement)
      let standIn = placement.standIn.map { job($0, placement) }
      if use(wanted) == nil {
        exact.append(wanted)
        standIns += standIn.map { [$0] } ?? []
      }
      // A video shows its latest frame until the one that is due has arrived.
      let latest =
        placement.isMoving && arrivedMoving?.size == wanted.size && arrivedMoving?.part == wanted.part
        ? arrivedMoving : nil
      let choices = [wanted, standIn, latest].compactMap { $0.flatMap(use) }
      if let picture = admitBest(of: choices, for: placement, into: layer) {
        shown.append(picture)
        // While the last picture stays, so does its text, which would be in the wrong places on any other.
        if let rects = placement.labels {
          layer.label(with: picture.picture === use(wanted) ? rects.map { Label($0, of: frame) } : nil)
        }
      } else if let reason = failures[placement.picture] {
        explain(reason, in: placement.rect, on: &frame)
      }
    }
    if !frame.placements.contains(where: \.keepsLast) { kept = nil }
    schedule(standIns + exact + frame.upcoming.map { job($0.picture, $0) }, isLinkSlow: isLinkSlow)
    return shown
  }

  private func admitBest(
    of pictures: [EncodedPicture], for placement: Placement<PictureSource>, into layer: PictureLayer
  )
    -> ShownPicture?
  {
    var choices = pictures.map { ShownPicture($0, in: placement.rect, isUnderText: placement.labels != nil) }
    if placement.keepsLast, let kept, kept.rect == placement.rect {
      // Video frames are dropped until the previous one is complete. Otherwise only the top of a video would ever move.
      choices = placement.isMoving && layer.isUnfinished(kept) ? [kept] : choices + [kept]
    }
    let admitted = choices.first(where: layer.admit)
    if placement.keepsLast { kept = admitted }
    return admitted
  }

  private func use(_ job: Job) -> EncodedPicture? {
    ready[job]?.lastUse = frameNumber
    return ready[job]?.picture
  }

  /// Takes in the pictures that have been finished. Returns the last video frame among them.
  private func collect() -> Job? {
    let results = finished.takeAll()
    for (job, result) in results {
      running[job] = nil
      switch result {
      case .success(let picture): ready[job] = (picture, frameNumber)
      case .failure(let error): if !(error is CancellationError) { failures[job.source] = "\(error)" }
      }
    }
    var total = results.isEmpty ? 0 : ready.values.reduce(0) { $0 + $1.picture.weight }
    if total > Self.byteLimit {
      for (job, entry) in ready.sorted(on: \.value.lastUse)
      where total > Self.byteLimit * 3 / 4 && entry.lastUse < frameNumber - 1 {
        ready[job] = nil
        total -= entry.picture.weight
      }
    }
    return results.last { $0.job.isMoving && ready[$0.job] != nil }?.job
  }

  private func schedule(_ jobs: [Job], isLinkSlow: Bool) {
    let wanted = Set(jobs)
    // A video frame is always out of date before it is ready, but it is still worth finishing.
    for (job, task) in running where !wanted.contains(job) && !job.isMoving { task.cancel() }
    for job in jobs where use(job) == nil && running[job] == nil && failures[job.source] == nil {
      guard running.count <= encoders.threadCount else { break }
      if job.isMoving && running.keys.contains(where: \.isMoving) { continue }
      startedCount += 1
      running[job] = Task { [library, encoders, finished] in
        do {
          let bitmap = try await library.picture(
            job.source, size: job.pixels, finestLine: job.encoder.finestLine(for: job.size))
          let picture = try await encoders.runCancellable { _ in
            try job.encoder.encode(
              bitmap, size: job.size, part: job.part, isMoving: job.isMoving, isLinkSlow: isLinkSlow)
          }
          finished.post((job, .success(picture)))
        } catch {
          finished.post((job, .failure(error)))
        }
      }
    }
  }

  private func explain(_ reason: String, in rect: Rect, on frame: inout Frame<PictureSource>) {
    guard let style = frame.cells[safe: rect.y * frame.size.width + rect.x]?.style else { return }
    let lines = reason.sentenceCased.wrapped(to: max(1, rect.width - 2)).suffix(rect.height)
    let area = rect.centred(Size(width: lines.map(\.columns).max() ?? 0, height: lines.count))
    for (row, line) in lines.enumerated() { frame.write(line, in: area.row(row), style: style) }
  }
}
