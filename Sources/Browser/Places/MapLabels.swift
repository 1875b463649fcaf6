import Basics
import Model
import Screen

/// Where the counts and the towns' names stand on a map.
struct MapLabels {
  /// At most one town is named for each of this many cells.
  private static let cellsPerTown = 110

  /// The rectangle of each cluster, in the order of the clusters.
  let clusters: [Rect]
  let towns: [(rect: Rect, text: String)]

  init(_ contents: MapContents, in area: Rect) {
    let clusters = contents.clusters.map { cluster in
      let (column, row) = contents.view.cell(of: cluster.point)
      let width = cluster.label.columns + 2
      return Rect(
        x: area.x + max(0, min(column - width / 2, area.width - width)), y: area.y + row, width: width, height: 1)
    }
    var towns: [(rect: Rect, text: String)] = []
    for town in contents.towns where towns.count < area.width * area.height / Self.cellsPerTown {
      let (column, row) = contents.view.cell(of: town.point)
      let dot = Position(x: area.x + column, y: area.y + row)
      let width = town.name.columns + 1
      // Under a count, a town has no dot, and its name stands beside the count.
      let count = clusters.first { $0.contains(dot) }
      let choices = [
        (Rect(x: count?.maxX ?? dot.x, y: dot.y, width: width, height: 1), (count == nil ? "•" : " ") + town.name),
        (
          Rect(x: (count?.x ?? dot.x + 1) - width, y: dot.y, width: width, height: 1),
          town.name + (count == nil ? "•" : " ")
        ),
      ]
      // A name that touches any other count would be read as the name of its place.
      let free = choices.first { rect, _ in
        rect.intersection(area) == rect
          && clusters.allSatisfy { $0.inset(x: $0 == count ? 0 : -1).intersection(rect).isEmpty }
          && towns.allSatisfy { $0.rect.inset(x: -2, y: -1).intersection(rect).isEmpty }
      }
      if let free { towns.append(free) }
    }
    self.clusters = clusters
    self.towns = towns
  }
}
