import CFFmpeg

/// FFmpeg's fast Fourier transform, for real values. It stays on one thread at a time.
package final class FourierTransform {
  package let size: Int
  private var context: OpaquePointer?
  private var transform: av_tx_fn?
  private let input: UnsafeMutableBufferPointer<SIMD2<Float>>
  private let output: UnsafeMutableBufferPointer<SIMD2<Float>>

  /// - Parameter size: A power of two.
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

  /// The real and imaginary parts up to half the sample rate. Fewer values than `size` are padded with zeros.
  package func spectrum(of values: [Float]) -> [SIMD2<Float>] {
    for index in 0..<size { input[index] = SIMD2(index < values.count ? values[index] : 0, 0) }
    transform?(context, output.baseAddress, input.baseAddress, MemoryLayout<SIMD2<Float>>.stride)
    return Array(output.prefix(size / 2))
  }
}
