import Basics
import CLinux
import Glibc
import Synchronization

/// Records on disk which files are being decoded, so that the next start knows what a crashed process was doing.
///
/// There is one journal for the whole process, because the crash handler writes to it. It does nothing until it is
/// opened.
package enum WorkJournal {
  /// A slot holds a state byte, a path and a zero. The state is "?" during work, and the crash handler turns it into
  /// "!".
  private static let slotSize = 4200

  private struct State {
    let path: BytePath
    var file: File?
    var isBusy: [Bool] = []
  }

  private static let state = Mutex<State?>(nil)

  /// Opens the journal, whose file is created with the first piece of work. Ctrl-C and similar signals remove the file,
  /// since no photo is to blame for them.
  package static func open(_ path: BytePath) {
    state.withLock { $0 = State(path: path) }
    path.withCString(likeness_remove_on_stop)
  }

  package static func close() {
    let last = state.withLock { exchange(&$0, with: nil) }
    if let last, last.file != nil { try? FileSystem.remove(last.path) }
    likeness_remove_on_stop(nil)
  }

  /// Returns the files that were being decoded when the journal's process ended, and for each whether it caused the
  /// crash.
  package static func leftovers(at path: BytePath) -> [(path: BytePath, didCrash: Bool)] {
    ((try? File(reading: path).readAll(limit: 1 << 24)) ?? []).chunks(of: slotSize).filter { $0[0] != 0 }
      .map { (BytePath(bytes: $0.dropFirst().prefix { $0 != 0 }), $0[0] == UInt8(ascii: "!")) }
  }

  /// Runs `body` with `path` recorded in the journal. If the journal cannot be written, `body` runs all the same.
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
