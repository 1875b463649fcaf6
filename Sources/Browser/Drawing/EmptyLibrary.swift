import Basics

extension Canvas {
  /// Explains why there are no `things`, and what to do next.
  /// - Parameter source: A sentence that says what would fill the screen.
  mutating func emptyLibrary(_ things: String, source: String, needsAnalysis: Bool = false, _ context: Context) {
    let area = context.body
    if case .blocked(let obstacle) = context.analysis, needsAnalysis {
      message(
        "Analysis cannot run", "\(obstacle.description.sentenceCased) Then press \(context.key(.rescan)).", in: area)
    } else if !context.hasFolders {
      message(
        "No folders yet",
        "\(source) Press \(context.key(.data)), then \(context.key(.addFolder, in: .data)), to add the folder with your photos.",
        in: area)
    } else if context.analysis == .notAgreed && needsAnalysis {
      message(
        "Faces are not analyzed",
        "\(source) Press \(context.key(.analyze)) to read what analysis does, and to start it.",
        in: area)
    } else if context.progress != nil {
      message("Looking for \(things)…", "\(source) The scan is under way.", in: area)
    } else {
      let advice =
        "\(source) Press \(context.key(.rescan)) to scan again, or \(context.key(.data)) to see the folders and any files that failed."
      message("No \(things) found", advice, in: area)
    }
  }
}
