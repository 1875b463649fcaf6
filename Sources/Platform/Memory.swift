import CLinux
import Glibc

/// Controls how the process gets memory from the system, and returns it.
package enum Memory {
  /// Makes `malloc` return large blocks to the system when they are freed, and keep medium ones. This affects the whole
  /// process, so only a program's start-up code may call it.
  ///
  /// By default glibc keeps every outgrown inference buffer, and asks the kernel for new memory for each photo.
  package static func tuneAllocator() { likeness_tune_allocator() }

  /// Returns whether the system would grant this many more bytes. Swift traps when an allocation fails, so ask first.
  package static func canAllocate(_ bytes: Int) -> Bool {
    let block = mmap(nil, max(bytes, 1), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
    guard block != MAP_FAILED else { return false }
    munmap(block, max(bytes, 1))
    return true
  }

  /// Asks for huge pages for a large block that is about to be filled. It then takes a few page faults, not thousands.
  package static func preferHugePages(for block: UnsafeMutableRawBufferPointer) {
    guard let start = block.baseAddress else { return }
    let pageSize = Int(getpagesize())
    let skipped = -Int(bitPattern: start) & (pageSize - 1)
    if block.count > skipped { madvise(start + skipped, (block.count - skipped) / pageSize * pageSize, MADV_HUGEPAGE) }
  }

  /// Returns so many zero bytes, in huge pages if they are many.
  package static func zeros(count: Int) -> [UInt8] {
    Array(unsafeUninitializedCapacity: count) { buffer, filled in
      if count >= 10 << 20 { preferHugePages(for: UnsafeMutableRawBufferPointer(buffer)) }
      buffer.initialize(repeating: 0)
      filled = count
    }
  }

  /// Returns freed memory to the system.
  package static func giveBack() { likeness_trim_memory() }

  /// Returns to the system the memory that is freed before and during `body`.
  ///
  /// `giveBack` alone is not enough, because glibc shrinks a thread's heap only when that thread frees a block.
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
