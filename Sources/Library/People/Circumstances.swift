import Basics
import Catalog
import Foundation
import MediaAnalysis
import Model

/// How common each circumstance is among all faces. One that nearly every face shares says nothing about who it is.
struct Background {
  private(set) var facesOfOccasion: [Int: Int] = [:]
  /// For each named person, how many other faces share a photo or a video with them.
  private(set) var facesBeside: [Int: Int] = [:]
  /// The faces without a name that have a date and look at all like children. Some newborns hardly do.
  private(set) var children: [Int] = []
  let isNamed: [Bool]

  init(_ roster: Roster, _ comparer: FaceComparer) {
    var isNamed = [Bool](repeating: false, count: roster.groups.count)
    for group in roster.named { isNamed[group] = true }
    self.isNamed = isNamed
    var start = 0
    while start < roster.faces.count {
      let item = roster.item(of: start)
      start = item.upperBound
      facesOfOccasion[roster.faces[item.lowerBound].occasion, default: 0] += item.count
      for group in named(among: item, in: roster) { facesBeside[group, default: 0] += item.count - 1 }
      guard roster.faces[item.lowerBound].date != nil else { continue }
      for face in item where roster.groupOfFace[face].map({ isNamed[$0] }) == false {
        if let look = comparer.look(of: face), look.youth > 0 { children.append(face) }
      }
    }
  }

  func named(among faces: Range<Int>, in roster: Roster) -> [Int] {
    var groups: [Int] = []
    for case let group? in roster.groupOfFace[faces] where isNamed[group] && !groups.contains(group) {
      groups.append(group)
    }
    return groups
  }
}

/// What dates and company say about whether some faces are one certain person.
///
/// Each piece of evidence is the logarithm of a factor on the odds. Each is limited, since dates can be wrong and the
/// pieces are not independent.
struct Circumstances {
  private static let whenSaidPresent = 5.0
  private static let mostForOccasion = 2.5
  private static let mostForCompany = 1.5
  /// This share of the faces that are still missing is taken to come from occasions on which the person is known.
  private static let shareOnKnownOccasions = 0.5
  /// Evidence under this is not worth telling the user.
  private static let worthMentioning = 0.7
  private static let forRightAge = 1.5
  private static let mostAgainstAge = 4.0
  /// A child's apparent age is off by about this many years.
  private static let ageError = 3.0
  /// A face whose age cannot be read is at least this old, if it looks like a child's and if it does not.
  private static let leastAges = (child: 7.0, adult: 11.0)
  /// Until this age, a face says little about who the baby is.
  private static let infancy = 2.0
  /// The odds that the babies of that time share between them, and the most that one of them gets.
  private static let oddsOfBabies = (total: 3.0, each: 2.0)

  private let person: Int
  private let roster: Roster
  private let background: Background
  private let comparer: FaceComparer
  private let birth: Double?
  private var occasions: Set<Int> = []
  private var forOccasion = 0.0
  private var forCompany: [Int: Double] = [:]
  private var groupsWherePresent: Set<Int> = []
  /// For each unnamed group that shows a baby when the person was one, the odds that follow from that alone.
  private(set) var babies: [Int: Double] = [:]

  init(of person: Int, in roster: Roster, _ background: Background, _ comparer: FaceComparer) {
    self.person = person
    self.roster = roster
    self.background = background
    self.comparer = comparer
    birth = roster.records[person]?.born?.start.inYears
    var timesWith: [Int: Int] = [:]
    for face in roster.members[person] {
      let item = roster.item(of: face)
      for other in background.named(among: item, in: roster) where other != person { timesWith[other, default: 0] += 1 }
      if roster.faces[face].standing == .present {
        groupsWherePresent.formUnion(item.compactMap { roster.groupOfFace[$0] })
      } else {
        occasions.insert(roster.faces[face].occasion)
      }
    }
    let own = Double(roster.members[person].count)
    let others = max(Double(roster.faces.count) - own, 1)
    let onOccasions = Double(occasions.reduce(0) { $0 + (background.facesOfOccasion[$1] ?? 0) }) - own
    forOccasion = log(Self.shareOnKnownOccasions * others / max(onOccasions, 1)).clamped(to: 0...Self.mostForOccasion)
    for (other, times) in timesWith where times > 1 {
      let usualShare = Double(max((background.facesBeside[other] ?? 0) - times, 1)) / others
      forCompany[other] = log(Double(times) / own / usualShare).clamped(to: 0...Self.mostForCompany)
    }
    babies = findBabies()
  }

  /// The groups that are worth a look however little they resemble the person.
  var leads: [Int] { (groupsWherePresent.union(babies.keys)).sorted() }

  func evidence(for group: Int) -> [(sign: Suggestion.Sign?, weight: Double)] {
    let faces = roster.members[group]
    let company = faces.flatMap { background.named(among: roster.item(of: $0), in: roster) }.compactMap {
      forCompany[$0]
    }
    let shared = faces.count { occasions.contains(roster.faces[$0].occasion) }
    let pieces: [(sign: Suggestion.Sign, weight: Double)] = [
      (.saidPresent, groupsWherePresent.contains(group) ? Self.whenSaidPresent : 0),
      (.rightAge, faces.compactMap(evidenceOfAge).mean),
      (.sameOccasion, forOccasion * Double(shared) / Double(faces.count)),
      (.usualCompany, min(company.reduce(0, +) / Double(faces.count), Self.mostForCompany)),
    ]
    return pieces.map { ($0.weight >= Self.worthMentioning ? $0.sign : nil, $0.weight) }
  }

  private func age(in face: Int) -> Double? {
    guard let birth, let date = roster.faces[face].date else { return nil }
    return date.inYears - birth
  }

  private func evidenceOfAge(of face: Int) -> Double? {
    guard let age = age(in: face), let look = comparer.look(of: face) else { return nil }
    let leastAge = look.youth > 0 ? Self.leastAges.child : Self.leastAges.adult
    let deviations = (look.age.map { Double($0) - age } ?? max(0, leastAge - age)) / Self.ageError
    return (look.age == nil ? 0 : Self.forRightAge) - min(deviations * deviations / 2, Self.mostAgainstAge)
  }

  /// The baby in a family's photos is nearly always their own. The odds are shared with the other babies of that time,
  /// and with the person's known baby pictures, against which likeness can decide.
  private func findBabies() -> [Int: Double] {
    guard birth != nil else { return [:] }
    func isInInfancy(_ face: Int) -> Bool { age(in: face).map { $0 < Self.infancy } == true }
    var weights: [Int: Double] = [:]
    for face in background.children where isInInfancy(face) && roster.faces[face].prominence == .foreground {
      guard let group = roster.groupOfFace[face], weights[group] == nil else { continue }
      let isPossible = roster.mayOffer(group, for: person)
      let fit = roster.members[group].compactMap(evidenceOfAge).mean
      weights[group] = isPossible ? exp(fit - Self.forRightAge) : 0
    }
    let total = weights.values.reduce(0.5, +) + Double(roster.members[person].count(where: isInInfancy))
    return weights.filter { $0.value > 0 }.mapValues {
      min(Self.oddsOfBabies.total * $0 / total, Self.oddsOfBabies.each)
    }
  }
}

extension RosterFace {
  /// A number that is the same for the faces of one day or, without a day, for those of one item.
  fileprivate var occasion: Int {
    guard let date, date.day != 0 else { return -item.rawValue }
    return date.cut(to: .day).digits
  }
}
