import Synchronization

/// Lets all analyzers of a process share their compiled face models, and keeps those until the process ends.
///
/// The tests turn it on, since they make hundreds of analyzers and compiling takes a second for each. The program leaves
/// it off, so that the models' memory is given back after a scan.
package enum FaceModelCache {
  /// The models by the checksum of their file. Nil while the cache is off.
  private static let models = Mutex<[String: any Sendable]?>(nil)

  package static func turnOn() { models.withLock { $0 = $0 ?? [:] } }

  static func model<Model: Sendable>(of file: ModelFile, make: () throws -> Model) rethrows -> Model {
    if let kept = models.withLock({ $0?[file.checksum] }) as? Model { return kept }
    let model = try make()
    models.withLock { $0?[file.checksum] = model }
    return model
  }
}
