import Basics
import Database
import Model

/// Merges a names file into the store. Where both speak of one face, what was decided here stays, unless it was
/// only inherited and the file knows better.
struct NamesImport {
  private let file: NamesFile
  private let records: DecisionRecords
  private let editor: Editor
  /// The anchor here at the region of each face of the file.
  private var existing: [Int: Anchor] = [:]
  /// From the file's IDs to ours.
  private var ids: [PersonID: PersonID] = [:]
  private var named: Set<PersonID> = []
  private var conflicts = 0

  /// Returns what was done, as a sentence.
  static func run(_ given: NamesFile, with editor: Editor) throws -> String {
    var file = given
    try file.adoptIDs(of: editor.records)
    for holder in file.holders ?? [] { try editor.add(holder) }
    var job = NamesImport(file: file, records: editor.records, editor: editor)
    try job.findExisting()
    try job.addPeople()
    try job.addFaces()
    try job.addMarks()
    try job.addDates()
    try job.addPicks()
    try job.addAlbums()
    return "Imported \(file.inventory(peopleCount: job.ids.count))"
      + (job.conflicts > 0 ? "; in \(job.conflicts.counted("case")) what was decided here differs, and stays" : "")
  }

  private mutating func findExisting() throws {
    named = Set(try records.namedPeople().map(\.id))
    for (content, indices) in Dictionary(grouping: file.faces.indices, by: { file.faces[$0].content }) {
      let anchors = try records.anchors(in: content)
      for (theirs, ours) in FaceRegion.match(indices.map { file.faces[$0].region }, to: anchors.map(\.region)) {
        existing[indices[theirs]] = anchors[ours]
      }
    }
  }

  private mutating func addPeople() throws {
    let faces = Dictionary(grouping: file.faces.indices) { file.faces[$0].person }
    let before = try records.allPeople()
    let byName = Dictionary(grouping: before.filter { $0.name != nil }) { $0.name?.folded }
    var claimed = Set(file.people.map(\.id))
    for entry in file.people {
      // An old export must not bring back the name of someone who was forgotten.
      if try isForgotten(entry, faces: faces[entry.id] ?? []) { continue }
      var id = try records.survivor(of: entry.id)
      if try records.person(id)?.name == nil, let alike = byName[entry.name?.folded], alike.count == 1,
        claimed.insert(alike[0].id).inserted
      {
        id = alike[0].id
      }
      ids[entry.id] = id
      if let ours = try records.person(id)?.name, let theirs = entry.name, ours != theirs { conflicts += 1 }
      if let ours = try records.person(id)?.born, let theirs = entry.born, ours.description != theirs { conflicts += 1 }
      try editor.connection.run("INSERT OR IGNORE INTO person (id) VALUES (\(id))")
      try editor.set("born = coalesce(born, \(entry.born))", for: id)
      try editor.set(
        "name = coalesce(name, \(entry.name)), hidden = hidden OR \(entry.hidden ?? false), favourite = favourite OR \(entry.favourite ?? false)",
        for: id)
      for alias in entry.aliases ?? [] {
        try editor.connection.run("INSERT OR IGNORE INTO person (id, merged_into) VALUES (\(alias), \(id))")
      }
    }
    for entry in file.people {
      for other in entry.apart ?? [] {
        if let one = ids[entry.id], let other = ids[other] { try editor.tellApart(one, other) }
      }
    }
  }

  private func isForgotten(_ entry: NamesFile.PersonEntry, faces: [Int]) throws -> Bool {
    // Someone who was only ever present leaves no face behind to be known by.
    if let name = entry.name, !faces.isEmpty, faces.allSatisfy({ file.faces[$0].addition == .present }) {
      return try records.isForgotten(name)
    }
    return faces.contains { existing[$0]?.status == .forgotten }
  }

  private func anchor(for index: Int, person: PersonID?, status: Anchor.Status) throws -> AnchorID {
    let face = file.faces[index]
    if face.addition == .present, let person {
      return try editor.addPresence(of: person, in: face.content, status: status)
    }
    if face.addition == .present,
      let takenOut = try records.anchors(in: face.content).first(where: { $0.addition == .present && $0.person == nil })
    {
      return takenOut.id
    }
    return try existing[index]?.id ?? editor.insert(face.region, person: person, status: status)
  }

  private mutating func addFaces() throws {
    for (index, face) in file.faces.enumerated() {
      let person = face.person.flatMap { ids[$0] }
      let status = Anchor.Status(rawValue: face.status) ?? .inherited
      guard (person != nil) == status.hasPerson else { continue }
      let anchor = try anchor(for: index, person: person, status: status)
      if let ours = existing[index], (ours.person, ours.status) != (person, status) {
        let isOursWeaker = !ours.status.isExplicit && (status.isExplicit || ours.person.map(named.contains) != true)
        if isOursWeaker {
          try editor.update(anchor: anchor, person: person, status: status)
        } else if ours.person != person || person == nil {
          conflicts += 1
          continue
        }
      }
      if let addition = face.addition { try editor.setAddition(addition, of: anchor) }
      for other in (face.not ?? []).compactMap({ ids[$0] }) where other != person {
        try editor.exclude(anchor: anchor, from: other)
      }
      if face.cover == true, let person { try editor.set("cover = coalesce(cover, \(anchor))", for: person) }
    }
  }

  private mutating func addDates() throws {
    for entry in file.dates ?? [] {
      let theirs = try TypedDate.time(entry.taken)
      if let ours = try records.date(of: entry.content) {
        conflicts += ours == theirs ? 0 : 1
      } else {
        try editor.setDate(theirs, of: entry.content)
      }
    }
  }

  private mutating func addPicks() throws {
    for contents in file.unstacked ?? [] { try editor.separate(contents) }
    for entry in file.picks ?? [] {
      let hasFileDiscards = try records.fileDiscards(of: entry.content).contains { $0.state != .spared }
      if !hasFileDiscards && entry.copies != nil {
        if try entry.discarded == true && records.pick(of: entry.content).pick == .favourite {
          conflicts += 1
        } else {
          try editor.setFileDiscards(entry.fileDiscards, of: entry.content)
        }
      }
      try editor.changePick(of: entry.content) { ours in
        ours.rating = ours.rating ?? entry.rating
        ours.pick = ours.pick ?? (hasFileDiscards ? nil : entry.pick)
        ours.isBest = ours.isBest || entry.best == true
        let ratingsDiffer = entry.rating != nil && entry.rating != ours.rating
        let picksDiffer = entry.pick != nil && entry.pick != ours.pick ?? (hasFileDiscards ? .discarded : nil)
        if ratingsDiffer || picksDiffer { conflicts += 1 }
      }
    }
  }

  /// Albums of one name become one, unless only one of them is a saved search.
  private mutating func addAlbums() throws {
    let forgotten = try records.forgottenNames()
    let forgottenPeople = file.people.map(\.id).filter { ids[$0] == nil }
    // An old export must not bring back the name of someone who was forgotten.
    for entry in file.albums ?? [] where !forgotten.areNamed(inSearch: entry.search ?? "", withIDs: forgottenPeople) {
      let name = forgotten.removed(
        from: entry.name, isAboutThem: entry.contents?.contains(where: forgotten.show) == true)
      let search = entry.search.map { SavedSearch.replacing(ids, in: $0) }
      let namesake = try records.album(named: name)
      let ours = (namesake?.search == nil) == (search == nil) ? namesake : nil
      if let ours, ours.search != search { conflicts += 1 }
      let album = try ours?.id ?? editor.makeAlbum(named: editor.freeAlbumName(like: name), search: search)
      try editor.add(entry.contents ?? [], to: album)
    }
  }

  private func addMarks() throws {
    let ours = try records.allMarks()
    for entry in file.marks ?? []
    where !ours.contains(where: { $0.content == entry.content && $0.span.overlaps(entry.start..<entry.end) }) {
      try editor.mark(Mark(content: entry.content, span: entry.start..<entry.end, isKept: entry.kept))
    }
  }
}
