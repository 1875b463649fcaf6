import Basics
import Model
import Platform
import Synchronization

/// Gathers what other programs wrote about one file, in it and beside it.
package struct TagReader: Sendable {
  /// Files come a directory at a time, and share its `.picasa.ini`.
  private static let lastPicasa = Mutex<(text: String, file: PicasaFile)?>(nil)

  /// Where they disagree, the first wins: sidecars, then the file itself, then Picasa.
  package var sets: [TagSet] = []
  /// Upright.
  private let size: PixelSize
  private let orientation: Orientation
  package private(set) var sidecar = SourceFields()
  private(set) var embedded = SourceFields()
  package private(set) var takeout: TakeoutFile?
  package private(set) var complaint: FailedFile?
  /// Whether the system refused a sidecar, which a later try may get.
  package private(set) var complaintMayPass = false

  init(size: PixelSize, orientation: Orientation) {
    self.size = size
    self.orientation = orientation
  }

  /// Blocks.
  package mutating func read(_ path: BytePath, embedded: [UInt8]?, sidecars claim: SidecarClaim) {
    let sidecars = claim.own
    for (sidecar, doubt) in claim.doubts { noting(path.parent / sidecar) { _ in throw doubt } }
    for sidecar in sidecars.map({ path.parent / $0 }) where sidecar.fileExtension == "xmp" {
      noting(sidecar) { reader in
        let packet = try XMPPacket(contentsOf: sidecar)
        try SidecarLedger.takeBack(from: packet, library: claim.library)
        _ = try SidecarSeed(takingOutOf: packet)
        reader.addPeople(of: packet)
        reader.sidecar = SourceFields(merging: [reader.sidecar, SourceFields(packet)])
      }
    }
    // Cameras write odd packets, which are nobody's to mend. Only one with regions is worth a complaint.
    noting(path) { reader in
      guard let embedded else { return }
      do {
        reader.addEmbedded(try XMPPacket(embedded))
      } catch {
        if embedded.firstRange(of: "Region".utf8) != nil { throw error }
      }
    }
    for sidecar in sidecars.map({ path.parent / $0 }) where sidecar.fileExtension == "ini" {
      noting(sidecar) { reader in
        let text = try File(reading: sidecar).readText(limit: XMPPacket.sizeLimit)
        let file = Self.lastPicasa.withLock { last in
          let file = last.flatMap { $0.text == text ? $0.file : nil } ?? PicasaFile(text)
          last = (text, file)
          return file
        }
        if let set = file.tagSet(for: path.name) { reader.sets.append(set) }
        if let mistake = file.mistake { throw Problem(mistake) }
      }
    }
    for sidecar in sidecars.map({ path.parent / $0 }) where sidecar.fileExtension == "json" {
      noting(sidecar) { $0.takeout = try TakeoutFile(File(reading: sidecar).readAll(limit: TakeoutFile.sizeLimit)) }
    }
    let present = takeout?.people.compactMap { TagSet.Tag(name: $0, box: nil) } ?? []
    if !present.isEmpty { sets.append(TagSet(tags: present)) }
  }

  /// Whoever was cropped away is not present either.
  private mutating func addPeople(of packet: XMPPacket) {
    if !packet.hasRegionsOfAnotherShape(than: size, orientation: orientation) { sets += packet.tagSets }
  }

  private mutating func addEmbedded(_ packet: XMPPacket) {
    addPeople(of: packet)
    embedded = SourceFields(packet)
  }

  private mutating func noting(_ path: BytePath, _ body: (inout TagReader) throws -> Void) {
    do {
      try body(&self)
    } catch {
      complaintMayPass = complaintMayPass || error is SystemError
      let reason = SystemError.cause(of: error)
      // A file has room for one complaint, so the first names the others.
      let extended = complaint.map { FailedFile(path: $0.path, reason: "\($0.reason). Also \(path.name): \(reason)") }
      complaint = extended ?? FailedFile(path: path, reason: reason)
    }
  }
}
