import Basics
import Library
import Platform

/// Pictures of one colour each, for the tiny model that knows colours.
extension Sandbox {
  package var ownModels: BytePath { home / "models" }

  /// Gives the sandbox a folder of models of its own, with the tiny one in it.
  package func installTinySceneModel() throws {
    try FileSystem.makeDirectory(ownModels)
    for entry in try FileSystem.list(Checkout.models) where entry.name.fileExtension == "onnx" {
      try FileSystem.link(ownModels / entry.name, to: Checkout.models / entry.name)
    }
    variables["LIKENESS_MODELS"] = "\(ownModels)"
    variables["LIKENESS_SCENE_MODEL"] = try TinySceneModel.knowingColours.write(into: ownModels)
  }

  /// The colour is in FFmpeg's notation. A name such as 20190621_1.jpg also gives the photo its date.
  @discardableResult
  package func addPhoto(_ name: String, colour: String) throws -> BytePath {
    try MadeFiles.ffmpeg("-f lavfi -i color=\(colour):s=64x48 -frames:v 1", to: photos / name)
    return photos / name
  }

  @discardableResult
  package func addVideo(_ name: String, shots: [(colour: String, seconds: Int)]) throws -> BytePath {
    let inputs = shots.map { "-f lavfi -i color=\($0.colour):s=160x120:r=10:d=\($0.seconds)" }.joined(separator: " ")
    try MadeFiles.ffmpeg(inputs, "-filter_complex concat=n=\(shots.count) -pix_fmt yuv420p", to: photos / name)
    return photos / name
  }

  /// Five photos: the reddest is from 2018, and a duller red one from 2019 lies in a folder.
  package static func colours() throws -> Sandbox {
    let sandbox = try Sandbox()
    try sandbox.installTinySceneModel()
    let photos = [
      "20180601_1.jpg": "0xff0000", "Regatta/20190602_2.jpg": "0xc04040", "20200603_3.jpg": "0x00ff00",
      "20210604_4.jpg": "0x0000ff", "20220605_5.jpg": "0x808080",
    ]
    for (name, colour) in photos { try sandbox.addPhoto(name, colour: colour) }
    return sandbox
  }

  package func libraryWithScenes() async throws -> PhotoLibrary {
    let library = library()
    try await library.addFolders([photos])
    try await library.agree()
    try await library.turnOnScenes()
    try await library.scan()
    return library
  }
}
