extension Comparable {
  package func clamped(to range: ClosedRange<Self>) -> Self { min(max(self, range.lowerBound), range.upperBound) }
}

extension Collection {
  package subscript(safe index: Index) -> Element? { index >= startIndex && index < endIndex ? self[index] : nil }
}

extension Array {
  /// Returns the index of the last element that passes the test, by bisection. All that pass must come first.
  package func bisectForLastIndex(where passes: (Element) -> Bool) -> Int? {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low > 0 ? low - 1 : nil
  }

  package func chunks(of size: Int) -> [[Element]] {
    stride(from: 0, to: count, by: size).map { Array(self[$0..<Swift.min($0 + size, count)]) }
  }
}

extension Sequence {
  package func sorted(on key: (Element) -> some Comparable) -> [Element] { sorted { key($0) < key($1) } }
  package func min(on key: (Element) -> some Comparable) -> Element? { self.min { key($0) < key($1) } }
  package func max(on key: (Element) -> some Comparable) -> Element? { self.max { key($0) < key($1) } }
}

extension Sequence where Element: Hashable {
  /// The elements without repeats, in the order in which they first occur.
  package var unique: [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
