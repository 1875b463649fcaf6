/// The names that phones and editors give to an edited copy. All are stems in lower case.
package enum EditedName {
  /// Returns the stem of the original, or nil if this is not the name of an edit.
  package static func original(of stem: String) -> String? {
    if stem.hasPrefix("img_e"), stem.dropFirst(5).first?.isNumber == true { return "img_" + stem.dropFirst(5) }
    let (name, counter) = TakeoutNames.splittingCounter(from: stem)
    return (name.hasSuffix("-edit") ? String(name.dropLast(5)) : TakeoutNames.withoutEditSuffix(name)).map {
      $0 + counter
    }
  }

  /// Returns where to look for a file's original and its edits: under these exact stems, and under any with this start.
  package static func relatives(of stem: String) -> (stems: [String], start: String) {
    let iPhoneEdit = stem.hasPrefix("img_") ? "img_e" + stem.dropFirst(4) : nil
    return ([original(of: stem), iPhoneEdit].compactMap { $0 }, TakeoutNames.splittingCounter(from: stem).name + "-")
  }
}
