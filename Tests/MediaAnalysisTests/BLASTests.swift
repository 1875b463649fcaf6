import Platform
import Synchronization
import Testing

@testable import MediaAnalysis

struct BLASTests {
  @Test func productsAreRightOnSeveralThreadsAtOnce() {
    let side = 120
    let wrong = Atomic(0)
    WorkerPool.parallel(count: 2, threads: 2) { thread in
      let value = Float(thread + 1)
      let vectors = [Float](repeating: value, count: side * FaceVector.length)
      var products = [Float](repeating: 0, count: side * side)
      for _ in 0..<20000 {
        BLAS.dotProducts(of: vectors, count: side, with: vectors, count: side, into: &products)
        let expected = value * value * Float(FaceVector.length)
        if products.first != expected || products.last != expected { wrong.add(1, ordering: .relaxed) }
      }
    }
    let wrongCount = wrong.load(ordering: .relaxed)
    #expect(wrongCount == 0)
  }
}
