/// A summary of the query language, for the browser's help, the commands' help and the man page.
package enum QuerySyntax {
  package static let topics: [(title: String, examples: [(String, String)])] = [
    (
      "By people",
      [
        ("Anna Rome", "Match both (names or any words)"),
        ("Anna or Ben", "Match either; group with ( )"),
        ("not Ben", "Leave out matches"),
        ("only Anna", "Anna and nobody else"),
        ("Anna age:..2", "Anna aged two or younger"),
        ("is:unnamed", "A prominent face has no name"),
      ]
    ),
    (
      "By time",
      [
        ("summer 2015", "A season or month (july 2015)"),
        ("last summer", "Also yesterday, this year"),
        ("12 october", "In any year (also december)"),
        ("2019-06..2020", "A range of dates"),
        ("is:new", "What the last scan brought"),
        ("added:2026-12", "By the day when it came"),
      ]
    ),
    (
      "By place and album",
      [
        ("place:italy", "A town, region or country"),
        ("\"New York\"", "A name or phrase with spaces"),
        ("trip:portugal", "A trip, by its title or its ID"),
        ("album:oma", "An album"),
        ("in:holiday", "Part of a folder name"),
      ]
    ),
    (
      "By what is in it",
      [
        ("about:\"a cake\"", "What the picture shows"),
        ("like:~/a.jpg", "Pictures like that file"),
        ("text:warranty", "A word printed in the picture"),
        ("tag:beach", "A keyword"),
        ("caption:cake", "A title or a caption"),
      ]
    ),
    (
      "By your picks",
      [
        ("is:favourite", "Favourites (also discarded)"),
        ("rating:4..", "Four stars or more"),
        ("is:archived", "Archived (also hidden)"),
      ]
    ),
    (
      "By the file",
      [
        ("is:video", "Videos (also photo, undated)"),
        ("is:duplicate", "Files that have another copy"),
        ("is:blurred", "Blurred (also screenshot)"),
        ("size:100MB..", "A range of file sizes"),
        ("camera:nikon", "A camera"),
        ("file:IMG_10", "A word in a file name"),
      ]
    ),
  ]

  package static var examples: [(String, String)] { topics.flatMap(\.examples) }
}
