import Basics

/// What a key asks for. The raw values are the names in the settings file.
package enum Action: String, CaseIterable, Sendable {
  case people, data
  case up, down, left, right, first, last, open, back
  case pageUp = "page-up"
  case pageDown = "page-down"
  case larger, smaller, help, quit, redraw, suspend
  case name, analyze, rescan, pause, wipe, boxes
  case nextFace = "next-face"
}

/// Where a binding holds. A screen's own bindings come before those of `everywhere`.
package enum KeyScope: String, CaseIterable, Sendable {
  case everywhere, people, person, photo, data

  var title: String {
    switch self {
    case .person, .photo: "A \(rawValue)"
    default: rawValue.sentenceCased
    }
  }
}
