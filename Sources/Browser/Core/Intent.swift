import Basics
import Model

/// What a page or a dialog asks of the browser.
enum Intent: Sendable {
  case push(any Page)
  case pop
  case popViewer(at: Int)
  case show(any Dialog)
  /// Has the page that is now on top perform an action, if it knows it.
  case perform(Action)
  /// Runs an action of any screen, as if its key had been pressed there.
  case run(Binding)
  /// Passes an answer from a dialog to the page that is now on top.
  case tell(PageEvent)
  /// Goes to the first page of a tab, and opens this page from there.
  case open((any Page)?, on: Tab)
  case effect(Effect)
  case note(String)
  /// Says why a key cannot act.
  case explain(String)
  case complain(String)
  case setAnalysis(Context.Analysis)
  case forgetWhatWasLoaded

  static let endOfList = Intent.explain("The list goes no further that way")

  static func copyPath(_ path: BytePath) -> [Intent] {
    [.effect(.copyToClipboard(path.bytes)), .note("Sent the path to the terminal's clipboard")]
  }

  static func correct(_ correction: Correction) -> Intent { .effect(.correct(correction)) }
}
