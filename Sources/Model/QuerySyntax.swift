/// The query language in brief, for the browser's help, the commands' and the man page.
package enum QuerySyntax {
  package static let examples: [(String, String)] = [
    ("Anna Rome", "Both: a person, or any word"),
    ("Anna or Ben", "Either; brackets group"),
    ("not Ben", "Without"),
    ("only Anna", "And nobody else"),
    ("\"New York\"", "A name or a phrase"),
    ("about:\"a cake\"", "What the picture shows"),
    ("like:~/a.jpg", "Pictures like that file"),
    ("place:italy", "A town, region or country"),
    ("album:oma", "An album"),
    ("tag:beach", "A keyword"),
    ("caption:cake", "A title or a caption"),
    ("camera:nikon", "A camera"),
    ("file:IMG_10", "A file's name"),
    ("in:holiday", "A folder's name"),
    ("rating:4..", "Stars"),
    ("2019-06..2020", "Dates"),
    ("summer 2015", "A season; or july 2015"),
    ("Anna age:..2", "Years from her birth"),
    ("is:video", "Or is:photo, is:undated"),
    ("is:favourite", "Or is:discarded"),
    ("is:duplicate", "With another copy"),
    ("size:100MB..", "A file's size"),
    ("is:blurred", "Or is:screenshot"),
  ]
}
