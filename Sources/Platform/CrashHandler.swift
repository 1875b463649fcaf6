import CLinux
import Glibc

/// What the process does when it is killed or crashes.
package enum CrashHandler {
  package static func install() {
    likeness_install_crash_handler()
    // A file that grows past the user's limit is then an error like a full disk, instead of the end of us.
    signal(SIGXFSZ, SIG_IGN)
  }

  /// Call it before changing the terminal's modes.
  package static func guardTerminal(crashNote: String) { likeness_guard_terminal(Console.output.rawValue, crashNote) }

  /// What puts the terminal back in order.
  package static func setFarewell(_ text: String) { likeness_set_farewell(text) }

  package static func releaseTerminal() { likeness_release_terminal() }
}
