import Basics

/// A run of tiles, with an optional title above it.
struct GridSection: Equatable, Sendable {
  var title: String?
  var count: Int
  /// Whether the section may begin in the previous section's row. Otherwise it starts a new row.
  var sharesRows = false
  /// What to show where the title does not fit, starting with the longest.
  var shorterTitles: [String] = []
}

/// The sections of a grid that have tiles, each with the index of its first tile.
struct GridSections {
  let all: [GridSection]
  let starts: [Int]
  let tileCount: Int

  init(_ sections: [GridSection]) {
    all = sections.contains { $0.count == 0 } ? sections.filter { $0.count > 0 } : sections
    var count = 0
    starts = all.map { exchange(&count, with: count + $0.count) }
    tileCount = count
  }

  func number(ofSectionWith tile: Int) -> Int? { starts.bisectForLastIndex(where: { $0 <= tile }) }

  func tiles(ofSection number: Int) -> Range<Int> { starts[number]..<starts[number] + all[number].count }

  /// Joins sections into runs, each of which starts a new row. `mayJoin` gets the length of a run so far, and that of
  /// the next section.
  func runs(mayJoin: (_ run: Int, _ section: Int) -> Bool) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    for number in all.indices {
      let tiles = tiles(ofSection: number)
      if let last = runs.last, all[number].sharesRows, mayJoin(last.count, tiles.count) {
        runs[runs.count - 1] = last.lowerBound..<tiles.upperBound
      } else {
        runs.append(tiles)
      }
    }
    return runs
  }
}
