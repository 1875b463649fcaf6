import CLinux
import Glibc

/// What the process does when it is killed or crashes.
package enum CrashHandler {
  package static func install() {
    likeness_install_crash_handler()
    // With this signal ignored, a write past the user's file size limit fails like one to a full disk, and does not
    // kill the process.
    signal(SIGXFSZ, SIG_IGN)
  }

  /// Saves the terminal's modes so that a crash can restore them. Call it before changing them.
  package static func guardTerminal(crashNote: String) { likeness_guard_terminal(Console.output.rawValue, crashNote) }

  /// Sets the escape sequences that a crash writes to put the terminal back in order.
  package static func setFarewell(_ text: String) { likeness_set_farewell(text) }

  package static func releaseTerminal() { likeness_release_terminal() }
}
