/// Takes the frames of a film's parts one after another, and dissolves each part into the next.
///
/// The last frame of a part stays while the next part comes through it. So no part is shortened, nothing is shown that
/// lies outside the parts, and their sounds never overlap.
final class FilmTrack {
  private static let dissolve = 0.5

  private let writer: MP4Writer
  private var latest: RawFrame?
  private var fading: (frame: RawFrame, span: Range<Double>)?

  init(writer: MP4Writer) { self.writer = writer }

  func beginPart(at start: Double, length: Double) {
    fading = latest.map { ($0, start..<start + min(Self.dissolve, length / 4)) }
  }

  func add(_ frame: RawFrame, during span: Range<Double>) throws {
    latest = frame
    let middle = (span.lowerBound + span.upperBound) / 2
    guard let fading, middle < fading.span.upperBound else { return try writer.add(frame, during: span) }
    let share = (middle - fading.span.lowerBound) / (fading.span.upperBound - fading.span.lowerBound)
    try writer.add(FilmFrames.dissolving(fading.frame, into: frame, share: max(0, share)), during: span)
  }
}
