import Basics
import CCurl

/// One HTTP GET request that appends to a file, following redirects. Blocks.
final class Transfer {
  enum Outcome {
    case finished
    /// The connection failed, and what arrived before is in the file.
    case broken(reason: String)
    case refused(status: Int, retryAfter: Duration?)
  }

  private static let whole = 200
  private static let partial = 206

  private let curl: UnsafeMutableRawPointer
  private let file: File
  private let limit: Int
  private let cancellation: Cancellation
  private let onProgress: (Int) -> Void
  private var offset: Int
  private var hasReceived = false
  /// An error from a callback. It is kept here because it cannot be thrown through libcurl.
  private var failure: (any Error)?

  /// - Parameter onProgress: Gets the file's size so far.
  init(into file: File, limit: Int, cancellation: Cancellation, onProgress: @escaping (Int) -> Void) throws {
    offset = try file.status.size
    OpenSSL.start()
    guard let curl = curl_easy_init() else { throw Problem("libcurl could not start") }
    self.curl = curl
    self.file = file
    self.limit = limit
    self.cancellation = cancellation
    self.onProgress = onProgress
  }

  deinit { curl_easy_cleanup(curl) }

  func run(_ url: String) throws -> Outcome {
    let message = UnsafeMutablePointer<CChar>.allocate(capacity: Int(CURL_ERROR_SIZE))
    message.initialize(repeating: 0, count: Int(CURL_ERROR_SIZE))
    defer { message.deallocate() }
    likeness_curl_prepare(
      curl, url, offset > 0 ? "\(offset)-" : nil, message, Unmanaged.passUnretained(self).toOpaque(),
      { bytes, _, count, context in
        Transfer.of(context)?.receive(UnsafeRawBufferPointer(start: bytes, count: count)) ?? 0
      },
      { context, _, _, _, _ in Transfer.of(context)?.cancellation.isCancelled == true ? 1 : 0 })
    let result = curl_easy_perform(curl)
    try cancellation.check()
    if let failure { throw failure }
    if status >= 400 { return .refused(status: status, retryAfter: requestedWait) }
    switch result {
    case CURLE_OK: return .finished
    case CURLE_PARTIAL_FILE: return .broken(reason: "the transfer was cut short")
    default:
      return .broken(
        reason: String(cString: message.pointee == 0 ? curl_easy_strerror(result) : UnsafePointer(message)))
    }
  }

  private var status: Int { likeness_curl_status(curl) }

  /// How long the server asks us to wait. Hugging Face sends no Retry-After header. Its RateLimit header gives the
  /// requests that are left (`r`) and the seconds until more are allowed (`t`).
  private var requestedWait: Duration? {
    if case let seconds = likeness_curl_retry_after(curl), seconds > 0 { return .seconds(seconds) }
    let limits = likeness_curl_header(curl, "RateLimit").map { String(cString: $0) } ?? ""
    let usedUp = limits.split(separator: ",").filter { status == 429 || $0.contains(/;\s*r=0\b/) }
    return usedUp.compactMap { $0.firstMatch(of: /;\s*t=([0-9]{1,9})/).flatMap { Int($0.1) } }.max().map {
      .seconds($0)
    }
  }

  private static func of(_ context: UnsafeMutableRawPointer?) -> Transfer? {
    context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
  }

  /// Returns the number of bytes taken. libcurl ends the transfer if that is less than it offered.
  private func receive(_ bytes: UnsafeRawBufferPointer) -> Int {
    guard status == Self.whole || status == Self.partial else { return 0 }
    do {
      try append(bytes)
      return bytes.count
    } catch {
      failure = error
      return 0
    }
  }

  private func append(_ bytes: UnsafeRawBufferPointer) throws {
    // A server that does not support ranges sends the file from the beginning.
    if !hasReceived && status == Self.whole {
      try file.empty()
      offset = 0
    }
    hasReceived = true
    guard offset + bytes.count <= limit else {
      try file.empty()
      throw Problem("the server sent more than \(limit.asByteSize)")
    }
    try file.write(bytes, at: offset)
    offset += bytes.count
    onProgress(offset)
  }
}
