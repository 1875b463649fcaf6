import Library
import Model

extension Flag {
  static let everything = Flag(
    name: "--everything", help: "Also remove the names, the corrections and the list of folders")
}

extension Command {
  static let wipe = Command(
    name: "wipe", summary: "Remove the analysis and the cache, but keep the names", flags: [.everything],
    skipsRecovery: true
  ) { context in
    let everything = context.invocation.has(.everything)
    try await context.confirm(
      everything ? "Wipe everything, names included?" : "Wipe the analysis?",
      explanation: [
        "This removes every face, vector, crop and thumbnail from \(context.library.dataDirectory). Your photos are not touched.",
        everything ? "Every name and correction goes too, for good." : "Names are kept, and return with the next scan.",
      ])
    try await context.library.wipe(everything: everything)
    guard !everything else { return .done("Wiped the analysis and the names") }
    let done = "Wiped the analysis; names are kept"
    return Output(json: .object(["done": done]), lines: [done, WipeNotice.browsingRebuilds])
  }
}
