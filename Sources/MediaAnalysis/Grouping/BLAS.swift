import CBLAS
import Synchronization

/// Calls OpenBLAS, from any number of threads.
enum BLAS {
  /// Debian's build of OpenBLAS without threads has no locks either. Two calls at once may share a buffer there, and
  /// give wrong products. Set-up installs the threaded build, but a machine may have only the other.
  private static let needsLock: Bool = {
    // We split the work between threads ourselves, and OpenBLAS's own threads would only compete with ours.
    openblas_set_num_threads(1)
    return openblas_get_parallel() == OPENBLAS_SEQUENTIAL
  }()
  private static let lock = Mutex(())

  /// Writes a row for each vector on the left, with its dot product with each vector on the right.
  static func dotProducts(
    of left: UnsafePointer<Float>, count rows: Int, with right: UnsafePointer<Float>, count columns: Int,
    into products: UnsafeMutablePointer<Float>
  ) {
    func multiply() {
      let length = Int32(FaceVector.length)
      cblas_sgemm(
        CblasRowMajor, CblasNoTrans, CblasTrans, Int32(rows), Int32(columns), length, 1, left, length, right, length, 0,
        products, Int32(columns))
    }
    if needsLock { lock.withLock { _ in multiply() } } else { multiply() }
  }
}
