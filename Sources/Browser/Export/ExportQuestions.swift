import Basics
import Model

/// The dialogs that come up while a clip, a still or a film is exported.
enum ExportQuestions {
  static func clip(of video: BytePath, _ span: Range<Double>, _ context: Context) -> PathDialog {
    saveAs(.clip(video, span), suggesting: "\(video.name.withoutExtension)-\(Int(span.lowerBound))s.mp4", context)
  }

  static func still(of video: BytePath, at time: Double, _ context: Context) -> PathDialog {
    let moment = time.asPreciseClock.replacing(":", with: "m").replacing(".", with: "s")
    return saveAs(.still(video, at: time), suggesting: "\(video.name.withoutExtension)-\(moment).jpg", context)
  }

  static func film(_ film: Film, _ context: Context) -> PathDialog {
    saveAs(.film(film), suggesting: (film.title?.replacing("/", with: "-").prefix(60) ?? "film") + ".mp4", context)
  }

  private static func saveAs(_ content: Export.Content, suggesting name: String, _ context: Context) -> PathDialog {
    PathDialog("Save as:", suggesting: context.suggestedPath(for: name, orIn: nil)) {
      [.effect(.export(Export(content, to: $0)))]
    }
  }

  static func overwrite(_ export: Export, _ context: Context) -> ChoiceDialog {
    var replacing = export
    replacing.replaces = true
    return ChoiceDialog(
      title: "Overwrite the file?", paragraphs: ["\(context.shortened(export.target)) exists already."],
      choices: [.init(key: "y", label: "overwrite", intents: [.effect(.export(replacing))])])
  }

  static func stop(orElse other: Intent) -> ChoiceDialog {
    ChoiceDialog(
      title: "Stop the export?", paragraphs: ["It can also continue while you browse."],
      choices: [
        .init(key: "y", label: "stop it", intents: [.effect(.stopExport)]),
        .init(key: "n", label: "keep exporting", intents: [other]),
      ])
  }

  static let quit = ChoiceDialog(
    title: "Quit during the export?", paragraphs: ["The export stops, and leaves no unfinished file."],
    choices: [.init(key: "y", label: "quit", intents: [.effect(.quit)])])
}
