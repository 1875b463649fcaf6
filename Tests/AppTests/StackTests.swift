import Basics
import Foundation
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

struct StackTests {
  struct Stack: Decodable {
    let kind: String, best: String, paths: [String], extraBytes: Int
  }

  static let things = ["things/coffee.jpg", "things/rocket.jpg", "portraits/hopper.jpg"]
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  /// Each as its kind, its best and the others.
  func stacks() throws -> [String] {
    try sandbox.likeness("duplicates", "--json").json(as: [Stack].self).map { stack in
      let stems = ([stack.best] + stack.paths.filter { $0 != stack.best }.sorted()).map {
        BytePath($0).name.withoutExtension
      }
      return "\(stack.kind) " + stems.map(\.description).joined(separator: " ")
    }.sorted()
  }

  @Test func copiesAreStackedWithTheirOriginalWhicheverComesFirst() async throws {
    let filters = [
      "bright": "colorchannelmixer=rr=1.12:gg=1.12:bb=1.12", "corner": "crop=iw*0.92:ih*0.92:0:0",
      "crop": "crop=iw*0.84:ih*0.84", "half": "scale=iw/2:ih/2", "sharp": "unsharp=5:5:1",
    ]
    try sandbox.retouch(Self.things[0], as: "0.jpg")
    try sandbox.retouch(Self.things[1], as: "1-half.jpg", "scale=iw/2:ih/2")
    try await sandbox.scan()
    #expect(try stacks() == [])
    for (number, sample) in Self.things.enumerated() {
      if number > 0 { try sandbox.retouch(sample, as: "\(number).jpg") }
      try sandbox.retouch(sample, as: "\(number)-q35.jpg", quality: 35)
      for (name, filter) in filters { try sandbox.retouch(sample, as: "\(number)-\(name).jpg", filter) }
    }
    try await sandbox.scan()
    let expected = (0...2).map { number in
      "copies \(number) " + (filters.keys + ["q35"]).sorted().map { "\(number)-\($0)" }.joined(separator: " ")
    }
    #expect(try stacks() == expected)
  }

  @Test func aCopyWithBlownOutHighlightsIsFound() async throws {
    let pale = "lutrgb=r=val/2+127:g=val/2+127:b=val/2+127"
    try sandbox.retouch(Self.things[0], as: "pale.jpg", pale)
    try sandbox.retouch(Self.things[0], as: "pale-blown.jpg", pale + ",colorchannelmixer=rr=1.25:gg=1.25:bb=1.25")
    try await sandbox.scan()
    #expect(try stacks() == ["copies pale pale-blown"])
  }

  @Test func anEditIsKnownByItsNameAndEitherItsLooksOrItsTime() async throws {
    let time = ["DateTimeOriginal=2019:06:21 10:00:01"]
    try sandbox.retouch(Self.things[0], as: "trip(1).jpg")
    try sandbox.retouch(Self.things[0], as: "trip-bearbeitet(1).jpg", "crop=iw*0.6:ih*0.7:iw*0.3:0,hue=s=0")
    try sandbox.retouch(Self.things[1], as: "IMG_E0042.JPG", "transpose,crop=iw/3:ih/3", tags: time)
    try sandbox.retouch(Self.things[2], as: "other.jpg")
    try sandbox.retouch("portraits/biden.jpg", as: "other-edited.jpg")
    try await sandbox.scan()
    try sandbox.retouch(Self.things[1], as: "IMG_0042.JPG", tags: time)
    try await sandbox.scan()
    #expect(try stacks() == ["copies IMG_E0042 IMG_0042", "copies trip-bearbeitet(1) trip(1)"])
  }

  @Test func aBurstIsNearShotsSecondsApartAndShowsItsSharpest() async throws {
    try sandbox.burst(of: Self.things[0], named: "cup", count: 4, sharp: 3, at: "2019:06:21 10:00")
    try sandbox.retouch(Self.things[1], as: "cat.jpg", tags: ["DateTimeOriginal=2019:06:21 10:00:05", "Model=Pocket"])
    try sandbox.retouch(
      Self.things[0], as: "later.jpg", "rotate=0.05,crop=iw*0.85:ih*0.85",
      tags: ["DateTimeOriginal=2019:06:21 10:01:00", "Model=Pocket"])
    try await sandbox.scan()
    #expect(try stacks() == ["burst cup3 cup1 cup2 cup4"])

    try (sandbox.photos / "sent.jpg").write(
      Photo.decode(sandbox.photos / "cup3.jpg", longSide: 200, cancellation: Cancellation()).jpeg())
    try await sandbox.scan()
    try sandbox.likeness("discard", sandbox.photos / "cup3.jpg")
    #expect(try stacks().map { $0.wholeMatch(of: /burst cup[124] .* sent/) != nil } == [true])
  }

  @Test func shotsFromATripodAreNoCopiesEvenThroughACopyOfOne() async throws {
    for hour in [10, 11] {
      let tags = ["DateTimeOriginal=2019:06:21 \(hour):00:01", "Model=Pocket"]
      try sandbox.retouch(Self.things[0], as: "at\(hour).jpg", quality: 80 + hour, tags: tags)
    }
    try sandbox.retouch(Self.things[0], as: "sent.jpg", "scale=iw/2:ih/2")
    try await sandbox.scan()
    #expect([["copies at10 sent"], ["copies at11 sent"]].contains(try stacks()))
  }

  @Test func beforeTheAnalysisTheListSaysThatItIsNotWhole() async throws {
    try sandbox.retouch(Self.things[0], as: "cup.jpg")
    let library = sandbox.library()
    try await library.addFolders([sandbox.photos])
    try await library.scan()
    #expect(try sandbox.likeness("duplicates").errors.contains("1 photo is not analyzed"))
    try await sandbox.scan()
    #expect(try sandbox.likeness("duplicates").errors == "")
  }

  @Test func aPathThatIsNotUTF8ComesAsBytesToo() async throws {
    struct Odd: Decodable { let pathBytes: [Data] }
    let original = try sandbox.retouch(Self.things[0], as: "a.jpg")
    let odd = sandbox.photos / BytePath(bytes: [0x62, 0xE9] + ".jpg".utf8)
    try odd.write(original.contents())
    try await sandbox.scan()
    #expect(
      try sandbox.likeness("duplicates", "--json").json(as: [Odd].self)[0].pathBytes.map(Array.init) == [
        original.bytes, odd.bytes,
      ])
  }

  @Test func twoScreensOfOneProgramAreNoCopies() async throws {
    for (number, mark) in [(1, 40), (2, 46)] {
      let screen = "scale=400:800,drawbox=c=white:t=fill,drawbox=h=90:c=navy:t=fill,drawbox=60:300:200:70:green:fill"
      try sandbox.retouch(Self.things[0], as: "\(number).jpg", screen + ",drawbox=\(mark):40:5:9:white:fill")
    }
    try await sandbox.scan()
    #expect(try stacks() == [])
  }

  @Test func theExtrasNeverHoldTheLastCopyOfAPicture() async throws {
    let original = try sandbox.retouch(Self.things[0], as: "cup.jpg")
    let twin = sandbox.photos / "cup (1).jpg"
    try twin.write(original.contents())
    let small = try sandbox.retouch(Self.things[0], as: "small.jpg", "scale=iw/2:ih/2")
    let cat = try sandbox.retouch(Self.things[1], as: "the cat.jpg")
    try FileSystem.link(sandbox.photos / "a.jpg", to: cat)
    try Program.tool("ln", cat, sandbox.photos / "b.jpg")
    try await sandbox.scan()
    #expect(try sandbox.likeness("duplicates", "--extras", "-0").output == "\(twin)\0")
    #expect(try sandbox.likeness("duplicates").output.contains("\(small)"))
    let space = try twin.contents().count
    #expect(try sandbox.likeness("duplicates").output.hasSuffix("1 stack, whose 1 extra takes \(space.asByteSize)\n"))
    #expect(try sandbox.likeness("duplicates", "--kind", "burst", "--json").output == "[]\n")
    for file in [original, twin] { try FileSystem.remove(file) }
    #expect(try sandbox.likeness("duplicates", "--extras").output == "")
  }

  @Test func aListingShowsTheBestMatchOfEachStack() async throws {
    try sandbox.retouch(Self.things[0], as: "cup.jpg", tags: ["DateTimeOriginal=2019:06:21 10:00:01"])
    try sandbox.retouch(Self.things[0], as: "sent/cup-half.jpg", "scale=iw/2:ih/2")
    try sandbox.retouch(Self.things[0], as: "sent/cup-third.jpg", "scale=iw/3:ih/3")
    let library = try await sandbox.scannedLibrary()
    func listed(_ text: String) async throws -> [String] {
      var listing = Listing()
      listing.isStacked = true
      listing.query = try await library.query(text)
      let sections = try await library.read(SectionsRequest(listing: listing))
      let items = try await library.read(
        ItemsRequest(listing: listing, stretch: #require(Listing.Stretch(0..<9, of: sections))))
      #expect(sections.map(\.count).reduce(0, +) == items.count)
      return items.map { "\($0.path.name.withoutExtension) \($0.stack?.size ?? 1)" }.sorted()
    }
    #expect(try await [listed(""), listed("in:sent")] == [["cup 3"], ["cup-half 3"]])
    var described = Listing()
    described.isStacked = true
    described.query = .scene(.about("a cup"))
    let hits = try await library.find("in:sent").map { ($0.id, SceneHit(score: 0.1, time: nil)) }
    described.matches = SceneMatches(
      query: .scene(.about("a cup")), hits: [.about("a cup"): Dictionary(uniqueKeysWithValues: hits)])
    let stretch = try #require(Listing.Stretch(0..<9, of: await library.read(SectionsRequest(listing: described))))
    #expect(
      try await library.read(ItemsRequest(listing: described, stretch: stretch)).map(\.path.name.description) == [
        "cup-half.jpg"
      ])
    try await library.correct(
      .redate(.files([sandbox.photos / "sent/cup-third.jpg"]), .set(LocalTime(digits: 20_190_600_000_000))))
    try await library.correct(
      .pick(.files(sandbox.photos.filesBelow().filter { $0.parent != sandbox.photos }), .set(.favourite)))
    #expect(try await [listed(""), listed("is:favourite")] == [["cup 3"], ["cup-half 3", "cup-third 3"]])
    try FileSystem.remove(sandbox.photos / "sent/cup-half.jpg")
    try await library.scan()
    #expect(try await listed("") == ["cup 2"])
  }

  @Test func anotherBestAndAStackTakenApartOutliveAWipeAndAnExport() async throws {
    for (number, sample) in Self.things.prefix(2).enumerated() {
      try sandbox.retouch(sample, as: "\(number).jpg")
      try sandbox.retouch(sample, as: "\(number)-half.jpg", "scale=iw/2:ih/2")
    }
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.chooseBest(library.item(at: sandbox.photos / "0-half.jpg")))
    try await library.correct(.takeApart(stackOf: library.item(at: sandbox.photos / "1.jpg")))
    #expect(try stacks() == ["copies 0-half 0"])
    try await library.correct(.undo)
    #expect(try stacks() == ["copies 0-half 0", "copies 1 1-half"])
    try await library.correct(.redo)
    try sandbox.likeness("names", "export", sandbox.home / "names.json")
    try sandbox.likeness("wipe", "--yes")
    try await sandbox.scan()
    #expect(try stacks() == ["copies 0-half 0"])

    try sandbox.likeness("wipe", "--everything", "--yes")
    try sandbox.likeness("names", "import", sandbox.home / "names.json")
    try sandbox.retouch(Self.things[1], as: "1-q35.jpg", quality: 35)
    try await sandbox.scan()
    #expect(try stacks() == ["copies 0-half 0", "copies 1 1-q35"])
  }

  @Test(arguments: [["SubSecTimeOriginal=10", "SubSecTimeOriginal=85"], ["Artist=A", "Artist=B"]])
  func shotsWithinOneSecondAreABurst(tags: [String]) async throws {
    // Where the clock has no fraction of a second, the counter in the name tells.
    let names = tags[0].hasPrefix("SubSec") ? ["a", "b"] : ["IMG_0001", "IMG_0002"]
    for index in 0...1 {
      try sandbox.retouch(
        Self.things[0], as: names[index] + ".jpg", "crop=iw-4:ih-4:\(index * 2):0",
        tags: ["DateTimeOriginal=2019:06:21 10:00:01", "Model=Pocket", tags[index]])
    }
    try await sandbox.scan()
    #expect(try stacks().map { $0.prefix(5) } == ["burst"])
  }

  @Test func portraitsOfTwoPeopleBeforeOneBackdropAreNoCopies() async throws {
    let sitters = try Sandbox(samples: ["portraits/biden.jpg", "portraits/obama-office.jpg"])
    for (name, face) in zip(["one", "other"], try await sitters.scannedLibrary().allFaces(of: nil)) {
      let box = face.box
      let cut =
        "crop=iw*\(box.width * 1.2):ih*\(box.height * 1.2):iw*\(box.x - box.width / 10):ih*\(box.y - box.height / 10)"
      try Program.tool(
        "ffmpeg -v error -i", Checkout.samples / "things/coffee.jpg", "-i", sitters.photos / face.item.path.name,
        ["-filter_complex", "[0]scale=1200:800[wall];[1]\(cut),scale=84:104[face];[wall][face]overlay=200:200"],
        "-q:v 2",
        sandbox.photos / "\(name).jpg")
    }
    try (sandbox.photos / "sent.jpg").write(
      Photo.decode(sandbox.photos / "one.jpg", longSide: .max, cancellation: Cancellation()).jpeg(quality: 40))
    try await sandbox.scan()
    #expect(try stacks() == ["copies one sent"])
  }

  @Test func theBestIsTheOriginalWhateverWasMadeOfIt() async throws {
    let tags = ["DateTimeOriginal=2019:06:21 10:00:01", "Model=Pocket"]
    // In each case the worse file is the older one.
    try sandbox.retouch(Self.things[0], as: "cup-web.jpg", "scale=iw*1.1:ih*1.1", quality: 40)
    try sandbox.retouch(Self.things[0], as: "cup.jpg", tags: tags)
    try sandbox.retouch(Self.things[1], as: "converted/rocket-again.jpg", quality: 98)
    try Program.tool("heif-enc -q 40", Checkout.samples / Self.things[1], "-o", sandbox.photos / "rocket.heic")
    try Program.tool("exiftool -q -all= -overwrite_original", sandbox.photos / "rocket.heic")
    let whole = try (Checkout.samples / Self.things[2]).contents()
    try (sandbox.photos / "cut.jpg").write(whole.prefix(whole.count * 99 / 100))
    try (sandbox.photos / "whole.jpg").write(whole)
    let expected = ["copies cup cup-web", "copies rocket rocket-again", "copies whole cut"]
    try await sandbox.scan()
    #expect(try stacks() == expected)
    try sandbox.likeness("rate", 5, sandbox.photos / "cup-web.jpg", sandbox.photos / "cut.jpg")
    #expect(try stacks() == expected)
  }

  @Test func neitherAnEnlargementNorADiscardedEditIsTheBest() async throws {
    try sandbox.retouch(Self.things[0], as: "cup.jpg")
    try sandbox.retouch(Self.things[0], as: "large.jpg", "scale=iw*2:ih*2")
    try sandbox.retouch(Self.things[1], as: "rocket.jpg")
    let edit = try sandbox.retouch(Self.things[1], as: "rocket-edited.jpg", "hue=s=0")
    try await sandbox.scan()
    #expect(try stacks() == ["copies cup large", "copies rocket-edited rocket"])
    try sandbox.likeness("discard", edit)
    #expect(try stacks() == ["copies cup large", "copies rocket rocket-edited"])
  }

  @Test func aFileWithAVideoInsideBeatsItsStillAndSavingAgainMakesNoOriginal() async throws {
    let still = try sandbox.retouch(Self.things[0], as: "still.jpg")
    try (sandbox.photos / "motion.jpg").write(still.contents() + "a video".utf8)
    let original = try sandbox.retouch(Self.things[2], as: "hopper.jpg", quality: 70)
    try (sandbox.photos / "again.jpg").write(
      Photo.decode(original, longSide: .max, cancellation: Cancellation()).jpeg(quality: 100))
    try await sandbox.scan()
    #expect(try stacks() == ["copies hopper again", "copies motion still"])
    try (sandbox.photos / "other motion.jpg").write(still.contents() + "another video".utf8)
    try await sandbox.scan()
    #expect(
      try await sandbox.library().read(TidyRequest(kind: .lesser)).entries.map(\.file.item.path.name.description)
        .sorted() == [
          "again.jpg", "still.jpg",
        ])
  }

  @Test func aScanStaysTheOriginalOfASmallCopyThatWasGivenADate() async throws {
    try Program.tool("touch -d yesterday", sandbox.retouch(Self.things[0], as: "scan.jpg"))
    try sandbox.retouch(
      Self.things[0], as: "sent.jpg", "scale=iw*0.7:ih*0.7", tags: ["DateTimeOriginal=1948:06:21 10:00:01"])
    try await sandbox.scan()
    #expect(try stacks() == ["copies scan sent"])
  }
}
