import Basics
import Media

/// Computes the vectors of chosen frames while a video is decoded.
package final class SceneWatcher: VideoWatcher {
  package struct Moment: Sendable {
    package let time: Double
    package let vector: SceneVector
    let startsShot: Bool
  }

  package private(set) var moments: [Moment] = []
  /// Tells what the moments show. If it is nil, the highlights make no use of them.
  let lexicon: Lexicon?
  /// Returns the vector of the frame at a time.
  private let embed: (Bitmap, Double) throws -> SceneVector
  private var chooser = MomentChooser()

  package init(lexicon: Lexicon?, embed: @escaping (Bitmap, Double) throws -> SceneVector) {
    self.lexicon = lexicon
    self.embed = embed
  }

  package func glimpse(_ frame: VideoFrame) {}
  package func hear(_ sound: Sound) {}

  package func see(_ frame: VideoFrame, picture: Bitmap) throws {
    guard let choice = chooser.choice(for: picture, at: frame.time) else { return }
    moments.append(Moment(time: frame.time, vector: try embed(picture, frame.time), startsShot: choice == .newShot))
  }
}
