/// A names file with every kind of decision, written as an export writes it.
package let namesFileWithEveryDecision = """
  {
    "format": "likeness-names", "version": 1,
    "holders": [{"content": "1cc", "rest": "abc"}],
    "people": [
      {"id": "panna", "name": "Anna", "hidden": false, "favourite": true, "born": "2001-02", "apart": ["pben"]},
      {"id": "pben", "name": "Ben", "hidden": true, "favourite": false, "aliases": ["pold"]}
    ],
    "faces": [
      {"content": "1aa", "box": [0.25, 0.25, 0.5, 0.5], "person": "panna", "status": "confirmed", "cover": true, "not": ["pben"]}
    ],
    "marks": [{"content": "1cc", "start": 1, "end": 2.5, "kept": true}],
    "dates": [{"content": "1aa", "taken": "1999-12"}],
    "picks": [
      {"content": "1aa", "rating": 4, "favourite": true, "overrules": true},
      {"content": "1bb", "copies": [{"path": "/a/b.jpg", "discarded": true}, {"path": "/b/b.jpg", "discarded": false}]}
    ],
    "albums": [{"name": "Oma’s \\"best\\"", "contents": ["1aa", "1bb"]}, {"name": "Videos", "search": "is:video"}],
    "imported": [{"id": "igone"}, {"id": "ioma", "album": "Oma’s \\"best\\"", "without": ["1cc"]}],
    "unstacked": [["1aa", "1bb"]],
    "trips": [{"name": "Honeymoon", "start": "2019-07-06T09:30:00", "end": "2019-07-14"}]
  }
  """
