import CHashes
import Foundation

/// Computes 128-bit XXH3 hashes, which are fast, and the same on every machine and in every release.
package final class ContentHasher {
  private let state = XXH3_createState()

  package init() { XXH3_128bits_reset(state) }
  deinit { XXH3_freeState(state) }

  package func add(_ bytes: ArraySlice<UInt8>) {
    bytes.withUnsafeBytes { _ = XXH3_128bits_update(state, $0.baseAddress, $0.count) }
  }

  package func add(_ number: Int) { withUnsafeBytes(of: number.littleEndian) { add(ArraySlice($0)) } }

  /// Returns a 64-bit hash of the bytes.
  package static func short(_ bytes: [UInt8], seed: Int) -> Int { bytes.withUnsafeBytes { short($0, seed: seed) } }

  package static func short(_ bytes: UnsafeRawBufferPointer, seed: Int) -> Int {
    Int(truncatingIfNeeded: XXH3_64bits_withSeed(bytes.baseAddress, bytes.count, UInt64(truncatingIfNeeded: seed)))
  }

  package var digest: String {
    let hash = XXH3_128bits_digest(state)
    return ShortID.text(hash.high64, length: 13) + ShortID.text(hash.low64, length: 13)
  }
}

/// Makes IDs that are easy to read and type. They are in lower case, without the letters i, l, o and u.
package enum ShortID {
  private static let alphabet = Array("0123456789abcdefghjkmnpqrstvwxyz".utf8)

  package static func random(length: Int = 10) -> String { text(.random(in: 0 ... .max), length: length) }

  package static func derived(from seed: String, length: Int) -> String {
    text(XXH3_64bits(Array(seed.utf8), seed.utf8.count), length: length)
  }

  static func text(_ bits: UInt64, length: Int) -> String {
    String(decoding: (0..<length).map { alphabet[Int((bits >> (5 * $0)) & 31)] }, as: UTF8.self)
  }
}

/// Computes SHA-256 with OpenSSL, which uses the processor's hash instructions and takes a second or two for a
/// gigabyte.
private final class SHA256Hasher {
  private let context: OpaquePointer?

  init() {
    OpenSSL.start()
    context = EVP_MD_CTX_new()
    EVP_DigestInit_ex(context, EVP_sha256(), nil)
  }

  deinit { EVP_MD_CTX_free(context) }

  func add(_ bytes: [UInt8]) { EVP_DigestUpdate(context, bytes, bytes.count) }

  func finish() -> String {
    var digest = [UInt8](repeating: 0, count: 32)
    EVP_DigestFinal_ex(context, &digest, nil)
    return digest.map { String(format: "%02x", $0) }.joined()
  }
}

/// Returns the SHA-256 of the bytes, in lower-case hexadecimal.
package func sha256(_ bytes: [UInt8]) -> String {
  let hasher = SHA256Hasher()
  hasher.add(bytes)
  return hasher.finish()
}

/// Returns the SHA-256 of a file of any size, in lower-case hexadecimal. Blocks.
package func sha256(of file: File, cancellation: Cancellation) throws -> String {
  let hasher = SHA256Hasher()
  try file.forEachChunk(upTo: .max) { chunk, _ in
    try cancellation.check()
    hasher.add(chunk)
  }
  return hasher.finish()
}
