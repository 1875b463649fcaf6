import Basics
import Library
import Model

extension Command {
  static let albums = Command(name: "album", summary: "List the albums") { context in
    let albums = try await context.library.read(AlbumsRequest(withFavourites: false))
    for problem in albums.compactMap(\.problem).unique { context.warn(problem) }
    return Output(
      json: .array(albums.map { .object(["id": $0.id, "name": $0.name, "items": $0.items, "search": $0.search]) }),
      lines: Output.table(
        header: ["NAME", "ITEMS", "SEARCH"], albums.map { [$0.name, $0.items.grouped, $0.search ?? "-"] }))
  }

  static let addToAlbum = Command(
    name: "album add", arguments: "NAME [FILE…]", summary: "Add files to an album, creating it if needed"
  ) { context in
    let name = context.words[0]
    let change: AlbumChange =
      context.words.count == 1 ? .make(name) : .add(try await context.listedFiles(after: 1), to: name)
    return .done(try await context.apply(.album(change)))
  }

  static let removeFromAlbum = Command(
    name: "album remove", arguments: "NAME [FILE…]", summary: "Remove files from an album"
  ) { context in
    let name = context.words[0]
    // This is no error, because xargs runs a command once even if its list is empty.
    guard context.words.count > 1 else {
      return .done("No file was given, so nothing was taken out; “likeness album delete” removes a whole album")
    }
    return .done(try await context.apply(.album(.remove(context.listedFiles(after: 1), from: name))))
  }

  static let deleteAlbum = Command(
    name: "album delete", arguments: "NAME", summary: "Delete an album, but not its files"
  ) { context in
    .done(try await context.apply(.album(.delete(context.words[0]))))
  }

  static let renameAlbum = Command(name: "album rename", arguments: "NAME NEW", summary: "Rename an album") { context in
    .done(try await context.apply(.album(.rename(context.words[0], to: context.words[1]))))
  }

  static let saveSearch = Command(
    name: "album save", arguments: "NAME QUERY…", summary: "Save a search as an album that stays current"
  ) { context in
    let search = try await context.query(after: 1).text
    return .done(try await context.apply(.album(.save(search: search, as: context.words[0]))))
  }
}
