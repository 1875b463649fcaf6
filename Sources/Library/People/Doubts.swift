import Basics
import Catalog
import Foundation
import MediaAnalysis
import Model

/// Finds the faces that may be with the wrong named person.
struct Doubts {
  /// A face, with a rough chance that it is with the wrong person.
  typealias Doubt = (face: Int, chance: Double)

  /// Two people look alike if their means reach this likeness.
  private static let lookingAlike: Float = 0.35
  /// A face that has this cosine with its person's other faces is as likely to be theirs as not.
  private static let evenAt: Float = 0.3
  /// With each such step in the cosine, the odds change by a factor of e.
  private static let step: Float = 0.04
  /// A face is doubtful unless it is nearer to its own person than to the look-alike by at least this.
  private static let clearMargin: Float = 0.08
  /// With fewer faces, a person's others say too little about one of them.
  private static let fewestFaces = 3

  let roster: Roster
  let comparer: FaceComparer

  /// The pairs of named people who look alike, and of whom neither is hidden.
  var lookAlikes: [(one: Int, other: Int)] {
    let shown = roster.shownNamed
    return shown.enumerated().flatMap { index, one in
      shown.dropFirst(index + 1).filter { comparer.likeness(of: one, toGroup: $0) >= Self.lookingAlike }.map {
        (one, $0)
      }
    }
  }

  /// Returns the faces that joined a person by likeness and were not checked since, the least certain first.
  func joined(_ person: Int) -> [Doubt] {
    let faces = roster.members[person].filter { roster.faces[$0].standing == .guessed }
    guard !faces.isEmpty, roster.isNamed(person) else { return [] }
    let cosines = comparer.cosines(of: faces, with: roster.members[person], areOwn: true)
    return zip(faces, cosines).map { ($0, Self.chance(ofLeadBy: Self.evenAt - ($1 ?? 0))) }.sorted { $0.1 > $1.1 }
  }

  /// Returns the faces of two people that lie near the line between them or beyond it, the most doubtful first.
  func between(_ one: Int, _ other: Int) -> [Doubt] {
    (doubts(of: one, rival: other) + doubts(of: other, rival: one)).sorted { $0.chance > $1.chance }
  }

  private func doubts(of person: Int, rival: Int) -> [Doubt] {
    guard roster.members[person].count >= Self.fewestFaces else { return [] }
    let faces = roster.members[person].filter { [.guessed, .inherited].contains(roster.faces[$0].standing) }
    let own = comparer.cosines(of: faces, with: roster.members[person], areOwn: true)
    let theirs = comparer.cosines(of: faces, with: roster.members[rival], areOwn: false)
    return faces.indices.compactMap { index in
      guard let own = own[index], let theirs = theirs[index], theirs >= Self.evenAt, own - theirs < Self.clearMargin,
        !roster.rulesOut([faces[index]], being: rival)
      else { return nil }
      return (faces[index], Self.chance(ofLeadBy: theirs - own))
    }
  }

  private static func chance(ofLeadBy lead: Float) -> Double { 1 / (1 + exp(Double(-lead / step))) }
}
