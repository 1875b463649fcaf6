import Basics
import Model

/// What a file that goes leaves to the copy that stays.
struct Bequest: Sendable {
  let from: CatalogFile
  let to: CatalogFile
  let facesOfHeir: [LocatedFace]
}

extension Editor {
  /// The heir keeps its own names and date, and the higher of the two ratings.
  mutating func pass(_ bequest: Bequest) throws {
    let (giver, heir) = (bequest.from, bequest.to)
    let wasFavourite = try records.pick(of: giver.content).pick == .favourite
    try changePick(of: heir.content) { record in
      // The stars may have stood in the file or in its sidecar.
      if let stars = giver.item.rating, stars > heir.item.rating ?? 0 { record.rating = stars }
      if wasFavourite { record.pick = .favourite }
    }
    guard giver.content != heir.content else { return }
    for album in try records.albums(holding: giver.content) { try add([heir.content], to: album) }
    // A date that was set on a copy without one need not be better than the camera's.
    if let date = try records.date(of: giver.content), heir.ownDateSource >= .name,
      try records.date(of: heir.content) == nil
    {
      try setDate(date, of: heir.content)
    }
    for anchor in try records.anchors(in: giver.content) { try pass(anchor, by: bequest) }
  }

  private mutating func pass(_ anchor: Anchor, by bequest: Bequest) throws {
    let content = bequest.to.content
    guard let person = anchor.person, try !records.anchors(in: content).contains(where: { $0.person == person }),
      try !records.rejections(in: content).contains(where: { $0.person == person })
    else { return }
    let free = bequest.facesOfHeir.filter { $0.anchor == nil }
    if let face = free.first(where: { $0.person == person })
      ?? free.first(where: { $0.region.box.overlap(anchor.region.box) > 0.6 })
    {
      try anchorFace(face, to: person, anchor.status == .confirmed ? .confirmed : .inherited)
    } else if try records.person(person)?.name != nil {
      try addPresence(of: person, in: content)
    }
  }
}
