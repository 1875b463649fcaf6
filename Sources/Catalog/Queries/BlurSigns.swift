import Basics
import Database
import Metadata
import Model

/// Recognizes blurred photos. The scan of an old print is soft however good the print is, so it counts as blurred only
/// if it is smeared.
enum BlurSigns {
  /// Soft scans of portraits are nearly all sharper than this, and photos that shook are nearly all below it.
  private static let smeared = 0.135
  /// Photos from before this year were taken on film.
  private static let firstDigitalYear = 1998
  /// Parts of the model names that scanners write in the place of a camera's.
  private static let scanners = ["scan", "perfection", "fastfoto"]

  /// The condition that an `item` is blurred. It is never NULL.
  static var condition: SQL {
    let isFromScanner = scanners.map { "item.camera LIKE \("%\($0)%")" as SQL }.joined(by: " OR ")
    let isOldOrPortrait: SQL = """
      +item.taken BETWEEN 1 AND \(firstDigitalYear * LocalTime.unit(of: .year))
        OR EXISTS (SELECT 1 FROM face WHERE face.item = item.id AND +prominence > \(Prominence.background))
      """
    return """
      ((item.sharpness < \(PictureQuality.blurred) AND item.flatness < \(PictureQuality.drawn)
        AND (item.sharpness < \(smeared) OR NOT iif(item.camera IS NULL, \(sql: isOldOrPortrait), \(sql: isFromScanner))))
        IS TRUE)
      """
  }
}
