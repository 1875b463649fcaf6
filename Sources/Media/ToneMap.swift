import Glibc

/// Converts high-dynamic-range pixels to sRGB. Without this they look washed out.
///
/// libavfilter's `zscale` and `tonemap` take about as long as this, as `Benchmarks/run pixels` shows. They are not used
/// because FFmpeg can be built without `zscale`, and because a scan would then have to load libavfilter.
package enum ToneMap {
  package enum Curve: Int {
    case pq = 16
    case hlg = 18

    /// Takes a transfer code of ITU-T H.273, which both FFmpeg and HEIF use. Returns nil if it is not an HDR curve.
    init?(transfer: Int) {
      self.init(rawValue: transfer)
    }
  }

  /// The linear light for each 10-bit value. A value of 1 is reference white, which ITU-R BT.2408 puts at 203 cd/m².
  private static let hlg = (0..<1024).map { code -> Float in
    let signal = Float(code) / 1023
    let scene = signal <= 0.5 ? signal * signal / 3 : (exp((signal - 0.559_910_7) / 0.178_832_77) + 0.284_668_9) / 12
    return pow(scene, 1.2) * 1000 / 203
  }

  private static let pq = (0..<1024).map { code -> Float in
    let root = pow(Float(code) / 1023, 1 / 78.84375)
    return pow(max(root - 0.8359375, 0) / (18.851_563 - 18.6875 * root), 1 / 0.159_301_76) * 10000 / 203
  }

  /// The sRGB value for linear light from 0 to 4, in 8,192 steps. Above the knee the curve rolls off instead of
  /// clipping.
  private static let encoded = (0...8192).map { step -> UInt8 in
    let light: Float = Float(step) / 2048
    let knee: Float = 0.6
    let shown = light <= knee ? light : knee + (1 - knee) * (light - knee) / (light - knee + 1 - knee)
    return UInt8((255 * (shown <= 0.0031308 ? 12.92 * shown : 1.055 * pow(shown, 1 / 2.4) - 0.055)).rounded())
  }

  /// Converts `count` pixels. Each pixel in `source` has three little-endian 16-bit values, of which `bits` bits are
  /// used.
  package static func convert(
    _ source: UnsafeRawPointer, count: Int, bits: Int = 16, curve: Curve, primaries: Int = 9,
    into target: UnsafeMutablePointer<UInt8>
  ) {
    let table = curve == .hlg ? hlg : pq
    let encoded = encoded
    // These are pure red, green and blue in sRGB's primaries. The cases are Display P3, BT.709 and BT.2020.
    let (red, green, blue): (SIMD3<Float>, SIMD3<Float>, SIMD3<Float>) =
      switch primaries {
      case 11, 12: ([1.2249, -0.0421, -0.0196], [-0.2249, 1.0421, -0.0786], [0, 0, 1.0983])
      case 1: ([1, 0, 0], [0, 1, 0], [0, 0, 1])
      default: ([1.6605, -0.1246, -0.0182], [-0.5876, 1.1329, -0.1006], [-0.0728, -0.0083, 1.1187])
      }
    func light(_ index: Int) -> Float {
      table[(Int(source.loadUnaligned(fromByteOffset: index * 2, as: UInt16.self)) >> (bits - 10)) & 1023]
    }
    for pixel in 0..<count {
      let narrow = red * light(pixel * 3) + green * light(pixel * 3 + 1) + blue * light(pixel * 3 + 2)
      for channel in 0..<3 { target[pixel * 3 + channel] = encoded[Int(max(0, min(narrow[channel], 4)) * 2048)] }
    }
  }
}
