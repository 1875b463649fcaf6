import Basics
import COpenVINO
import Platform
import Synchronization

/// The OpenVINO runtime, loaded once for the process.
///
/// It is loaded with `dlopen`, so that a plain `swift build` needs no flags, and a missing runtime gives a message on
/// the screen instead of a link error.
package struct Runtime: Sendable {
  package let library: BytePath
  package let version: String

  private static let loaded = Mutex<Runtime?>(nil)
  private static let libraryName = "libopenvino_c.so"

  /// Loads the runtime. A failure is not remembered, so the call can be repeated after the runtime has been installed.
  package static func load(environment: Environment) throws -> Runtime {
    try loaded.withLock { loaded in
      if let loaded { return loaded }
      let library = try locate(environment: environment)
      var version: UnsafePointer<CChar>?
      do {
        try library.withCString { try check(likeness_ov_load($0, &version)) }
      } catch {
        guard library.isAbsolute || version != nil else { throw Problem("the OpenVINO runtime is not installed") }
        throw Problem("the OpenVINO runtime at \(library) cannot be used: \(error)")
      }
      let runtime = Runtime(library: library, version: version.map { String(cString: $0) } ?? "")
      loaded = runtime
      return runtime
    }
  }

  private static func locate(environment: Environment) throws -> BytePath {
    if let override = environment.path("LIKENESS_OPENVINO").map(FileSystem.resolve) {
      guard let library = library(in: override) else {
        throw Problem("the OpenVINO runtime is not in \(override), which LIKENESS_OPENVINO names")
      }
      return library
    }
    let installed = Environment.executable.parent.parent / "lib/likeness/openvino"
    let setUp = environment.dataHome / "likeness-runtime/openvino"
    // A bare name leaves the search to the system's loader.
    return library(in: installed) ?? library(in: setUp) ?? BytePath(libraryName)
  }

  private static func library(in folder: BytePath) -> BytePath? {
    let names = ((try? FileSystem.list(folder)) ?? []).map(\.name)
    return names.filter { $0.bytes.starts(with: libraryName.utf8) }.max().map { folder / $0 }
  }
}
