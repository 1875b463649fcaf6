/// The names that phones and editors give to an edited copy. All are stems in lower case.
package enum EditedName {
  /// Nil for the name of no edit.
  package static func original(of stem: String) -> String? {
    if stem.hasPrefix("img_e"), stem.dropFirst(5).first?.isNumber == true { return "img_" + stem.dropFirst(5) }
    let (name, counter) = TakeoutNames.splittingCounter(from: stem)
    return (name.hasSuffix("-edit") ? String(name.dropLast(5)) : TakeoutNames.withoutEditSuffix(name)).map {
      $0 + counter
    }
  }

  /// The stems among which its original and its edits are: these whole ones, and those that start so.
  package static func relatives(of stem: String) -> (stems: [String], start: String) {
    let iPhoneEdit = stem.hasPrefix("img_") ? "img_e" + stem.dropFirst(4) : nil
    return ([original(of: stem), iPhoneEdit].compactMap { $0 }, TakeoutNames.splittingCounter(from: stem).name + "-")
  }
}
