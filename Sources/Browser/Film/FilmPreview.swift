import Basics
import Model
import Screen

/// Plays one part of a film on the screen.
struct FilmPreview: Sendable {
  /// Whether the next part follows this one.
  let goesOn: Bool
  var isPlaying = true
  private let part: ReelPart
  private var time: Double
  /// How many parts were played before this one. It makes the sound start again.
  private let number: Int

  init(of part: ReelPart, goesOn: Bool, after previous: FilmPreview?) {
    self.part = part
    self.goesOn = goesOn
    time = part.span.lowerBound
    number = (previous?.number ?? 0) + 1
  }

  var isFinished: Bool { time >= part.span.upperBound }

  var playback: Playback {
    let run = Playback.Run(path: part.path, jumpCount: number, end: part.span.upperBound)
    return Playback(time: time, run: isPlaying && part.isVideo ? run : nil)
  }

  mutating func advance(by seconds: Double) { if isPlaying { time += seconds } }

  func draw(on canvas: inout Canvas, in area: Rect, _ context: Context) {
    guard let item = part.item else { return }
    switch part.content {
    case .video: canvas.place(context.placement(ofFrameAt: time, of: item, isPlaying: isPlaying, in: area))
    case .photo: canvas.place(context.placement(of: item, in: area))
    case .face(let face): canvas.place(Placement(.face(face.id), in: context.fit(PixelSize(side: 1), in: area)))
    }
  }
}
