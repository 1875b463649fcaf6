import Basics
import CLinux
import Glibc
import Synchronization

/// Notes on disk which files are being decoded, so that the next start knows what a dead process was doing.
///
/// It is one for the process, as is the crash handler that writes to it. Unless it is open it does nothing.
package enum WorkJournal {
  /// A slot is a state byte, then a path, then a zero. The crash handler turns "?" into "!".
  private static let slotSize = 4200

  private struct State {
    let path: BytePath
    var file: File?
    var isBusy: [Bool] = []
  }

  private static let state = Mutex<State?>(nil)

  /// The file is created with the first piece of work. Ctrl-C and its like remove it, since they blame no file.
  package static func open(_ path: BytePath) {
    state.withLock { $0 = State(path: path) }
    path.withCString(likeness_remove_on_stop)
  }

  package static func close() {
    let last = state.withLock { exchange(&$0, with: nil) }
    if let last, last.file != nil { try? FileSystem.remove(last.path) }
    likeness_remove_on_stop(nil)
  }

  /// What was in work when the journal's process ended, and whether that very work crashed.
  package static func leftovers(at path: BytePath) -> [(path: BytePath, didCrash: Bool)] {
    ((try? File(reading: path).readAll(limit: 1 << 24)) ?? []).chunks(of: slotSize).filter { $0[0] != 0 }
      .map { (BytePath(bytes: $0.dropFirst().prefix { $0 != 0 }), $0[0] == UInt8(ascii: "!")) }
  }

  /// Work goes on without the journal where that cannot be written.
  package static func working<Result>(on path: BytePath, _ body: () throws -> Result) rethrows -> Result {
    guard !likeness_is_blaming(), path.bytes.count < slotSize - 1, let (file, slot) = claimSlot() else {
      return try body()
    }
    try? file.write([UInt8(ascii: "?")] + path.bytes + [0], at: slot * slotSize)
    likeness_blame_on_crash(file.descriptor, slot * slotSize)
    defer {
      likeness_blame_on_crash(-1, 0)
      try? file.write([0], at: slot * slotSize)
      state.withLock { if $0?.file === file { $0?.isBusy[slot] = false } }
    }
    return try body()
  }

  private static func claimSlot() -> (File, Int)? {
    state.withLock { state in
      guard var open = state,
        let file = open.file
          ?? (try? File(open.path, flags: O_RDWR | O_CREAT | O_TRUNC | O_NOFOLLOW, operation: "write"))
      else { return nil }
      let slot = open.isBusy.firstIndex(of: false) ?? open.isBusy.count
      if slot == open.isBusy.count { open.isBusy.append(true) } else { open.isBusy[slot] = true }
      open.file = file
      state = open
      return (file, slot)
    }
  }
}
