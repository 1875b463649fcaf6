extension Action {
  /// Other words by which people look for the action in the palette.
  var synonyms: String {
    switch self {
    case .name: "rename"
    case .reel: "movie montage"
    case .export: "send share save"
    case .tidy: "duplicates copies free space clean"
    case .trips: "vacation holiday journey travel"
    case .data: "settings storage folders privacy"
    case .born: "birthday age"
    case .reject: "not this person wrong"
    case .merge: "same person join combine"
    case .forget, .trash, .discard: "delete remove"
    case .wipe: "reset erase clear"
    case .search: "filter find"
    case .favourite: "favorite like heart"
    case .details: "info exif metadata"
    case .text: "ocr print"
    case .music: "song soundtrack"
    case .quit: "exit"
    default: ""
    }
  }
}
