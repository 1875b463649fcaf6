import Basics
import Library
import Model
import TestSupport
import Testing

struct SuggestionTests {
  private let home: Household
  private let anna: [Float]

  init() throws {
    home = try Household()
    anna = home.faces.direction()
  }

  private func like(_ look: [Float], _ cosine: Float) -> [Float] { home.faces.near(look, cosine: cosine) }

  @Test func aSheetIsOneStepAndTheNextHasLearnedFromIt() async throws {
    let (toddler, stranger) = (like(anna, 0.38), like(anna, 0.33))
    home.add("Anna", anna, count: 9)
    home.add("toddler", toddler, count: 2)
    home.add("stranger", stranger)
    try await home.scan(naming: "Anna")
    let first = try #require(try await home.sheet(for: "Anna"))
    #expect(first.words == ["toddler", "stranger"] && first.entries[0].faces.count == 2)
    // The baby is hardly like Anna, and more like the toddler.
    home.add("baby", like(toddler, 0.42))
    home.add("passer", like(anna, 0.2))
    try await home.scan()
    let before = try await home.library.allPeople()
    let unlearned = try #require(try await home.sheet(for: "Anna")?.suggestion("baby"))

    #expect(try await home.library.apply(first.answer(ticking: "toddler")) == "Added 2 faces to Anna, and ruled out 1")
    let second = try #require(try await home.sheet(for: "Anna"))
    #expect(second.words == ["baby", "passer"], "without waiting for a grouping")
    #expect(second.entries[0].suggestion?.chance ?? 0 > unlearned.chance * 20)
    try await home.library.regroup()
    #expect(try await home.words(of: "Anna") == ["Anna", "toddler"])
    try await home.library.correct(.undo)
    #expect(try await home.library.allPeople() == before)
    #expect(try await home.sheet(for: "Anna")?.words.prefix(2) == ["toddler", "stranger"])
  }

  @Test func aRefusedFaceStaysFreeForOthersAndForTagsAndGetsNoSidecar() async throws {
    let ben = like(anna, 0)
    home.add("Anna", anna, count: 3)
    home.add("Ben", ben, count: 3)
    home.add("either", like(SyntheticFaces.between(anna, ben, 0.5), 0.52))
    home.add("tagged", like(anna, 0.3))
    try await home.scan(naming: "Anna", "Ben")
    let tied = try #require(try await home.sheet(for: "Ben")?.suggestion("either"))
    try await home.library.apply(#require(try await home.sheet(for: "Anna")).answer())
    #expect(try await home.sheet(for: "Ben")?.suggestion("either")?.chance ?? 0 > tied.chance + 0.1)
    #expect(try home.sandbox.likeness("names", "write-xmp", "--yes").status == 0)
    #expect(try home.sandbox.photos.filesBelow().count { $0.fileExtension == "xmp" } == 6)

    let box = try await home.library.face(in: "tagged-20100601.jpg").box
    let region =
      "{Name=Cleo,Type=Face,Area={X=\(box.midX),Y=\(box.midY),W=\(box.width),H=\(box.height),Unit=normalized}}"
    try Program.tool(
      "exiftool -overwrite_original", ["-RegionInfo={RegionList=[\(region)]}"],
      home.sandbox.photos / "tagged-20100601.jpg")
    try await home.scan()
    #expect(try await home.words(of: "Cleo") == ["tagged"])
  }

  @Test func anAnswerHoldsForItsFacesWhenTheGroupsHaveChangedSince() async throws {
    home.add("Anna", anna, count: 3)
    home.add("near", like(anna, 0.437))
    home.add("other", like(anna, 0.3))
    home.add("gone", like(anna, 0.25))
    try await home.scan()
    try await home.library.apply(.name(person: home.person("Anna"), "Anna"))
    let sheet = try #require(try await home.sheet(for: "Anna"))
    try await home.library.correct(.name(person: home.person("other"), "Oma"))
    try await home.library.correct(.notAFace([home.library.face(in: "gone-20100601.jpg").id]))
    #expect(try await home.words(of: "Anna") == ["Anna", "near"])
    #expect(sheet.words == ["near", "other", "gone"])
    try await home.library.correct(sheet.answer(ticking: "other", "gone"))
    #expect(try await home.words(of: "Anna") == ["Anna"])
    #expect(try await home.words(of: "Oma") == ["other"])
  }

  @Test func aNewbornIsOfferedOnceThereIsABirthDate() async throws {
    for year in 2018...2020 { home.add(SyntheticPhoto("Ben-\(year)0601.jpg", [like(anna, 0.99)])) }
    home.add(SyntheticPhoto("newborn-20120419.jpg", [SyntheticFaces.baby(home.faces.direction())]))
    home.add(SyntheticPhoto("asleep-20120420.jpg", [SyntheticFaces.baby(home.faces.direction(), infancy: 0.3)]))
    home.add(SyntheticPhoto("cousin-20190419.jpg", [SyntheticFaces.baby(home.faces.direction())]))
    home.add(SyntheticPhoto("earlier-20110419.jpg", [like(anna, 0.35)]))
    for number in 0..<20 { home.add(SyntheticPhoto("adult\(number)-20130419.jpg", [like(anna, 0.22)])) }
    try await home.scan(naming: "Ben")
    let without = try #require(try await home.sheet(for: "Ben"))
    #expect(without.words[0] == "earlier" && !without.words.contains("newborn"))
    try await home.library.correct(.setBorn(person: home.person("Ben"), BirthDate("2012-03-01")))
    let sheet = try #require(try await home.sheet(for: "Ben"))
    #expect(sheet.words.prefix(2) == ["newborn", "asleep"] && !sheet.words.contains("earlier"))
    #expect(sheet.suggestion("newborn")?.signs == [.baby] && sheet.suggestion("newborn")?.isUseful == true)
  }

  @Test func companyOccasionAndPresenceOutweighALittleLikeness() async throws {
    let mother = home.faces.direction()
    home.add("Anna", anna, count: 2)
    home.add("Mother", mother)
    for year in 2001...2004 { home.add(SyntheticPhoto("both-\(year)0601.jpg", [anna, mother])) }
    for number in 0..<60 { home.add(SyntheticPhoto("nobody\(number)-19900101.jpg", [home.faces.direction()])) }
    home.add(SyntheticPhoto("plain-19950101.jpg", [like(anna, 0.32)]))
    home.add(SyntheticPhoto("company-19960101.jpg", [like(anna, 0.3), mother]))
    home.add(SyntheticPhoto("occasion-20030601.jpg", [like(anna, 0.3)]))
    home.add(SyntheticPhoto("present-19970101.jpg", [like(anna, 0.3)]))
    home.add(SyntheticPhoto("beside-19980101.jpg", [like(anna, 0.4), anna]))
    try await home.scan(naming: "Anna", "Mother")
    let present = try await home.library.face(in: "present-19970101.jpg").item.id
    try await home.library.correct(.addFace(item: present, box: nil, to: .person(home.person("Anna"))))
    let sheet = try #require(try await home.sheet(for: "Anna"))
    #expect(sheet.words.prefix(4) == ["present", "occasion", "company", "plain"] && !sheet.words.contains("beside"))
    #expect(sheet.entries.prefix(4).map(\.suggestion?.signs) == [[.saidPresent], [.sameOccasion], [.usualCompany], []])
  }

  @Test func theReferencesAreFromTheYearsOfTheEntries() async throws {
    home.add("Anna", anna, count: 15)
    home.add(SyntheticPhoto("late-20230101.jpg", [like(anna, 0.38)]))
    home.add(SyntheticPhoto("early-20110101.jpg", [like(anna, 0.33)]))
    try await home.scan(naming: "Anna")
    let years = try await home.sheet(for: "Anna")?.subjects[0].references.map { $0.item.taken?.year }
    #expect(years?.prefix(2) == [2023, 2011])
  }

  @Test func facesThatJoinedAreCheckedOnceWithTheLeastCertainFirst() async throws {
    home.add("Anna", anna, count: 3)
    try await home.scan(naming: "Anna")
    let id = try await home.person("Anna")
    #expect(try await home.library.sheet(.joined(id)) == nil)
    for (word, cosine) in [("sure", 0.9), ("wrong", 0.5), ("fair", 0.7)] { home.add(word, like(anna, Float(cosine))) }
    try await home.scan()
    try await home.library.correct(.setFavourite([id], true))
    #expect(try await home.library.read(ProfileRequest(person: id)).joinedCount == 3)
    let sheet = try #require(try await home.library.nextSheet())
    #expect(sheet.topic == .joined(id) && sheet.words == ["wrong", "fair", "sure"])
    try await home.library.correct(sheet.answer(ticking: "fair", "sure"))
    #expect(try await home.words(of: "Anna") == ["Anna", "fair", "sure"])
    #expect(try await home.library.nextSheet() == nil)
  }

  @Test func answersMoveTheLineBetweenTwoWhoLookAlike() async throws {
    let bea = like(anna, 0.4)
    let outing = like(SyntheticFaces.between(anna, bea, 0.46), 0.85)
    home.add("Anna", anna, count: 6)
    home.add("Bea", bea, count: 6)
    try await home.scan(naming: "Anna", "Bea")
    let ids = try await [home.person("Anna"), home.person("Bea")]
    // Bea looked a little more like Anna on one outing.
    home.add("outing", zip(outing, anna).map { $0 + 0.04 * $1 })
    try await home.scan()
    #expect(try await home.words(of: "Anna") == ["Anna", "outing"])
    let sheet = try #require(try await home.library.sheet(.between(ids[0], ids[1])))
    #expect(sheet.words == ["outing"])
    try await home.library.correct(sheet.answer(owners: [ids[1]]))
    #expect(try await home.library.sheet(.between(ids[0], ids[1])) == nil)
    home.add("later", like(zip(outing, anna).map { $0 + 0.04 * $1 }, 0.9))
    try await home.scan()
    #expect(try await home.words(of: "Bea") == ["Bea", "later", "outing"])
  }

  @Test func oneMergedFaceLeadsToMoreEvenAmongAThousand() async throws {
    let toddler = like(anna, 0.2)
    for number in 0..<1000 { home.add(SyntheticPhoto("Anna-\(number).jpg", [like(anna, 0.9)])) }
    for number in 0..<20 { home.add("adult\(number)", like(anna, 0.2)) }
    home.add(SyntheticPhoto("Anna-500b.jpg", [toddler]))
    home.add("baby", like(toddler, 0.42))
    try await home.scan(naming: "Anna")
    #expect(try await home.sheet(for: "Anna")?.words.contains("baby") == false)
    try await home.library.correct(.merge([home.person("Anna"), home.library.personID(in: "Anna-500b.jpg")]))
    #expect(try await home.sheet(for: "Anna")?.words.contains("baby") == true)
  }
}
