import Basics
import Testing

struct HalvingTests {
  @Test(arguments: [2, 3, 38, 101]) func halvingIsResamplingByArea(width: Int) {
    var random = SeededRandom(seed: 1)
    let picture = Bitmap(
      width: width, height: 7, pixels: (0..<width * 21).map { _ in .random(in: 0...255, using: &random) })
    let even = Box(x: 0, y: 0, width: Double(width / 2 * 2) / Double(width), height: 6.0 / 7)
    #expect(picture.halved() == picture.resampled(even, to: PixelSize(width: width / 2, height: 3)))
  }
}
