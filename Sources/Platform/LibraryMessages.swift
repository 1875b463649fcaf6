import CLinux

/// Keeps the lines that other libraries print out of the user's terminal.
package enum LibraryMessages {
  /// Installs the filter. It changes the streams of the whole process, so only a program's start-up code may call it.
  package static func installFilter() { likeness_filter_library_messages() }

  /// Runs `body`, and discards whatever C code prints on this thread meanwhile.
  package static func muted<Result>(_ body: () throws -> Result) rethrows -> Result {
    likeness_set_quiet(true)
    defer { likeness_set_quiet(false) }
    return try body()
  }
}
