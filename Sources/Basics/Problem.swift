/// An error that is a sentence for the user: what could not be done, to which file, and why.
package struct Problem: Error, Equatable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }

  package init(unknown kind: String, _ word: String, among known: [String]) {
    let hint =
      known.closest(to: word).map { "; did you mean “\($0)”?" }
      ?? (known.count > 8 ? "" : "; there are \(known.joined(separator: ", "))")
    self.init("unknown \(kind) “\(word)”\(hint)")
  }
}
