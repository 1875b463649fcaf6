import CLinux
import Glibc

package enum Memory {
  /// For a program, not a library: has large blocks go back to the system when they are freed, and middling ones stay.
  ///
  /// Left alone, glibc keeps every outgrown inference buffer, and asks the kernel anew for each photo.
  package static func tuneAllocator() { likeness_tune_allocator() }

  /// Whether the system would grant this much more. Asking first matters, since Swift traps where an allocation fails.
  package static func canAllocate(_ bytes: Int) -> Bool {
    let block = mmap(nil, max(bytes, 1), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
    guard block != MAP_FAILED else { return false }
    munmap(block, max(bytes, 1))
    return true
  }

  /// For a large block that is about to be filled: a few faults then map it, in place of thousands.
  package static func preferHugePages(for block: UnsafeMutableRawBufferPointer) {
    guard let start = block.baseAddress else { return }
    let pageSize = Int(getpagesize())
    let skipped = -Int(bitPattern: start) & (pageSize - 1)
    if block.count > skipped { madvise(start + skipped, (block.count - skipped) / pageSize * pageSize, MADV_HUGEPAGE) }
  }

  /// Returns freed memory to the system.
  package static func giveBack() { likeness_trim_memory() }

  /// Gives back what is freed before and during `body`.
  ///
  /// `giveBack` alone would not do: glibc shrinks the heap of a thread only at the moment when that frees a block.
  package static func keepingNothingFreed(_ body: () async throws -> Void) async rethrows {
    likeness_keep_freed_memory(false)
    giveBack()
    defer {
      giveBack()
      likeness_keep_freed_memory(true)
    }
    try await body()
  }
}
