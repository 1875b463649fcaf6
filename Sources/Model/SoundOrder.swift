import Basics

/// What the browser asks of the loudspeaker.
package enum SoundOrder: Equatable, Sendable {
  /// Plays a span of a video instead of whatever is playing, and then silence. `take` numbers the order, so that
  /// reports can refer to it.
  case play(BytePath, span: Range<Double>, speed: Double, take: Int)
  case pause
  /// Pauses, and closes the device and the file.
  case release
  /// Sets the volume, as a factor from 0 to 1.
  case setGain(Float)
}

/// What became of an order to play.
package struct SoundReport: Equatable, Sendable {
  package enum News: Equatable, Sendable {
    /// This time in the video is being heard now.
    case reached(Double)
    case noDevice(cause: String)
    /// The file gives no sound. `complaint` says what went wrong, and is nil if the file simply has no sound.
    case silent(complaint: String?)
  }

  /// The number of the order that this report is about.
  package let take: Int
  package let news: News

  package init(take: Int, _ news: News) {
    self.take = take
    self.news = news
  }
}
