import Basics
import Catalog
import Metadata
import Platform

/// The files of one directory as they are now, and which of them belong to which photo or video.
struct Neighbourhood {
  /// What cameras, editors and Google write beside a file, under its name or its stem.
  private static let sidecarEndings: Set<String> = ["xmp", "json", "aae", "thm", "lrv", "lrf", "pp3", "dop"]

  private let folder: BytePath
  private var statuses: [BytePath: FileStatus] = [:]
  private var byStem: [String: [BytePath]] = [:]
  private var sidecarsOfFile: [BytePath: [BytePath]] = [:]
  private var usersOfSidecar: [BytePath: [BytePath]] = [:]

  /// Lists a folder. It blocks.
  init(_ folder: BytePath) throws {
    self.folder = folder
    let entries = try FileSystem.list(folder).filter { $0.status.kind != .directory }.sorted(on: \.name)
    for entry in entries {
      statuses[entry.name] = entry.status
      byStem[Pairing(entry.name).stem, default: []].append(entry.name)
    }
    let sidecars = entries.filter {
      Self.sidecarEndings.contains($0.name.fileExtension) || $0.name.fileExtension == "ini"
    }
    guard !sidecars.isEmpty else { return }
    let media = entries.map(\.name).filter {
      !Self.sidecarEndings.contains($0.fileExtension) && $0.fileExtension != "ini"
    }
    let known = SidecarSet(sidecars, beside: media)
    let named = Dictionary(grouping: sidecars.map(\.name).filter { $0.fileExtension != "ini" }) {
      $0.withoutExtension.description.lowercased()
    }
    for name in media {
      let keys = [name, name.withoutExtension].map { $0.description.lowercased() }
      let own = (known.sidecars(of: name).map(\.name) + keys.flatMap { named[$0, default: []] }).unique
      sidecarsOfFile[name] = own
      for sidecar in own { usersOfSidecar[sidecar, default: []].append(name) }
    }
  }

  /// Returns the status of the entry itself, without following a symbolic link.
  func status(of path: BytePath) -> FileStatus? { statuses[path.name] }

  /// Returns every sidecar that may belong to one of these files. Picasa's belongs to the whole folder.
  func sidecars(of files: [BytePath]) -> [BytePath] {
    files.flatMap { sidecarsOfFile[$0.name, default: []] }.unique.map { folder / $0 }
  }

  /// The files whose names a sidecar fits.
  func users(of sidecar: BytePath) -> [BytePath] { usersOfSidecar[sidecar.name, default: []].map { folder / $0 } }

  /// Returns the files with the same stem that may belong with this one, whether or not they form one item. For a
  /// photo, these are its RAW file, video, voice memo or note. For any other file, they include the photo.
  func namesakes(of file: BytePath) -> [BytePath] {
    func isPhoto(_ name: BytePath) -> Bool { [.photo, .single].contains(Pairing(name).role) }
    return byStem[Pairing(file.name).stem, default: []].filter { name in
      name != file.name && !(isPhoto(name) && isPhoto(file.name)) && usersOfSidecar[name] == nil
    }.map { folder / $0 }
  }

  /// Returns the halves and sidecars that go to the trash with a file, except those that a remaining file may need.
  /// - Parameter leaving: All the files that go to the trash.
  func companions(of file: CatalogFile, leaving: Set<BytePath>) -> [BytePath] {
    func isFree(of users: [BytePath]) -> Bool {
      users.allSatisfy { $0 == file.path.name || leaving.contains(folder / $0) }
    }
    let photos = byStem[Pairing(file.path.name).stem, default: []].filter { Pairing($0).role == .photo }
    let halves = isFree(of: photos) ? file.halves.filter { status(of: $0) != nil } : []
    let sidecars = sidecars(of: [file.path] + halves).filter { sidecar in
      let users = usersOfSidecar[sidecar.name, default: []].filter { !halves.contains(folder / $0) }
      return sidecar.fileExtension != "ini" && isFree(of: users)
    }
    return halves + sidecars
  }
}
