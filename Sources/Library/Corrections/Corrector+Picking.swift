import Basics
import Model

extension Corrector {
  func pick(_ set: ItemSet, _ change: PickChange) async throws -> String {
    let chosen = try await chosen(set)
    switch change {
    case .rate(let stars): return try await rate(chosen, stars: stars)
    case .addStar:
      let fewest = chosen.map { $0.item.rating ?? 0 }.min() ?? 0
      return try await rate(chosen, stars: (fewest + 1) % PickChange.stars.count)
    case .set(let pick): return try await setPick(of: chosen, to: pick)
    case .toggle(let pick):
      return try await setPick(of: chosen, to: chosen.allSatisfy { $0.item.pick == pick } ? nil : pick)
    }
  }

  func chooseBest(_ id: ItemID) async throws -> String {
    let members = try await stack(of: id)
    let best = members.filter { $0.item.id == id }
    return try await edit("Made \(best.title) the best of its stack") { editor in
      for member in members {
        try editor.changePick(of: member.content) { record in
          record.isBest = member.item.id == id
          if record.isBest && record.pick == .discarded { record.pick = nil }
        }
      }
    }
  }

  func takeApart(stackOf id: ItemID) async throws -> String {
    let members = try await stack(of: id)
    return try await edit("Took a stack of \(members.count.grouped) apart") { try $0.separate(members.map(\.content)) }
  }

  private func stack(of id: ItemID) async throws -> [ChosenItem] {
    let members = try await mirror.catalog.read { try $0.stacks.members(ofStackWith: id) }
    guard members.count > 1 else { throw Problem("this photo is in no stack") }
    return try await chosen(.items(members.map(\.id)))
  }

  /// Never empty.
  func chosen(_ set: ItemSet) async throws -> [ChosenItem] {
    let chosen = try await mirror.catalog.read { try $0.picks.chosen(set) }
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
      case nil: "Took the mark off \(chosen.title)"
      }
    return try await edit(summary) { editor in
      for one in chosen { try editor.changePick(of: one.content) { $0.pick = pick } }
    }
  }
}

extension [ChosenItem] {
  /// For a sentence.
  var title: String { count == 1 ? "\(self[0].item.path.name)" : count.counted("file") }
}
