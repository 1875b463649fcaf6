import Basics
import Database
import Metadata
import Model

/// Recognizes screenshots. A screenshot has no camera, and either is named as one or shows two of three signs: it is a
/// PNG, it has the size of a screen, and its colours are even.
struct ScreenshotSigns {
  /// The words that phones and desktops use for a screenshot in a file's name, its folder or its comment.
  private static let names = [
    "screenshot", "screen shot", "screen capture", "bildschirmfoto", "capture d'écran", "captura de pantalla",
    "captura de tela", "schermata", "schermafbeelding", "skärmbild", "skærmbillede", "skjermbilde", "zrzut ekranu",
    "снимок экрана", "スクリーンショット", "屏幕截图", "截屏", "스크린샷",
  ].map(\.searchText)

  /// The screen sizes of common phones, tablets and monitors, with the short side first.
  private static let screens = [
    "640x960", "640x1136", "750x1334", "828x1792", "1125x2436", "1170x2532", "1179x2556", "1206x2622", "1242x2208",
    "1242x2688", "1284x2778", "1290x2796", "1320x2868", "720x1280", "720x1600", "1080x1920", "1080x2160", "1080x2220",
    "1080x2280", "1080x2340", "1080x2400", "1440x2560", "1440x2960", "1440x3040", "1440x3088", "1440x3120", "1440x3200",
    "1536x2048", "1620x2160", "1640x2360", "1668x2388", "2048x2732", "768x1366", "800x1280", "900x1440", "900x1600",
    "1050x1680", "1200x1920", "1600x2560", "1800x2880", "1964x3024", "2160x3840",
  ]

  let connection: Connection

  /// Returns the condition that an `item` is a screenshot.
  /// - Parameter ofFile: Turns alternative conditions on `file` into one condition on `item`.
  func condition(ofFile: ([SQL]) -> SQL) throws -> SQL {
    let phrases = Self.names.map { "name : \"\($0)\" OR caption : ^\"\($0)\"" }.joined(separator: " OR ")
    let folders: [(id: Int, path: BytePath)] = try connection.rows("SELECT id, path FROM directory") {
      try ($0["id"], $0["path"])
    }
    let named = folders.filter { folder in
      let name = folder.path.name.description.searchText
      return Self.names.contains(where: name.hasPrefix)
    }
    let saysSo = ofFile([
      "file.id IN (SELECT rowid FROM file_words WHERE file_words MATCH \(phrases))",
      "file.directory IN \(list: named.map(\.id))",
    ])
    let isPNG = ofFile(["lower(CAST(substr(file.name, -4) AS TEXT)) = '.png'"])
    let fitsScreen: SQL = "min(item.width, item.height) || 'x' || max(item.width, item.height) IN \(list: Self.screens)"
    let isDrawn: SQL = "coalesce(item.flatness, 0) >= \(PictureQuality.drawn)"
    return """
      (+item.kind = \(Item.Kind.photo) AND item.camera IS NULL
        AND (\(sql: saysSo) OR (\(sql: isPNG)) + (\(sql: fitsScreen)) + (\(sql: isDrawn)) >= 2))
      """
  }
}
