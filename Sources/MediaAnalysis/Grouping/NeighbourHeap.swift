/// A binary heap of neighbours, with the best score on top.
struct NeighbourHeap {
  private var neighbours: [Neighbour]

  init(_ neighbours: consuming [Neighbour]) {
    self.neighbours = neighbours
    for index in (0..<self.neighbours.count / 2).reversed() { siftDown(from: index) }
  }

  var best: Neighbour? { neighbours.first }

  mutating func removeBest() {
    let last = neighbours.removeLast()
    if !neighbours.isEmpty { replaceBest(with: last) }
  }

  mutating func replaceBest(with neighbour: Neighbour) {
    neighbours[0] = neighbour
    siftDown(from: 0)
  }

  private mutating func siftDown(from start: Int) {
    neighbours.withUnsafeMutableBufferPointer { neighbours in
      let sinking = neighbours[start]
      var index = start
      while case var child = 2 * index + 1, child < neighbours.count {
        if child + 1 < neighbours.count && neighbours[child + 1].score > neighbours[child].score { child += 1 }
        if neighbours[child].score <= sinking.score { break }
        neighbours[index] = neighbours[child]
        index = child
      }
      neighbours[index] = sinking
    }
  }
}
