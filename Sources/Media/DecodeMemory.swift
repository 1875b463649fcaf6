import Basics
import Platform

/// The memory that all decodes of the process share, however many jobs there are. The manual states these limits.
///
/// A photo takes its share for the file first, and then its share for the pixels. Nothing asks in the other order, so
/// two threads cannot deadlock.
enum DecodeMemory {
  private static let files = MemoryBudget(bytes: 250_000_000)
  private static let pixels = MemoryBudget(bytes: 900_000_000)

  static func shareOfFiles(_ bytes: Int, cancellation: Cancellation) throws -> MemoryBudget.Share {
    try files.share(of: bytes, cancellation: cancellation)
  }

  static func holdingPixels<Result>(_ bytes: Int, cancellation: Cancellation, _ body: () throws -> Result) throws
    -> Result
  {
    try withExtendedLifetime(shareOfPixels(bytes, cancellation: cancellation), body)
  }

  static func shareOfPixels(_ bytes: Int, cancellation: Cancellation) throws -> MemoryBudget.Share {
    try pixels.share(of: bytes, cancellation: cancellation)
  }

  static func checkAvailable(_ bytes: Int) throws {
    guard Memory.canAllocate(bytes) else { throw Problem.outOfMemory }
  }
}
