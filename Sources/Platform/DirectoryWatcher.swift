import Basics
import CLinux
import Glibc
import Synchronization

/// Makes a descriptor readable when something changes in a watched directory. It does not look into subdirectories.
package final class DirectoryWatcher: Sendable {
  package let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))

  private let highestWatch = Atomic<Int32>(0)

  /// A number that grows with each directory that is watched for the first time.
  package var watchCount: Int { Int(highestWatch.load(ordering: .relaxed)) }

  package init() {}
  deinit { close(descriptor) }

  /// Starts watching a directory. Returns false if it is missing, or if the system's limit on watches is reached.
  /// - Parameter whileWriting: Whether to report every write, and not only the closing of a written file.
  @discardableResult
  package func watch(_ path: BytePath, whileWriting: Bool = false) -> Bool {
    let events =
      IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_MOVE_SELF | (whileWriting ? IN_MODIFY : IN_CLOSE_WRITE)
    let watch = path.withCString { inotify_add_watch(descriptor, $0, UInt32(events | IN_ONLYDIR)) }
    highestWatch.max(watch, ordering: .relaxed)
    return watch >= 0
  }

  /// Returns the names of the entries that changed since the last call. A name is empty if the kernel gave none.
  package func takeChanges() -> [BytePath] {
    var names: [BytePath] = []
    var buffer = [UInt8](repeating: 0, count: 16384)
    let header = MemoryLayout<inotify_event>.size
    while case let count = read(descriptor, &buffer, buffer.count), count > 0 {
      var offset = 0
      while offset + header <= count {
        let length = Int(
          buffer.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self).len })
        names.append(BytePath(bytes: buffer[(offset + header)...].prefix(length).prefix { $0 != 0 }))
        offset += header + length
      }
    }
    return names
  }
}
