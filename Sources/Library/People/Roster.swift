import Basics
import Catalog
import Decisions
import Indexing
import Model

/// Who is who at one moment: every face, its group, and what the user has ruled out. Faces and groups go by their
/// positions here.
struct Roster: Sendable {
  /// So many of the unnamed people who are seen most often are asked about, if they have at least `oftenSeen` items.
  private static let mostUnnamedSubjects = 50
  private static let oftenSeen = 3
  /// Two stays that overlap by more than this many seconds are two people.
  private static let togetherInVideo: Float = 1

  let faces: [RosterFace]
  private(set) var groups: [PersonID] = []
  private(set) var members: [[Int]] = []
  /// Each face's group. A face that was just rejected has none.
  private(set) var groupOfFace: [Int?] = []
  private(set) var numbers: [PersonID: Int] = [:]
  /// What the user has decided about a group, if anything.
  private(set) var records: [Int: PersonRecord] = [:]
  /// The named groups, including hidden ones.
  private(set) var named: [Int] = []
  private(set) var oftenSeenUnnamed: [Int] = []
  /// For each group, the faces that the user has said are not that person.
  private(set) var refused: [Int: Set<Int>] = [:]
  private var apart: Set<SIMD2<Int>> = []

  init(of stores: Stores) async throws {
    let (people, rejections, pairs) = try await stores.decisions.read {
      (try $0.allPeople(), try $0.allRejections(), try $0.apartPairs())
    }
    let limit = people.count { $0.name != nil } + Self.mostUnnamedSubjects
    self = try await stores.catalog.read { tables in
      var roster = Roster(faces: try tables.roster.faces())
      roster.take(people, rejections: rejections, apart: pairs)
      roster.oftenSeenUnnamed = try tables.people.page(of: .main, limit: limit).people
        .filter { $0.name == nil && $0.photos + $0.videos >= Self.oftenSeen }.compactMap { roster.numbers[$0.id] }
      return roster
    }
  }

  private init(faces: [RosterFace]) {
    self.faces = faces
    for (index, face) in faces.enumerated() {
      let group = face.person.map { number(of: $0) }
      groupOfFace.append(group)
      if let group { members[group].append(index) }
    }
  }

  private mutating func number(of person: PersonID) -> Int {
    if let known = numbers[person] { return known }
    numbers[person] = groups.count
    groups.append(person)
    members.append([])
    return groups.count - 1
  }

  private mutating func take(
    _ people: [PersonRecord], rejections: [Rejection], apart pairs: [(one: PersonID, other: PersonID)]
  ) {
    for record in people {
      guard let group = numbers[record.id] else { continue }
      records[group] = record
      if record.name != nil { named.append(group) }
    }
    named.sort { [records] in (records[$0]?.name ?? "", $0) < (records[$1]?.name ?? "", $1) }
    let rejectionsOfAnchor = Dictionary(grouping: rejections, by: \.anchor)
    for (index, face) in faces.enumerated() {
      for rejection in face.anchor.flatMap({ rejectionsOfAnchor[$0] }) ?? [] {
        if let group = numbers[rejection.person] { refused[group, default: []].insert(index) }
      }
    }
    for pair in pairs {
      if let one = numbers[pair.one], let other = numbers[pair.other] {
        apart.formUnion([[one, other], [other, one]])
      }
    }
  }

  var shownNamed: [Int] { named.filter { !isHidden($0) } }

  func isNamed(_ group: Int) -> Bool { records[group]?.name != nil }
  func isHidden(_ group: Int) -> Bool { records[group]?.isHidden == true }

  /// Returns the positions of all faces in the same photo or video as this one.
  func item(of face: Int) -> Range<Int> {
    var (start, end) = (face, face + 1)
    while start > 0 && faces[start - 1].item == faces[face].item { start -= 1 }
    while end < faces.count && faces[end].item == faces[face].item { end += 1 }
    return start..<end
  }

  /// Returns whether anything known rules out that these faces are this person: the user's answers, the person's birth
  /// date, or the person's own face beside them.
  func rulesOut(_ candidates: [Int], being person: Int) -> Bool {
    if let refused = refused[person], candidates.contains(where: refused.contains) { return true }
    if let birth = records[person]?.born?.start.digits,
      candidates.allSatisfy({ faces[$0].date.map { $0.period.upperBound < birth } == true })
    {
      return true
    }
    // One photo among many is no proof, since it may show a mirror.
    return candidates.count { isBeside(person, $0) } * 20 >= candidates.count
  }

  /// Returns whether a group may be offered for a person. Of named groups, only a namesake may.
  func mayOffer(_ group: Int, for person: Int) -> Bool {
    guard group != person, !isHidden(group), !apart.contains([group, person]) else { return false }
    if let name = records[group]?.name, name.folded != records[person]?.name?.folded { return false }
    return !rulesOut(members[group], being: person)
      && (records[group] == nil || !rulesOut(members[person], being: group))
  }

  private func isBeside(_ person: Int, _ face: Int) -> Bool {
    item(of: face).contains { other in
      guard other != face, groupOfFace[other] == person, faces[other].standing != .present else { return false }
      guard let own = faces[face].stay, let theirs = faces[other].stay else { return true }
      return min(own.upperBound, theirs.upperBound) - max(own.lowerBound, theirs.lowerBound) > Self.togetherInVideo
    }
  }
}
