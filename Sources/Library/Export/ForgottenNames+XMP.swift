import Decisions
import Metadata
import Model

extension ForgottenNames {
  /// Takes out the regions, the entries in lists of people and the keywords that name a forgotten person.
  func removeTags(from packet: XMPPacket, isAboutThem given: Bool) throws {
    guard !digests.isEmpty else { return }
    let isAboutThem = given || packet.tagSets.flatMap(\.tags).map(\.name).contains(where: contains)
    func remove(from list: String, where namesThem: (String) -> Bool) throws {
      let paths = (packet[list] == "" ? packet.elements(of: list) : [list]).filter(namesThem)
      for path in paths.reversed() { try packet.remove(path) }
      if !paths.isEmpty { try packet.removeIfEmpty(list) }
    }
    for style in RegionStyle.allCases where packet[style.list] != nil {
      try remove(from: style.list) { packet.text("\($0)/\(style.nameField)").map(contains) == true }
    }
    for list in XMPPacket.peopleLists where packet[list] != nil {
      let field = list.hasSuffix("Details") ? "/Iptc4xmpExt:PersonName" : ""
      try remove(from: list) { packet.text($0 + field).map(contains) == true }
    }
    for list in SidecarPicks.keywordLists + ["MicrosoftPhoto:LastKeywordXMP", "mediapro:CatalogSets"]
    where packet[list] != nil {
      try remove(from: list) {
        areNamed(inKeyword: (packet[$0] ?? "").split { "|/".contains($0) }.map(String.init), isAboutThem: isAboutThem)
      }
    }
  }
}
