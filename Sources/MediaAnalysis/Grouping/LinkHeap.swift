/// Links, best score first.
struct LinkHeap {
  private var links: [Link]

  init(_ links: consuming [Link]) {
    self.links = links
    for index in (0..<self.links.count / 2).reversed() { siftDown(from: index) }
  }

  var best: Link? { links.first }

  mutating func removeBest() {
    let last = links.removeLast()
    if !links.isEmpty { replaceBest(with: last) }
  }

  mutating func replaceBest(with link: Link) {
    links[0] = link
    siftDown(from: 0)
  }

  private mutating func siftDown(from start: Int) {
    links.withUnsafeMutableBufferPointer { links in
      let sinking = links[start]
      var index = start
      while case var child = 2 * index + 1, child < links.count {
        if child + 1 < links.count && links[child + 1].score > links[child].score { child += 1 }
        if links[child].score <= sinking.score { break }
        links[index] = links[child]
        index = child
      }
      links[index] = sinking
    }
  }
}
