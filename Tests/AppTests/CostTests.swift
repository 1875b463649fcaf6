import App
import Basics
import Browser
import Library
import MediaAnalysis
import Model
import Platform
import Screen
import Terminal
import TestSupport
import Testing

/// Guards what makes Likeness fast, by counting work.
struct CostTests {
  @Test func aScanHashesAndDecodesEachPhotoOnceAndARescanOpensAndWritesNothing() throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    let first = try sandbox.likeness(faults: ["LOG_OPEN": 1], ["scan", "\(sandbox.photos)", "--yes"]).errors
    #expect(first.matches(of: /decode\s/).count == 4 && first.contains("hopper.jpg") && first.contains(".onnx"))
    #expect(first.matches(of: /hash\n/).count == 4)
    func times() throws -> [Int] { try sandbox.data.filesBelow().map { try FileStatus($0).modified } }
    let before = try times()
    let second = try sandbox.likeness(faults: ["LOG_OPEN": 1], ["scan"])
    #expect(second.status == 0 && !second.errors.contains(/\.jpg|\.onnx/))
    #expect(try times() == before)
  }

  @Test func browsingAndCorrectingCostTheSameInALargerLibrary() async throws {
    var costs: [[Int]] = []
    for count in [1000, 5000] {
      let sandbox = try Sandbox()
      var faces = SyntheticFaces(seed: 1)
      try await sandbox.plant(
        (0..<count).map { SyntheticPhoto("\($0 / 100)/\($0).jpg", [faces.face(of: $0 / 2)]) }, daysApart: 0.1)
      let library = try await sandbox.scannedLibrary()
      let people = try await library.allPeople().filter { $0.faces == 2 }
      let sections = try await library.read(SectionsRequest(listing: Listing()))
      var found = Listing()
      found.query = .all([.person([people[0].id]), .kind(.photo)])
      let stretch = try #require(Listing.Stretch(sections.dropLast(2).map(\.count).reduce(0, +)..<count, of: sections))
      let works: [() async throws -> Any] = [
        { try await library.read(PeopleRequest(circle: .main, limit: 400)) },
        {
          try await library.read(
            ItemsRequest(
              listing: Listing(), stretch: Listing.Stretch(stretch.range.prefix(100), of: sections) ?? stretch))
        },
        { try await library.apply(.name(person: people[0].id, "Anna")) },
        { try await library.apply(.merge([people[0].id, people[1].id])) },
        { try await library.read(NamesRequest()) },
        {
          try await library.read(
            ItemsRequest(
              listing: found,
              stretch: #require(Listing.Stretch(0..<100, of: library.read(SectionsRequest(listing: found))))))
        },
      ]
      var own: [Int] = []
      for work in works {
        let before = await library.databaseSteps
        _ = try await work()
        own.append(await library.databaseSteps - before)
      }
      costs.append(own)
    }
    #expect(zip(costs[0], costs[1]).hasOnly { $0 > 0 && $1 < $0 * 3 / 2 }, "\(costs)")
  }

  /// The group has no anchors yet, so its favourite makes new ones. The video mark is in a library with a name.
  @Test func aFavouriteOrAMarkLoadsNoVectorAndCostsTheSameWithManyDecisions() async throws {
    var costs: [[Int]] = []
    for count in [200, 1000] {
      let sandbox = try Sandbox()
      var faces = SyntheticFaces(seed: 1)
      try await sandbox.plant((0..<count).map { SyntheticPhoto("\($0).jpg", [faces.face(of: $0 / 2)]) })
      try sandbox.film("v.mp4", seconds: 3, "testsrc2=s=64x48")
      let library = try await sandbox.scannedLibrary()
      let people = try await library.allPeople().filter { $0.faces == 2 }.map(\.id)
      try await library.correct(.setHidden(Array(people.dropFirst(2)), true))
      try await library.correct(.name(person: people[0], "Anna"))
      let video = try await library.find("is:video")[0].id
      let loaded = await library.loadedVectorCount
      #expect(loaded >= count)

      let corrections: [Correction] = [
        .setFavourite([people[1]], true), .setFavourite([people[0]], true),
        .mark(item: video, dismiss: nil, keep: 1..<2),
        .name(person: people[0], "Anne"), .setHidden([people[1]], true),
      ]
      var own: [Int] = []
      for correction in corrections {
        let before = await library.databaseSteps
        try await library.apply(correction)
        try await library.regroup()
        own.append(await library.databaseSteps - before)

      }
      costs.append(own)
      #expect(await library.loadedVectorCount == loaded)
      #expect(
        try await library.find("is:video")[0].highlightCount == library.read(VideoRequest(item: video)).highlights.count
      )
      try await library.correct(.merge([people[0], people[1]]))
      #expect(await library.loadedVectorCount == loaded + count)
    }
    #expect(zip(costs[0], costs[1]).hasOnly { $0 > 0 && $1 < $0 * 3 / 2 }, "\(costs)")
  }

  @Test func theNamesAreCopiedOutsideTheEditLockAndTilesWaitForNoWriter() async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    let library = try await sandbox.scannedLibrary()
    let face = try await library.face(in: "hopper.jpg")
    try await library.correct(.name(person: library.personID(in: "hopper.jpg"), "Grace"))
    func backups() throws -> [Int] { try (sandbox.data / "backups").filesBelow().map { try FileStatus($0).version } }
    let before = try backups()
    try await library.apply(.setFavourite([library.resolve("Grace")], true))
    try await library.regroup()
    #expect(try backups() == before)

    // The thumbnail has to be made now, and would be stored if the lock were free.
    try Program.tool("sqlite3", sandbox.data / "cache/thumbnails.sqlite", ["DELETE FROM thumbnail"])
    let lock = try #require(try DirectoryLock(trying: sandbox.data / "cache"))
    var writers: [SQLiteShell] = []
    for store in ["analysis/faces.sqlite", "cache/catalog.sqlite", "cache/thumbnails.sqlite"] {
      writers.append(try await SQLiteShell(sandbox.data / store, running: "BEGIN IMMEDIATE"))
    }
    // Any wait would throw.
    try await LockWait.givingUp {
      try await library.backUp()
      for tile in [PictureSource.face(face.id), .thumbnail(item: face.item.id)] {
        #expect(try await library.picture(tile, size: PixelSize(side: 20)).meanValue > 20)
      }
    }
    #expect(try backups() != before)
    withExtendedLifetime((lock, writers)) {}
  }

  @Test func addingAPhotoPlacesOnlyItsFace() async throws {
    let sandbox = try Sandbox()
    let analyzer = try sandbox.analyzer()
    var faces = SyntheticFaces(seed: 1)
    for photos in [0..<500, 500..<501] {
      try await analyzer.insertFaces(photos.map { ("\($0)", "", SyntheticFaces.found([faces.face(of: $0 % 50)])) })
      try await analyzer.update()
    }
    #expect(try await analyzer.placements(since: 1)?.entities.count == 1)
  }

  @Test func aHeldKeyBuildsNoBacklogOfPictures() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox)
    let encoder = PictureEncoder(Abilities(environment: Environment([:])))
    let loader = PictureLoader(library: browser.library, wakeup: Wakeup())
    try await browser.press("2 enter")
    var frames: [Frame<PictureSource>] = []
    for _ in 0..<13 {
      try await browser.press("right")
      frames.append(browser.state.view())
    }
    let layer = PictureLayer()
    layer.beginFrame(allowance: .max)
    for var frame in frames { loader.resolve(&frame, into: layer, encoder: encoder) }
    let started = loader.startedCount
    try await eventually("the last photo") {
      var frame = frames[12]
      return loader.resolve(&frame, into: layer, encoder: encoder).count == 1 && loader.isIdle
    }
    #expect(loader.startedCount - started <= 3, "the photo, its stand-in, and the one before")
  }

  @Test func namingAGroupNeedNotLookForTheFacesOfItsAnchors() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 1)
    try await sandbox.plant((0..<200).map { SyntheticPhoto("\($0).jpg", [faces.face(of: 0)]) })
    let library = try await sandbox.scannedLibrary()
    let person = try #require(try await library.allPeople().first { $0.photos == 200 })
    var steps: [Int] = []
    for correction in [Correction.name(person: person.id, "Anna"), .undo, .redo] {
      let before = await library.databaseSteps
      try await library.apply(correction)
      steps.append(await library.databaseSteps - before)
    }
    #expect(steps[0] < steps[2] * 4 / 5, "redo reaches the same rows by looking for them")
  }

  @Test func theNextSheetReadsNoVectorUnlessAFaceHasCome() async throws {
    let home = try Household()
    let anna = home.faces.direction()
    home.add("Anna", anna, count: 3)
    home.add("first", home.faces.near(anna, cosine: 0.3))
    try await home.scan(naming: "Anna")
    try await home.library.correct(#require(try await home.sheet(for: "Anna")).answer())
    let loaded = await home.library.loadedVectorCount
    #expect(try await home.sheet(for: "Anna") == nil)
    #expect(await home.library.loadedVectorCount == loaded)
    home.add("second", home.faces.near(anna, cosine: 0.3))
    try await home.scan()
    #expect(try await home.sheet(for: "Anna")?.words == ["second"])
  }
}
