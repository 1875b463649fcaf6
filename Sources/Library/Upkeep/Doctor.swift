import Analyses
import Basics
import Database
import Decisions
import Media
import Metadata
import Model
import Platform

struct Doctor {
  let directory: DataDirectory
  let decisions: DecisionStore
  let models: [any ModelSet]
  /// The stores that a scan can rebuild.
  let derived: [KeptFile]

  func checks() async -> [Check] {
    var checks: [Check] = []
    for set in models { checks += await set.checks() }
    checks.append(await check("codecs", codecs))
    checks.append(await check("data directory", dataDirectory))
    checks.append(await check("names", names))
    checks.append(await check("backups", backups))
    for kept in derived { checks.append(await check(kept.name) { try await derivedStore(kept.file) }) }
    return checks
  }

  private typealias Finding = (verdict: Check.Verdict, detail: String)

  private func codecs() async throws -> Finding {
    let survey = try await WorkerPool.files.run { CodecSurvey() }
    let found = "reads \(survey.readable.joined(separator: ", ")) (\(survey.versions))"
    var lacks = survey.missing.isEmpty ? [] : ["no decoder for \(survey.missing.joined(separator: ", "))"]
    if !survey.canExport { lacks.append("cannot export videos") }
    guard !lacks.isEmpty else { return (.ok, "\(found), and exports videos") }
    return (.note, "\(lacks.joined(separator: "; ")). Install libheif's plug-ins, or a full FFmpeg. It \(found)")
  }

  private func dataDirectory() async throws -> Finding {
    try await WorkerPool.files.run { [root = directory.root] in
      var existing = root
      while !FileSystem.exists(existing) && existing != existing.parent { existing = existing.parent }
      guard FileSystem.isDirectory(existing) else { throw Problem("\(existing) is not a directory") }
      try FileSystem.checkWritable(existing)
      if FileSystem.isRemote(existing) {
        let warning = "WAL and Likeness's locks hold on one host only, so never use it from two hosts at once"
        return (.note, "\(root) is on a network or FUSE file system. \(warning)")
      }
      return (.ok, existing == root ? "\(root)" : "\(root), not created yet")
    }
  }

  private func names() async throws -> Finding {
    try await decisions.backups.checkStore()
    guard try await decisions.file.exists() else { return (.ok, "nothing stored") }
    do {
      try await decisions.file.checkIntegrity()
    } catch {
      throw await decisions.backups.explain(error)
    }
    let isEmpty = try await decisions.read { try $0.revision() }.isEmpty
    return isEmpty
      ? (.note, "\(decisions.file.path) holds no folder and no decision") : (.ok, "\(decisions.file.path) is intact")
  }

  private func backups() async throws -> Finding {
    let found = try await decisions.backups.survey()
    let damaged = found.filter { !$0.isSound }.map(\.path.name.description)
    let folder = decisions.backups.folder
    guard damaged.isEmpty else {
      return (
        .note, "\(damaged.count) of \(found.count) in \(folder) cannot be used: \(damaged.joined(separator: ", "))"
      )
    }
    return (.ok, found.isEmpty ? "nothing stored" : "\(found.count) in \(folder), intact")
  }

  private func derivedStore(_ file: StoreFile) async throws -> Finding {
    guard try await file.exists() else { return (.ok, "nothing stored") }
    try await file.checkIntegrity()
    guard try await file.exists() else {
      return (.note, "\(file.path) was damaged and is removed; the next scan rebuilds it")
    }
    return (.ok, "\(file.path) is intact")
  }

  private func check(_ name: String, _ test: () async throws -> Finding) async -> Check {
    do {
      let finding = try await test()
      return Check(name, finding.verdict, finding.detail)
    } catch {
      return Check(name, .failed, "\(error)")
    }
  }
}
