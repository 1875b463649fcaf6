import Basics
import Library
import Model

/// One screen. It says what data it needs, and the browser keeps that loaded and up to date.
///
/// A page that uses the mouse, takes typed text, moves with time or can be bookmarked also adopts one of the protocols
/// in `PageAbilities.swift`.
protocol Page: Sendable {
  /// Selects the page's key bindings.
  var scope: KeyScope { get }
  /// Returns the data that the page needs now. The browser asks after every event, and loads what is missing.
  func requests(_ context: Context) -> [any Request]
  /// Takes the answer to one of the page's requests.
  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent]
  /// Performs an action. Return nil to leave it to the browser.
  mutating func perform(_ action: Action, _ context: Context) -> [Intent]?
  /// Reacts to something that happened around the page. By default it does nothing.
  mutating func observe(_ event: PageEvent, _ context: Context)
  /// Returns the actions to show in the footer, starting with the most useful.
  func hints(_ context: Context) -> [Action]
  /// Returns the line above the footer. By default it is empty.
  func status(_ context: Context) -> String
  func draw(on canvas: inout Canvas, _ context: Context)
}

extension Page {
  mutating func observe(_ event: PageEvent, _ context: Context) {}
  func status(_ context: Context) -> String { "" }
}

/// What the browser tells the current page about. Most pages ignore all of it.
enum PageEvent: Sendable {
  /// The user has come to the page by the key of its tab.
  case tabSelected
  /// The viewer that the page opened has been closed while it showed this index.
  case viewerClosed(at: Int)
  /// The user has named a person. Storing that is slow for thousands of faces, so a page can show the name at once. If
  /// storing fails, the old name is loaded again.
  case named(PersonID, String)
  /// No scan is running, no dialog is open, and the screen shows every decision.
  case idle
  /// The user has chosen a month among the years that the page opened.
  case monthChosen(LocalTime, showsDays: Bool)
  /// The user has given a film a title or music, or taken it away.
  case titleChosen(String?)
  case musicChosen(BytePath?)
}
