import Basics

/// What the browser asks of the loudspeaker.
package enum SoundOrder: Equatable, Sendable {
  /// Takes the place of whatever plays. Silence follows the span. `take` numbers the order, for its reports.
  case play(BytePath, span: Range<Double>, take: Int)
  case pause
  /// Pauses, and lets go of the device and the file.
  case release
  /// As a factor on the samples, from 0 to 1.
  case setGain(Float)
}

/// What became of an order to play.
package struct SoundReport: Equatable, Sendable {
  package enum News: Equatable, Sendable {
    /// This time in the video is being heard now.
    case reached(Double)
    case noDevice(cause: String)
    /// The file gives no sound. There is a complaint unless it simply has none.
    case silent(complaint: String?)
  }

  /// The number that the order had.
  package let take: Int
  package let news: News

  package init(take: Int, _ news: News) {
    self.take = take
    self.news = news
  }
}
