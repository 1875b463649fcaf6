import Basics
import Database
import Media
import Model
import Platform

/// One line of `likeness doctor`.
package struct Check: Sendable {
  package enum Verdict: String, Sendable { case ok, note, unavailable, failed }

  package let name: String
  package let verdict: Verdict
  package let detail: String

  package init(_ name: String, _ verdict: Verdict, _ detail: String) {
    (self.name, self.verdict, self.detail) = (name, verdict, detail)
  }
}

struct Doctor {
  let stores: Stores
  let mayDownload: Bool

  func checks() async -> [Check] {
    var checks = await analysisChecks()
    checks.append(Check("codecs", .ok, MediaFormat.summary + "; " + VideoInfo.codecSummary))
    let root = stores.directory.root
    checks.append(
      await check("data directory") {
        try await WorkerPool.files.run {
          var existing = root
          while !FileSystem.exists(existing) && existing != existing.parent { existing = existing.parent }
          guard FileSystem.isDirectory(existing) else { throw Problem("\(existing) is not a directory") }
          try FileSystem.checkWritable(existing)
          return existing == root ? "\(root)" : "\(root), not created yet"
        }
      })
    checks.append(await integrity("names", stores.directory.names, stores.names.checkIntegrity))
    checks.append(await integrity("catalog", stores.directory.catalog, stores.catalog.checkIntegrity))
    checks.append(await integrity("analysis", stores.directory.analysis / "faces.sqlite", stores.faces.checkIntegrity))
    return checks
  }

  private func analysisChecks() async -> [Check] {
    let availability = await stores.configuration.availability
    let obstacle = FaceModels.obstacle(availability)?.description
    guard let runtime = try? await stores.configuration.runtimeDescription() else {
      return [
        Check("runtime", .unavailable, obstacle ?? ""), Check("models", .note, "not checked without the runtime"),
      ]
    }
    let folder = stores.configuration.models
    let models =
      obstacle == nil
      ? Check("models", .ok, "YuNet and SFace, in \(folder)")
      : Check(
        "models", .unavailable, mayDownload ? "not in \(folder) yet; the first scan fetches them" : obstacle ?? "")
    return [Check("runtime", .ok, runtime), models]
  }

  private func integrity(_ name: String, _ path: BytePath, _ test: () async throws -> Void) async -> Check {
    let exists: @Sendable () -> Bool = { FileSystem.exists(path) }
    guard (try? await WorkerPool.files.run(exists)) == true else { return Check(name, .ok, "nothing stored") }
    let result = await check(name) {
      try await test()
      return "\(path) is intact"
    }
    let isStillThere = (try? await WorkerPool.files.run(exists)) == true
    return isStillThere ? result : Check(name, .note, "\(path) was damaged and is removed; the next scan rebuilds it")
  }

  private func check(_ name: String, _ test: () async throws -> String) async -> Check {
    do {
      return Check(name, .ok, try await test())
    } catch {
      return Check(name, .failed, "\(error)")
    }
  }
}
