import Basics
import Library
import Model

extension Flag {
  static let mergeNamesake = Flag(name: "--merge", help: "If someone already has the name, merge with them")
  static let namesake = Flag(name: "--namesake", help: "If someone already has the name, keep the two apart")
  static let notAFace = Flag(name: "--not-a-face", help: "Set aside, or list, detections that are not faces")
  static let destination = Flag(
    name: "--to", value: "PERSON",
    help: "An existing person, the name of a new one, or “new” for a new one without a name")
  static let box = Flag(
    name: "--box", value: "X,Y,W,H", help: "The face's box, in fractions of the upright photo from its top left")
}

extension Command {
  static let name = Command(
    name: "name", arguments: "PERSON NAME", summary: "Give a person a name", flags: [.mergeNamesake, .namesake]
  ) { context in
    let id = try await context.person(at: 0)
    let name = try PersonName.cleaned(context.arguments[1].description)
    let holders = try await context.library.peopleIDs(named: name)
    guard let holder = holders.first, !holders.contains(id), !context.invocation.has(.namesake) else {
      return try await context.output(person: id, done: context.apply(.name(person: id, name)))
    }
    guard holders.count == 1 else {
      throw Problem("\(holders.count) people are called \(name); use --namesake, or “likeness merge”")
    }
    if !context.invocation.has(.mergeNamesake) {
      try await context.confirm(
        "Merge the two?",
        explanation: ["\(holder) is called \(name) already. For another person of that name, add --namesake."])
    }
    return try await context.output(person: holder, done: context.apply(.merge([holder, id])))
  }

  static let born = Command(
    name: "born", arguments: "PERSON DATE…", summary: "Set a birth date, such as 2015-06-21, 2015 or “none”"
  ) { context in
    let date: BirthDate?
    do {
      date = try BirthDate.orNone(context.words.dropFirst().joined(separator: " "))
    } catch {
      throw UsageError("\(error)")
    }
    let id = try await context.person(at: 0)
    return try await context.output(person: id, done: context.apply(.setBorn(person: id, date)))
  }

  static let merge = Command(
    name: "merge", arguments: "PERSON PERSON…", summary: "Merge people into one, who keeps the first one's name"
  ) { context in
    let ids = try await context.people()
    var lines: [String] = []
    for id in ids.unique {
      let person = try await context.library.personEvenWithoutFaces(id)
      lines.append("\(id): \(person.name ?? "no name"), \(person.faces.counted("face"))")
    }
    if lines.count > 1 { try await context.confirm("Merge these \(lines.count)?", explanation: lines) }
    return try await context.output(person: ids[0], done: context.apply(.merge(ids)))
  }

  static let apart = correcting("apart", "PERSON OTHER…", "Say that other groups are not this person") {
    let ids = try await $0.people()
    return .apart(person: ids[0], from: Array(ids.dropFirst()))
  }

  static let reject = correcting(
    "reject", "FACE…", "Remove faces from the person they are grouped with", flags: [.notAFace]
  ) {
    $0.invocation.has(.notAFace) ? .notAFace($0.faces) : .reject(faces: $0.faces)
  }

  static let restore = correcting("restore", "FACE…", "Restore what was set aside as not a face") {
    .restore(faces: $0.faces)
  }

  static let move = Command(
    name: "move", arguments: "FACE…", summary: "Move faces to another person, or a new one",
    requiredFlags: [.destination]
  ) { context in
    .done(try await context.apply(.move(faces: context.faces, to: context.destination())))
  }

  static let addFace = Command(
    name: "add-face", arguments: "FILE", summary: "Add a face that was missed, or say that someone is in a photo",
    flags: [.box], requiredFlags: [.destination]
  ) { context in
    let box = try context.invocation.text(.box).map(Box.init(typed:))
    let item = try await context.library.item(at: context.arguments[0])
    return .done(try await context.apply(.addFace(item: item, box: box, to: context.destination())))
  }

  static let split = correcting("split", "PERSON", "Split a group that mixes people") { context in
    let id = try await context.person(at: 0)
    return .split(person: id, parts: Array(try await context.library.read(SplitRequest(person: id)).dropFirst()))
  }

  static let cover = correcting("cover", "FACE", "Use a face as its person's cover") {
    .cover(face: $0.faces[0])
  }
  static let hide = correcting("hide", "PERSON…", "Hide people") {
    .setHidden(try await $0.people(), true)
  }
  static let show = correcting("show", "PERSON…", "Show hidden people again") {
    .setHidden(try await $0.people(), false)
  }
  static let favourite = correcting("favourite", "PERSON…", "Make people favourites, who are listed first") {
    .setFavourite(try await $0.people(), true)
  }
  static let unfavourite = correcting("unfavourite", "PERSON…", "Remove people from the favourites") {
    .setFavourite(try await $0.people(), false)
  }
  static let unname = correcting("unname", "PERSON…", "Remove people's names, but keep their groups") {
    .unname(try await $0.people())
  }
  static let undo = correcting("undo", "", "Undo the last correction") { _ in .undo }
  static let redo = correcting("redo", "", "Redo the last correction that was undone") { _ in .redo }

  static let forget = correcting("forget", "PERSON", "Erase a person's name and faces permanently") { context in
    let id = try await context.person(at: 0)
    try await context.confirm("Forget \(context.words[0])?", explanation: Correction.forgetWarning)
    return .forget(person: id)
  }

  private static func correcting(
    _ name: String, _ arguments: String, _ summary: String, flags: [Flag] = [],
    _ correction: @escaping @Sendable (CommandContext) async throws -> Correction
  ) -> Command {
    Command(name: name, arguments: arguments, summary: summary, flags: flags) {
      .done(try await $0.apply(correction($0)))
    }
  }
}

extension CommandContext {
  fileprivate var faces: [FaceID] { words.map { FaceID($0) } }

  fileprivate func people() async throws -> [PersonID] {
    var ids: [PersonID] = []
    for index in arguments.indices { ids.append(try await person(at: index)) }
    return ids
  }

  fileprivate func destination() async throws -> Correction.Destination {
    let text = invocation.text(.destination) ?? ""
    // A mistyped ID must not become someone's name.
    let isID = text.wholeMatch(of: /p[0-9a-z]{8}/) != nil && text.contains(where: \.isNumber)
    let isKnown = try await library.read(PersonRequest(person: PersonID(text))) != nil
    let isNamed = try await !library.peopleIDs(named: text).isEmpty
    if isID || isKnown || isNamed { return .person(try await library.resolve(text)) }
    return .newPerson(name: text == "new" ? nil : text)
  }

  fileprivate func output(person id: PersonID, done: String) async throws -> Output {
    let person = try await library.personEvenWithoutFaces(id)
    return Output(json: .person(person), lines: ["\(done) (\(person.id))"])
  }
}

extension Box {
  /// Parses a box. It also accepts one as `faces --json` prints it, which may reach a little past the photo's edge.
  fileprivate init(typed text: String) throws {
    let numbers = text.split { $0.isWhitespace || ",[]".contains($0) }.map { Double($0) ?? .nan }
    guard numbers.count == 4, numbers.allSatisfy((-0.5...1).contains), numbers[2] > 0, numbers[3] > 0 else {
      throw UsageError("--box is four fractions of the photo from 0 to 1, such as 0.4,0.2,0.1,0.15, not “\(text)”")
    }
    self.init(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
  }
}
