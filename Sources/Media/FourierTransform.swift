import CFFmpeg

/// FFmpeg's fast Fourier transform, for real values. Only one thread at a time may use an instance.
package final class FourierTransform {
  package let size: Int
  private var context: OpaquePointer?
  private var transform: av_tx_fn?
  private let input: UnsafeMutableBufferPointer<SIMD2<Float>>
  private let output: UnsafeMutableBufferPointer<SIMD2<Float>>

  /// - Parameter size: The number of samples, which must be a power of two.
  package init(size: Int) throws {
    self.size = size
    // The vectorized code needs its buffers aligned.
    let bytes = size * MemoryLayout<SIMD2<Float>>.stride
    input = UnsafeMutableRawBufferPointer.allocate(byteCount: bytes, alignment: 64).bindMemory(to: SIMD2<Float>.self)
    output = UnsafeMutableRawBufferPointer.allocate(byteCount: bytes, alignment: 64).bindMemory(to: SIMD2<Float>.self)
    var scale: Float = 1
    let code = av_tx_init(&context, &transform, AV_TX_FLOAT_FFT, 0, Int32(size), &scale, 0)
    try FFmpeg.check(code, "the sound cannot be analyzed")
  }

  deinit {
    av_tx_uninit(&context)
    input.deallocate()
    output.deallocate()
  }

  /// Returns the real and imaginary parts up to half the sample rate. The input is padded with zeros to `size` values.
  package func spectrum(of values: [Float]) -> [SIMD2<Float>] {
    for index in 0..<size { input[index] = SIMD2(index < values.count ? values[index] : 0, 0) }
    transform?(context, output.baseAddress, input.baseAddress, MemoryLayout<SIMD2<Float>>.stride)
    return Array(output.prefix(size / 2))
  }
}
