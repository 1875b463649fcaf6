import Library
import Screen

/// A question or a form that is drawn over a page. It takes all input until it closes.
protocol Dialog: Sendable {
  func requests(_ context: Context) -> [any Request]
  mutating func receive(_ answer: Answer, _ context: Context)
  /// Returns whether the input closes the dialog and then goes to the page. By default it does not.
  func passesOn(_ input: Input, _ context: Context) -> Bool
  /// Returns nil to stay open. Any other result closes the dialog, and an empty one means that it was cancelled.
  mutating func handle(_ input: Input, _ context: Context) -> [Intent]?
  /// Draws the dialog, including the footer.
  func draw(on canvas: inout Canvas, _ context: Context)
}

extension Dialog {
  func requests(_ context: Context) -> [any Request] { [] }
  mutating func receive(_ answer: Answer, _ context: Context) {}
  func passesOn(_ input: Input, _ context: Context) -> Bool { false }
}
