import Basics
import Catalog
import Decisions
import Model

extension Corrector {
  func pick(_ set: ItemSet, _ change: PickChange) async throws -> String {
    switch change {
    case .rate(let stars): return try await rate(chosen(set), stars: stars)
    case .addStar:
      let chosen = try await chosen(set)
      let fewest = chosen.map { $0.item.rating ?? 0 }.min() ?? 0
      return try await rate(chosen, stars: (fewest + 1) % PickChange.stars.count)
    case .set(let pick): return try await setPick(of: shownFiles(set), to: pick)
    case .toggle(let pick):
      let files = try await shownFiles(set)
      return try await setPick(of: files, to: files.allSatisfy { $0.item.pick == pick } ? nil : pick)
    }
  }

  func chooseBest(_ id: ItemID) async throws -> String {
    let members = try await stack(of: id)
    let best = members.filter { $0.item.id == id }
    return try await edit("Made \(best.title) the best of its stack") { editor in
      for member in members {
        try editor.changePick(of: member.content) { $0.isBest = member.item.id == id }
      }
      for file in best where file.item.pick == .discarded {
        try editor.setPick(nil, of: [file.item], showing: file.content, among: [])
      }
    }
  }

  func takeApart(stackOf id: ItemID) async throws -> String {
    let members = try await stack(of: id)
    return try await edit("Took a stack of \(members.count.grouped) apart") { try $0.separate(members.map(\.content)) }
  }

  private func stack(of id: ItemID) async throws -> [ChosenItem] {
    let members = try await stores.catalog.read { try $0.stacks.members(ofStackWith: id) }
    guard members.count > 1 else { throw Problem("this photo is in no stack") }
    return try await chosen(.items(members.map(\.id)))
  }

  private func shownFiles(_ set: ItemSet) async throws -> [ChosenItem] {
    let files = try await stores.catalog.read { try $0.sets.shownFiles(set) }
    guard !files.isEmpty else { throw Problem("those files are no longer in the library") }
    return files
  }

  /// Returns the items of a set, and throws if there are none.
  func chosen(_ set: ItemSet) async throws -> [ChosenItem] {
    let chosen = try await stores.catalog.read { try $0.sets.chosen(set) }
    guard !chosen.isEmpty else { throw Problem("those files are no longer in the library") }
    return chosen
  }

  private func rate(_ chosen: [ChosenItem], stars: Int) async throws -> String {
    guard PickChange.stars.contains(stars) else { throw Problem("a rating is 0 to 5 stars, not \(stars)") }
    return try await edit("Gave \(chosen.title) \(stars == 0 ? "no stars" : stars.counted("star"))") { editor in
      for one in chosen { try editor.changePick(of: one.content) { $0.rating = stars } }
    }
  }

  private func setPick(of chosen: [ChosenItem], to pick: Pick?) async throws -> String {
    let summary =
      switch pick {
      case .favourite: "Added \(chosen.title) to the favourites"
      case .discarded: "Marked \(chosen.title) as discarded; nothing is deleted"
      case nil where chosen.allSatisfy { $0.item.pick == .favourite }: "Took \(chosen.title) from the favourites"
      case nil: "Cleared the pick of \(chosen.title)"
      }
    let holders = try await stores.catalog.read { try $0.discards.holders(of: chosen.map(\.content)) }
    let spared = pick == .discarded ? holders.values.map(\.count).reduce(0, +) - chosen.count : 0
    let done = try await edit(summary) { editor in
      for (content, files) in Dictionary(grouping: chosen, by: \.content) {
        let copies = holders[content, default: []]
        if copies.contains(where: \.hasImportedChoice) {
          try editor.adoptPicks(
            of: content, isFavourite: copies.contains(where: \.isImportedFavourite),
            copies: copies.map { FileDiscard(content: content, path: $0.path, state: $0.discard) })
        }
        try editor.setPick(pick, of: files.map(\.item), showing: content, among: copies.map(\.path))
      }
    }
    return spared > 0
      ? "\(done), and \(spared.counted("other copy stays as it is", "other copies stay as they are"))" : done
  }
}

extension [ChosenItem] {
  /// The file's name, or the number of files, for use in a sentence.
  var title: String { count == 1 ? "\(self[0].item.path.name)" : count.counted("file") }
}
