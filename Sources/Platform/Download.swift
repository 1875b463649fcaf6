import Basics
import CCurl

/// One HTTP GET into memory. Blocks.
package final class Download {
  private var body: [UInt8] = []
  private let limit: Int
  private let cancellation: Cancellation
  private let onProgress: (Int) -> Void

  private init(limit: Int, cancellation: Cancellation, onProgress: @escaping (Int) -> Void) {
    self.limit = limit
    self.cancellation = cancellation
    self.onProgress = onProgress
  }

  /// Follows redirects. `onProgress` gets the number of bytes so far.
  package static func fetch(
    _ url: String, limit: Int, cancellation: Cancellation, onProgress: @escaping (Int) -> Void
  ) throws -> [UInt8] {
    guard let curl = curl_easy_init() else { throw Problem("libcurl could not start") }
    let message = UnsafeMutablePointer<CChar>.allocate(capacity: Int(CURL_ERROR_SIZE))
    message.initialize(repeating: 0, count: Int(CURL_ERROR_SIZE))
    let download = Download(limit: limit, cancellation: cancellation, onProgress: onProgress)
    defer {
      curl_easy_cleanup(curl)
      message.deallocate()
    }
    likeness_curl_prepare(
      curl, url, message, Unmanaged.passUnretained(download).toOpaque(),
      { bytes, _, count, context in
        Download.of(context)?.receive(UnsafeRawBufferPointer(start: bytes, count: count)) ?? 0
      },
      { context, _, _, _, _ in Download.of(context)?.cancellation.isCancelled == true ? 1 : 0 })

    let result = curl_easy_perform(curl)
    try cancellation.check()
    switch result {
    case CURLE_OK: return download.body
    case CURLE_HTTP_RETURNED_ERROR: throw Problem("the server answered \(likeness_curl_status(curl))")
    case CURLE_PARTIAL_FILE: throw Problem("the transfer was cut short")
    case CURLE_WRITE_ERROR: throw Problem("the server sent more than \(limit.asByteSize)")
    default: throw Problem(String(cString: message.pointee == 0 ? curl_easy_strerror(result) : UnsafePointer(message)))
    }
  }

  private static func of(_ context: UnsafeMutableRawPointer?) -> Download? {
    context.map { Unmanaged<Download>.fromOpaque($0).takeUnretainedValue() }
  }

  private func receive(_ bytes: UnsafeRawBufferPointer) -> Int {
    guard body.count + bytes.count <= limit else { return 0 }
    body.append(contentsOf: bytes)
    onProgress(body.count)
    return bytes.count
  }
}
