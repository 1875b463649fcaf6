import CLinux

package enum Memory {
  /// For a program, not a library: has large blocks go back to the system when they are freed, and middling ones stay.
  ///
  /// Left alone, glibc keeps every outgrown inference buffer, and asks the kernel anew for each photo.
  package static func tuneAllocator() { likeness_tune_allocator() }

  /// Returns freed memory to the system.
  package static func giveBack() { likeness_trim_memory() }
}
