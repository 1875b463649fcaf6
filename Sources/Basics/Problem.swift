/// An error that is a sentence for the user: what could not be done, to which file, and why.
package struct Problem: Error, Equatable, CustomStringConvertible {
  package let description: String
  /// Whether the cause lies with the machine and not with the file, so that a later try may succeed.
  package let mayPass: Bool

  package init(_ description: String, mayPass: Bool = false) {
    self.description = description
    self.mayPass = mayPass
  }

  package static let outOfMemory = Problem("there is not enough memory to decode it", mayPass: true)

  package init(unknown kind: String, _ word: String, among known: [String]) {
    let hint =
      known.closest(to: word).map { "; did you mean “\($0)”?" }
      ?? (known.count > 8 ? "" : "; there are \(known.joined(separator: ", "))")
    self.init("unknown \(kind) “\(word)”\(hint)")
  }
}
