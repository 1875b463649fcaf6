import Basics
import CIPTC

/// The IPTC records that tagging programs wrote before XMP, and many still write.
package struct IPTC: Sendable {
  package private(set) var created: LocalTime?
  package private(set) var digitized: LocalTime?
  package private(set) var title: String?
  package private(set) var caption: String?
  package private(set) var keywords: [String] = []
  package private(set) var town: String?
  package private(set) var region: String?
  package private(set) var country: String?

  init(records: ArraySlice<UInt8>?) {
    guard let records, case let bytes = Array(records.prefix(Limits.iptcBytes)),
      let data = iptc_data_new_from_data(bytes, UInt32(bytes.count))
    else { return }
    defer { iptc_data_unref(data) }
    var values: [UInt32: [String]] = [:]
    for case let set? in UnsafeBufferPointer(start: data.pointee.datasets, count: Int(data.pointee.count)) {
      guard set.pointee.record == IPTC_RECORD_APP_2, let start = set.pointee.data,
        let text = Exif.text(UnsafeBufferPointer(start: start, count: Int(set.pointee.size)))
      else { continue }
      values[set.pointee.tag.rawValue, default: []].append(text)
    }
    func text(_ tag: IptcTag) -> String? { values[tag.rawValue]?.first }
    func time(_ date: IptcTag, _ clock: IptcTag) -> LocalTime? {
      text(date).flatMap { LocalTime(parsing: $0 + "T" + (text(clock) ?? "")) }
    }
    created = time(IPTC_TAG_DATE_CREATED, IPTC_TAG_TIME_CREATED)
    digitized = time(IPTC_TAG_DIGITAL_CREATION_DATE, IPTC_TAG_DIGITAL_CREATION_TIME)
    title = text(IPTC_TAG_OBJECT_NAME) ?? text(IPTC_TAG_HEADLINE)
    caption = text(IPTC_TAG_CAPTION)
    keywords = values[IPTC_TAG_KEYWORDS.rawValue] ?? []
    town = text(IPTC_TAG_CITY)
    region = text(IPTC_TAG_STATE)
    country = text(IPTC_TAG_COUNTRY_NAME)
  }
}
