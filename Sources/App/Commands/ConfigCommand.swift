import Basics
import Platform

extension Command {
  static let config = Command(
    name: "config", summary: "Print the path of the settings file, creating it if needed", skipsRecovery: true
  ) { context in
    let path = Settings.file(in: context.environment)
    let warnings = try await WorkerPool.files.run {
      if !FileSystem.exists(path) {
        try WriteGuard().makeFolder(path.parent, permissions: 0o700)
        try WriteGuard().write(to: path) { try $0.write(Array(Settings.template.utf8)) }
      }
      return Settings(environment: context.environment).warnings
    }
    for warning in warnings { context.warn(warning) }
    return Output(json: .file(path, ["done": "The settings are in \(path)"]), lines: ["\(path)"])
  }
}
