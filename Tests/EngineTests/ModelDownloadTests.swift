import Basics
import Foundation
import MediaAnalysis
import Platform
import TestSupport
import Testing

/// Stands in for the hub, on the loopback interface. The first part of the path says how to behave.
private final class ModelServer: Sendable {
  let port: UInt16
  private let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)

  init() throws {
    var address = sockaddr_in(
      sin_family: sa_family_t(AF_INET), sin_port: 0, sin_addr: in_addr(s_addr: INADDR_LOOPBACK.bigEndian),
      sin_zero: (0, 0, 0, 0, 0, 0, 0, 0))
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let status = withUnsafeMutablePointer(to: &address) { [listener] pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, length) | listen(listener, 4) | getsockname(listener, $0, &length)
      }
    }
    try #require(status == 0)
    port = address.sin_port.bigEndian
    Thread.detachNewThread { [listener] in
      while case let client = accept(listener, nil, nil), client >= 0 {
        var request = [UInt8](repeating: 0, count: 4096)
        _ = read(client, &request, request.count)
        let response = Self.respond(
          to: String(decoding: request, as: UTF8.self).split(separator: " ")[1].split(separator: "/"))
        send(client, response, response.count, Int32(MSG_NOSIGNAL))
        close(client)
      }
      close(listener)
    }
  }

  deinit { shutdown(listener, Int32(SHUT_RDWR)) }

  private static func respond(to path: [Substring]) -> [UInt8] {
    func head(_ status: String, length: Int = 0) -> [UInt8] {
      Array("HTTP/1.1 \(status)\r\nContent-Length: \(length)\r\nConnection: close\r\n\r\n".utf8)
    }
    guard path.count == 6, path[3...4] == ["resolve", "main"],
      let model = try? (Checkout.models / String(path[5])).contents()
    else {
      return head("404 Not Found")
    }
    switch path[0] {
    case "redirect": return head("302 Found\r\nLocation: /plain/\(path[1...].joined(separator: "/"))")
    case "forbidden": return head("403 Forbidden")
    case "cut": return head("200 OK", length: model.count) + model.prefix(1000)
    case "wrong": return head("200 OK", length: model.count) + model.reversed()
    default: return head("200 OK", length: model.count) + model
    }
  }
}

struct ModelDownloadTests {
  @Test(arguments: [
    ("plain", nil), ("redirect", nil), ("forbidden", "answered 403"), ("cut", "cut short"),
    ("wrong", "checksum is wrong"),
  ])
  func theFirstScanFetchesTheModels(behaviour: String, failure: String?) async throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    let server = try ModelServer()
    sandbox.variables["LIKENESS_MODELS"] = nil
    sandbox.variables["HF_ENDPOINT"] = "http://127.0.0.1:\(server.port)/\(behaviour)"
    let folder = sandbox.home / ".local/share/likeness-runtime/models"
    #expect(try sandbox.likeness("scan", sandbox.photos).status == 1)
    #expect(!FileSystem.exists(folder), "nothing is fetched before the user agrees")

    let result = try withExtendedLifetime(server) { try sandbox.likeness("scan", sandbox.photos, "--yes") }
    if let failure {
      #expect(result.status == 3 && result.errors.contains(failure))
      #expect(try folder.filesBelow() == [])
      #expect(await sandbox.configuration.availability != .available)
    } else {
      #expect(result.output.contains("1 face"))
      #expect(await sandbox.configuration.availability == .available)
    }
  }
}
