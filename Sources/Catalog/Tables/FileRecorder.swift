import Basics
import Database
import Foundation
import Metadata
import Model

/// Writes what was read from files into the catalog's tables.
package struct FileRecorder {
  let connection: Connection

  /// Records the files that were read. An item is brought up to date once, however many of its copies are among them.
  package func record(_ files: [(found: FileMetadata, file: UnreadFile)]) throws {
    try TravelIndex(connection).setReading(true)
    let recorded = try files.map { (item: try record($0.found, for: $0.file), id: $0.file.id) }
    let copies = Dictionary(grouping: recorded, by: \.item)
    for item in recorded.map(\.item).unique {
      try DateIndex(connection).choose(for: item)
      try DiscardIndex(connection).update(item, changed: copies[item]?.map(\.id))
    }
    try AlbumIndex(connection).placeNewlyImported()
    for (folder, listed) in Dictionary(grouping: files.filter { $0.file.lists != nil }, by: \.file.path.parent) {
      try DirectoryIndex(connection).setListComplaints(listed[0].found.tags.listComplaints, at: folder)
    }
  }

  private func record(_ found: FileMetadata, for file: UnreadFile) throws -> ItemID? {
    let items = ItemIndex(connection)
    let item = try items.add(found)
    let fields = found.fields
    let provenance = found.provenance
    let hasTags = !found.tags.sets.isEmpty
    let complaint = found.tags.complaint
    let subject = complaint.map { $0.path.parent == file.path.parent ? $0.path.name : $0.path }
    let tags = Array(try JSONEncoder().encode(found.tags.sets))
    let typedPlace = try fields.locality.map { try PlaceIndex(connection).id(of: Gazetteer.Match(locality: $0)) }
    // A file with a position gets its place later, when the position is looked up.
    let place = fields.coordinate == nil ? typedPlace : nil
    // Tags that cannot be read at the moment must not be mistaken for tags that were removed.
    try connection.run(
      """
      UPDATE file SET item = \(item), pending = 0, failure = NULL, version = \(found.version),
        half_of = NULL, rest = \(found.rest), last_content = \(found.content), end_offset = \(found.end?.offset),
        end_hash = \(found.end?.hash), encoding = \(provenance.encoding), cut_off = \(provenance.isCutOff),
        coarseness = \(provenance.coarseness), stated_side = \(provenance.statedLongSide),
          millisecond = \(found.millisecond),
        own_orientation = \(found.rotation.own), offered_orientation = \(found.rotation.offered),
        is_turned = \(found.rotation.isTurned), colour_coding = \(found.colourCoding),
        imported_pick = \(found.choices.pick), visibility = \(found.choices.visibility),
        taken = \(found.date?.taken), date_source = \(found.date?.source.rawValue),
        zone_offset = \(found.date?.zoneOffset), instant = \(found.date?.instant),
        is_dated_on_arrival = \(found.date?.isOfArrival ?? false),
        may_be_local = \(found.date?.mayBeLocal ?? false), latitude = \(fields.coordinate?.latitude),
        longitude = \(fields.coordinate?.longitude), place = \(place), typed_place = \(typedPlace),
        rating = \(fields.rating), camera = \(fields.camera),
        tags = CASE WHEN \(hasTags) OR (had_tags AND \(complaint == nil)) THEN \(tags) END,
        had_tags = had_tags OR \(hasTags), complaint = \(complaint?.reason), complaint_about = \(subject),
        may_pass = \(found.tags.complaintMayPass)
      WHERE id = \(file.id)
      """)
    try ArrivalIndex(connection).setOrigin(found.origin, lacksDetails: found.lacksDetails, of: file.id)
    try AlbumIndex(connection).set(found.choices.albums, of: file.id)
    try WordIndex(connection).set(fields.words, name: file.path.name, camera: fields.camera, of: file.id)
    if let date = found.date, date.source != .disk { try TimeIndex(connection).unsettle(around: date.taken) }
    return item
  }

}
