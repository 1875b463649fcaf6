import Basics
import Model

extension Command {
  static let rate = Command(name: "rate", arguments: "N FILE…", summary: "Give files 0 to 5 stars") { context in
    guard let stars = Int(context.words[0].trimmed), PickChange.stars.contains(stars) else {
      throw UsageError("a rating is a number from 0 to 5, not “\(context.words[0])”")
    }
    return .done(try await context.apply(.pick(context.listedFiles(after: 1), .rate(stars))))
  }

  static let pick = picking("pick", as: .favourite, summary: "Make files favourites")
  static let discard = picking("discard", as: .discarded, summary: "Discard files, without deleting them")
  static let unpick = picking("unpick", as: nil, summary: "Clear the favourite or discard of files")

  private static func picking(_ name: String, as pick: Pick?, summary: String) -> Command {
    Command(name: name, arguments: "FILE…", summary: summary) { context in
      .done(try await context.apply(.pick(context.listedFiles(), .set(pick))))
    }
  }
}
