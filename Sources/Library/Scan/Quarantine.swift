import Basics
import Database
import Media
import Platform

/// Deals with the files that were in work when the last scan died, so that one bad file cannot kill every scan.
package struct Quarantine {
  let stores: Stores

  /// Being killed blames no file: those that did not crash themselves are tried again, one at a time, in a child process.
  func reviewLastScan() async throws {
    let leftovers = try await WorkerPool.files.run { [journal = stores.directory.journal] in
      WorkJournal.leftovers(at: journal)
    }
    for (path, didCrash) in leftovers {
      var reason = didCrash ? "it crashed its decoder" : nil
      if reason == nil, let command = stores.decodeCommand {
        let ending = try? await WorkerPool.files.run { try Subprocess.run(command + [path]) }
        if case .killed(let signal) = ending {
          reason = signal == 9 ? "decoding it takes too much memory" : "it crashed its decoder"
        }
      }
      guard let reason else { continue }
      try await stores.catalog.write {
        try $0.run(
          """
          UPDATE file SET item = NULL, pending = 0, failure = \(reason + "; it is skipped until it changes")
          WHERE name = \(path.name) AND directory = (SELECT id FROM directory WHERE path = \(path.parent))
          """)
      }
    }
    try await WorkerPool.files.run { [journal = stores.directory.journal] in try FileSystem.remove(journal) }
  }

  /// What the child process does. Blocks.
  package static func decode(_ path: BytePath) throws {
    if try MediaFormat(File(reading: path)) == .video {
      let decoder = try VideoDecoder(path: path, sound: .mono, threads: Environment.processorCount)
      while try decoder.next() != nil {}
    } else {
      let photo = try Photo.open(path, cancellation: Cancellation()) { $0 }
      _ = try photo.xmp.map(XMPPacket.init)
      _ = try photo.decode(longSide: 2000)
    }
  }
}
