/// One command. Both the parser and the help are driven by the list of all commands.
struct Command: Sendable {
  /// The command's name, which is one word or two.
  let name: String
  /// The arguments as the help shows them. Optional ones are in brackets, and an ellipsis follows those that may be
  /// repeated.
  var arguments = ""
  let summary: String
  var flags: [Flag] = []
  var requiredFlags: [Flag] = []
  /// Whether the command runs without first finishing the work of a killed process. It must if it is to work on a
  /// damaged library.
  var skipsRecovery = false
  let run: @Sendable (CommandContext) async throws -> Output

  static let all: [Command] = [
    .scan, .people, .faces, .find, .duplicates, .trash, .export, .identify, .suggest, .review,
    .name, .born, .merge, .apart, .reject, .restore, .move, .addFace, .split, .cover,
    .hide, .show, .favourite, .unfavourite, .unname, .forget,
    .date, .rate, .pick, .discard, .unpick,
    .albums, .addToAlbum, .removeFromAlbum, .deleteAlbum, .renameAlbum, .saveSearch,
    .trips, .renameTrip, .keepTrip,
    .undo, .redo,
    .highlights, .clip, .still, .reel, .exportNames, .importNames, .writeXMP,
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
