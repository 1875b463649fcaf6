import CLinux
import Glibc

/// Lets a thread sleep until input arrives, a signal is caught, or another thread wakes it.
package final class Wakeup: Sendable {
  package enum Signal: CaseIterable, Sendable {
    case resized, stopRequested, continued

    var number: Int32 {
      switch self {
      case .resized: SIGWINCH
      case .stopRequested: SIGTSTP
      case .continued: SIGCONT
      }
    }
  }

  private let descriptor = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))

  package init() {}
  deinit { close(descriptor) }

  package func wake() { eventfd_write(descriptor, 1) }

  /// Sleeps until something happens or the timeout passes. Returns those of `descriptors` that can be read.
  package func wait(for descriptors: [Int32], timeout: Duration?) -> [Int32] {
    var watched = (descriptors + [descriptor]).map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    poll(&watched, nfds_t(watched.count), timeout.map { Int32(max(0, ($0 / .milliseconds(1)).rounded(.up))) } ?? -1)
    var count: eventfd_t = 0
    eventfd_read(descriptor, &count)
    return watched.dropLast().filter { $0.revents != 0 }.map(\.fd)
  }

  package func catchSignals() {
    for signal in Signal.allCases { likeness_note_signal(signal.number, descriptor) }
  }

  package func take(_ signal: Signal) -> Bool { likeness_take_signal(signal.number) }

  /// Stops the whole job as Ctrl-Z does, and returns when it is continued.
  package func stopProcess() {
    signal(SIGTSTP, SIG_DFL)
    kill(0, SIGTSTP)
    catchSignals()
  }
}
