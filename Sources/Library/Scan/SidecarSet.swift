import Basics
import Media
import Platform

/// The sidecars of one directory, and which of them speak of a file.
struct SidecarSet {
  /// By name, in lower case.
  private var named: [String: FileSystem.Entry] = [:]
  private var takeout = TakeoutNames()
  /// The sidecars of RAW files, by the stem that those share with their photos.
  private var ofRawFiles: [String: FileSystem.Entry] = [:]

  var isEmpty: Bool { named.isEmpty && takeout.isEmpty }

  /// Passes over what is no sidecar.
  mutating func add(_ entry: FileSystem.Entry) {
    let name = entry.name.description.lowercased()
    switch entry.name.fileExtension {
    case "json": takeout.add(entry)
    case "ini" where name == ".picasa.ini": named["picasa.ini"] = entry
    case "ini" where name == "picasa.ini": named[name] = entry
    case "xmp":
      named[name] = entry
      let owner = Pairing(entry.name.withoutExtension)
      if owner.role == .raw { ofRawFiles[owner.stem] = entry }
    default: break
    }
  }

  /// Whether a sidecar that a video has by its stem is a photo's. Cameras reuse their numbers, so only the short
  /// video of a Live Photo shares it.
  static func isOfPhoto(_ sidecar: BytePath, besideVideo video: UnreadFile) -> Bool {
    let stem = video.path.name.withoutExtension.description.lowercased()
    let name = sidecar.withoutExtension.description.lowercased()
    if name == stem { return video.hasPhoto }
    let endings = name.split { ".(".contains($0) }.dropFirst().map(String.init)
    return endings.contains(where: MediaFormat.photoExtensions.contains) && !endings.contains(video.path.fileExtension)
  }

  /// The most specific first.
  func sidecars(of name: BytePath) -> [FileSystem.Entry] {
    var own = ["\(name).xmp", "\(name.withoutExtension).xmp"].unique.map { named[$0.lowercased()] }
    if !ofRawFiles.isEmpty, case let pairing = Pairing(name), pairing.role == .photo {
      own.append(ofRawFiles[pairing.stem])
    }
    return (own + [named["picasa.ini"], takeout.sidecar(of: name)]).compactMap { $0 }
  }
}
