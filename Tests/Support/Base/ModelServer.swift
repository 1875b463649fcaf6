import Basics
import Foundation
import Platform
import Synchronization

/// Stands in for the hub, on the loopback interface, and serves the files of one folder.
package final class ModelServer: Sendable {
  package enum Behaviour: String, Sendable {
    case plain, redirect, forbidden, wrong, tooLong
    /// Each answer ends after a third of the file.
    case breaking
    /// The same, and each starts at the beginning.
    case breakingWithoutRanges
    /// The first answer asks for a wait of two seconds.
    case busy
    /// The same, in the way of Hugging Face.
    case rateLimited
    case busyForHours
    /// The first answer is an internal error.
    case stumbling
  }

  package struct Request: Sendable {
    package let text: String
    package let time: ContinuousClock.Instant
  }

  private final class Log: Sendable {
    let requests = Mutex<[Request]>([])
  }

  private let port: UInt16
  private let log = Log()
  private let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)

  package init(serving folder: BytePath) throws {
    var address = sockaddr_in(
      sin_family: sa_family_t(AF_INET), sin_port: 0, sin_addr: in_addr(s_addr: INADDR_LOOPBACK.bigEndian),
      sin_zero: (0, 0, 0, 0, 0, 0, 0, 0))
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let status = withUnsafeMutablePointer(to: &address) { [listener] pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, length) | listen(listener, 4) | getsockname(listener, $0, &length)
      }
    }
    guard status == 0 else { throw Problem("cannot listen on the loopback interface") }
    port = address.sin_port.bigEndian
    Thread.detachNewThread { [listener, log] in
      while case let client = accept(listener, nil, nil), client >= 0 {
        var bytes = [UInt8](repeating: 0, count: 4096)
        let count = read(client, &bytes, bytes.count)
        let request = Request(text: String(decoding: bytes.prefix(max(count, 0)), as: UTF8.self), time: .now)
        let isFirst = log.requests.withLock { $0.isEmpty }
        log.requests.withLock { $0.append(request) }
        let response = Self.respond(to: request.text, isFirst: isFirst, from: folder)
        send(client, response, response.count, Int32(MSG_NOSIGNAL))
        close(client)
      }
      close(listener)
    }
  }

  deinit { shutdown(listener, Int32(SHUT_RDWR)) }

  package var requests: [Request] { log.requests.withLock { $0 } }

  /// For `HF_ENDPOINT`.
  package func endpoint(_ behaviour: Behaviour) -> String { "http://127.0.0.1:\(port)/\(behaviour.rawValue)" }

  private static func head(_ status: String, length: Int = 0) -> [UInt8] {
    Array("HTTP/1.1 \(status)\r\nContent-Length: \(length)\r\nConnection: close\r\n\r\n".utf8)
  }

  private static func respond(to request: String, isFirst: Bool, from folder: BytePath) -> [UInt8] {
    let path = request.split(separator: " ")[safe: 1]?.split(separator: "/") ?? []
    guard path.count == 6, path[3] == "resolve", let behaviour = Behaviour(rawValue: String(path[0])),
      let file = try? (folder / String(path[5])).contents()
    else { return head("404 Not Found") }
    let start = request.firstMatch(of: /Range: bytes=([0-9]+)-/).flatMap { Int($0.1) } ?? 0
    let range = "206 Partial Content\r\nContent-Range: bytes \(start)-\(file.count - 1)/\(file.count)"
    let restHead = head(start > 0 ? range : "200 OK", length: file.count - start)
    switch behaviour {
    case .redirect: return head("302 Found\r\nLocation: /plain/\(path[1...].joined(separator: "/"))")
    case .forbidden: return head("403 Forbidden", length: 2) + Array("no".utf8)
    case .wrong: return head("200 OK", length: file.count) + file.reversed()
    case .tooLong: return head("200 OK", length: file.count + 1) + file + [0]
    case .breaking: return restHead + file[start...].prefix(file.count / 3 + 1)
    case .breakingWithoutRanges: return head("200 OK", length: file.count) + file.prefix(file.count / 3)
    case .busyForHours: return head("503 Service Unavailable\r\nRetry-After: 7200")
    case .busy where isFirst: return head("429 Too Many Requests\r\nRetry-After: 2")
    case .rateLimited where isFirst: return head("429 Too Many Requests\r\nRateLimit: \"resolvers\";r=0;t=2")
    case .stumbling where isFirst: return head("500 Internal Server Error")
    case .plain, .busy, .rateLimited, .stumbling: return restHead + file[start...]
    }
  }
}
