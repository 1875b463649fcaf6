import Basics
import Screen
import Testing

@testable import Browser

struct GridLayoutTests {
  struct Photo: Identifiable { let id: Int }

  static let shapes = [(4, 3), (4, 3), (3, 2), (3, 4), (9, 16), (16, 9), (1, 1), (4, 1), (1, 6)].map {
    PixelSize(width: $0 * 100, height: $1 * 100)
  }

  func context(_ width: Int, _ height: Int) -> Context {
    var state = BrowserState(Preferences(), dataDirectory: BytePath("/data"), home: BytePath("/home"))
    _ = state.update(.resized(Size(width: width, height: height), cell: PixelSize(width: 10, height: 20)))
    return state.context
  }

  func layout(_ counts: [Int], _ context: Context, size: @escaping (Int) -> PixelSize?) -> GridLayout {
    GridLayout(
      counts.map { GridSection(title: "Month", count: $0, sharesRows: true) }, in: context.body, shape: .own(size),
      context)
  }

  @Test(arguments: [(80, 24), (160, 46), (117, 33)], 1...3)
  func photosKeepTheirShapesInRowsThatFillTheWidth(window: (width: Int, height: Int), seed: Int) {
    var random = SeededRandom(seed: seed)
    let counts = (0..<40).map { _ in [1, 2, 5, 17, 130].randomElement(using: &random) ?? 1 }
    let sizes = (0..<counts.reduce(0, +)).map { _ in Self.shapes.randomElement(using: &random) ?? Self.shapes[0] }
    let context = context(window.width, window.height)
    let layout = layout(counts, context) { sizes[$0] }
    let rows = Array(sequence(first: layout.row(containing: 0)) { $0.map(layout.row(after:)) }.compactMap { $0 })
    #expect(rows.flatMap(\.tiles) == Array(sizes.indices))
    let short = rows.dropLast().count { $0.columns.last?.upperBound != window.width - 3 }
    #expect(short * 25 <= rows.count, "\(short) of \(rows.count)")
    for row in rows {
      #expect(zip(row.columns, row.columns.dropFirst()).allSatisfy { $0.upperBound < $1.lowerBound })
      for tile in row.tiles {
        let rect = layout.pictureRect(of: tile, in: layout.rect(of: tile, in: row, atLine: 0))
        let natural = Double(rect.height) * 2 * sizes[tile].aspect
        #expect(abs(Double(rect.width) - natural) <= 1 + 0.05 * natural && rect.maxX <= window.width - 2)
      }
    }
  }

  @Test(arguments: [(80, 24), (160, 46), (300, 80)])
  func aRowNeedsOnlyLoadedPhotosAndCostsTheSameInAnyLibrary(width: Int, height: Int) {
    let context = context(width, height)
    let costs = [5000, 500_000].map { count in
      var grid = Grid<Photo>()
      var asked: [Int] = []
      func fresh() -> GridLayout {
        layout([count], context) { tile in
          asked.append(tile)
          return Self.shapes[tile % 5]
        }
      }
      grid.put(at: 2500, fresh())
      var cost = 0
      for action in [Action.down, .down, .down, .pageDown, .right, .up, .pageUp, .pageUp, .up, .up, .up] {
        _ = grid.move(action, fresh())
        asked = []
        #expect(grid.visibleRange(fresh()).contains(grid.cursor))
        #expect(asked.allSatisfy(grid.wantedRange(fresh()).contains))
        cost += asked.count
      }
      return cost
    }
    #expect(costs[0] == costs[1] && costs[0] > 0)
  }

  @Test func theCursorKeepsItsColumnAndTheGridScrollsSeveralRowsAtOnce() {
    let layout = layout([400], context(160, 46)) { Self.shapes[$0 * $0 % 7] }
    var grid = Grid<Photo>()
    grid.put(at: 3, layout)
    let tops = (0..<24).map { _ in
      _ = grid.move(.down, layout)
      return grid.visibleRange(layout).lowerBound
    }
    #expect((5...12).contains(Set(tops).count))
    for _ in 0..<24 { _ = grid.move(.up, layout) }
    #expect(grid.cursor == 3 && grid.visibleRange(layout).lowerBound == 0)
  }

  @Test(arguments: [(80, 24), (160, 46)], [1, 2, 3, 7])
  func aFewTilesFillTheScreen(window: (width: Int, height: Int), count: Int) {
    let context = context(window.width, window.height)
    let faces = GridLayout([GridSection(count: count)], in: context.body, captionLines: 2, context)
    for layout in [faces, layout([count], context) { _ in Self.shapes[0] }] {
      let rows = layout.rows(from: 0)
      #expect(layout.fitsWhole && rows.map { $0.row.height + 3 }.reduce(0, +) >= context.body.height / 2)
    }
  }
}
