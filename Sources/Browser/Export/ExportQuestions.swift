import Basics
import Model

/// The dialogs that come up while a clip or a reel is exported.
enum ExportQuestions {
  static func clip(of video: BytePath, _ span: Range<Double>, _ context: Context) -> PathDialog {
    saveAs(.clip(video, span), suggesting: "\(video.name.withoutExtension)-\(Int(span.lowerBound))s.mp4", context)
  }

  static func reel(of videos: [BytePath], person: PersonID?) -> PromptDialog {
    PromptDialog("Reel length in seconds, or “kept”:", text: "\(Int(Reel.usualLength))") { text, context in
      var reel = Reel(of: videos, person: person)
      reel.isKeptOnly = text.lowercased() == "kept"
      reel.length = Double(clock: text)
      guard reel.isKeptOnly || reel.length ?? 0 >= 1 else {
        throw Problem("give a length such as 30 or 1:30, or “kept” for all that you kept")
      }
      return [.show(saveAs(.reel(reel), suggesting: "reel.mp4", context))]
    }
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
