import Basics
import Media
import Platform

/// Makes the copies that editors, messengers and cameras make.
extension Sandbox {
  /// Has ffmpeg write a sample in the format that the name asks for.
  @discardableResult
  package func convert(_ sample: String, to name: String, _ options: String = "") throws -> BytePath {
    try MadeFiles.ffmpeg("-i", Checkout.samples / sample, options, "-frames:v 1", to: photos / name)
    return photos / name
  }

  /// It also makes a sidecar that is not there yet.
  package func tag(_ name: String, _ tags: [String]) throws {
    guard !tags.isEmpty else { return }
    try MadeFiles.exiftool(tags.map { "-" + $0 }, on: photos / name)
  }

  /// - Parameters:
  ///   - filter: For ffmpeg.
  ///   - tags: Assignments for exiftool, without their dashes.
  @discardableResult
  package func retouch(
    _ sample: String, as name: String, _ filter: String = "null", quality: Int = 90, tags: [String] = []
  )
    throws -> BytePath
  {
    let plain = home / "retouched.png"
    try MadeFiles.write(photos / name, recipe: "retouched \(sample) \(filter) \(quality)") {
      try MadeFiles.ffmpeg("-i", Checkout.samples / sample, ["-vf", filter], "-compression_level 0", to: plain)
      try (photos / name).write(Photo(path: plain).decode(longSide: .max).jpeg(quality: quality))
    }
    try tag(name, tags)
    return photos / name
  }

  /// Frames from a hand that sways, two seconds apart, as `NAME1.jpg` and so on. Only one is sharp.
  package func burst(of sample: String, named name: String, count: Int, sharp: Int, at minute: String) throws {
    for frame in 1...count {
      let sway = "rotate=\(Double(frame % 2) * 0.03),crop=iw*0.85:ih*0.85:iw*\(0.02 + Double(frame % 4) * 0.03):ih*0.07"
      try retouch(
        sample, as: "\(name)\(frame).jpg", sway + (frame == sharp ? "" : ",gblur=sigma=0.8"),
        tags: ["DateTimeOriginal=\(minute):\((frame * 2).twoDigits)", "Model=Pocket"])
    }
  }
}
