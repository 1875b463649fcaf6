import Basics
import Library
import Platform

/// Photos with print in them.
extension Sandbox {
  /// Lays a panel with these lines over a sample photo, and turns it by some degrees.
  /// - Parameters:
  ///   - name: The name of the file.
  ///   - lines: The print.
  ///   - typeSize: Its height in pixels.
  ///   - width: The width of the photo. The panel takes 60% of it.
  ///   - colours: In FFmpeg's notation.
  ///   - degrees: Clockwise.
  @discardableResult
  package func addPrint(
    _ name: String, _ lines: [String], typeSize: Int = 48, width: Int = 1200,
    colours: (ink: String, paper: String) = ("black", "white"), degrees: Double = 0
  ) throws -> BytePath {
    let text = home / "print.txt"
    try text.write(lines.joined(separator: "\n").utf8)
    let turn = degrees * .pi / 180
    let graph = [
      "color=\(colours.paper):s=\(width * 3 / 5)x\(width / 3),format=rgba",
      "drawtext=font=Sans:textfile=\(text):expansion=none:fontsize=\(typeSize):fontcolor=\(colours.ink)"
        + ":line_spacing=\(typeSize / 2):x=(w-tw)/2:y=(h-th)/2",
      "rotate=\(turn):ow=rotw(\(turn)):oh=roth(\(turn)):c=none[panel];[0]scale=\(width):\(width * 3 / 4)[ground];"
        + "[ground][panel]overlay=(W-w)/2:(H-h)/2",
    ]
    try Program.tool(
      "ffmpeg -v error -i", Checkout.samples / "things/coffee.jpg", "-filter_complex", graph.joined(separator: ","),
      "-frames:v 1 -q:v 3", photos / name)
    return photos / name
  }

  package func libraryWithText() async throws -> PhotoLibrary {
    let library = library()
    try await library.addFolders([photos])
    try await library.agree()
    try await library.turnOnText()
    try await library.scan()
    return library
  }
}
