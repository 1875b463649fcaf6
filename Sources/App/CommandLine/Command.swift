/// One row of the table behind parsing and the help.
struct Command: Sendable {
  /// One word, or two.
  let name: String
  /// As the help shows them. Brackets mark what may be left out, and an ellipsis what may be repeated.
  var arguments = ""
  let summary: String
  var flags: [Flag] = []
  var requiredFlags: [Flag] = []
  /// Whether it runs without first finishing what a killed process left, as it must on a damaged library.
  var skipsRecovery = false
  let run: @Sendable (CommandContext) async throws -> Output

  static let all: [Command] = [
    .scan, .people, .faces, .find, .duplicates, .trash, .export, .identify, .review,
    .name, .born, .merge, .reject, .restore, .move, .addFace, .split, .cover,
    .hide, .show, .favourite, .unfavourite, .unname, .forget,
    .date, .rate, .pick, .discard, .unpick,
    .albums, .addToAlbum, .removeFromAlbum, .deleteAlbum, .renameAlbum, .saveSearch,
    .undo, .redo,
    .highlights, .clip, .reel, .exportNames, .importNames, .writeXMP,
    .folders, .addFolder, .removeFolder, .wipe, .config, .doctor, .decode, .completions, .manual,
  ]

  var argumentCount: ClosedRange<Int> {
    let required = arguments.prefix { $0 != "[" }.split(separator: " ").count
    return required...(arguments.contains("…") ? .max : arguments.split(separator: " ").count)
  }

  var usage: String {
    ([name, arguments] + requiredFlags.map { "\($0.short ?? $0.name) \($0.value ?? "")" }).filter { !$0.isEmpty }
      .joined(separator: " ")
  }
}
