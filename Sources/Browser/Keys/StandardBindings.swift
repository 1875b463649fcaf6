import Basics

extension KeyScope {
  /// An action on one screen.
  struct Row {
    let action: Action
    /// It is nil for an action that is too rare for a key. The palette runs it, and finds it by its label.
    let meaning: KeyMeaning?
    let label: String
    let help: String
    let together: String?

    /// - Parameter label: A word or two, for the footer.
    /// - Parameter together: The line of help that neighbouring rows share, such as the two directions of a step.
    init(_ action: Action, _ meaning: KeyMeaning?, _ label: String, _ help: String, together: String? = nil) {
      (self.action, self.meaning, self.label, self.help, self.together) = (action, meaning, label, help, together)
    }
  }

  /// Something that the user sets out to do, with the actions for it.
  struct Errand {
    let title: String
    let rows: [Row]

    init(_ title: String, _ rows: [Row]) { (self.title, self.rows) = (title, rows) }
  }

  private static var tabRows: [Row] {
    Tab.families.enumerated().map { index, family in
      let meaning = KeyMeaning.tab(index + 1, family[0])
      return Row(family[0].action, meaning, family[0].title.lowercased(), meaning.summary, together: "Go to that tab")
    }
  }

  private static var ratingRows: [Row] {
    [1, 2, 3, 4, 5, 0].map { count in
      Row(
        Action.ratings[count], .stars(count), "rate", KeyMeaning.stars(count).summary, together: "1 to 5 stars, or none"
      )
    }
  }

  /// The default keys, starting with what matters most on the screen. The footer, the help, the palette, the man page
  /// and `docs/keys.md` are all made from this table.
  var errands: [Errand] {
    switch self {
    case .everywhere:
      [
        Errand(
          "Find",
          [
            Row(.search, .search, "search", "Search"),
            Row(.palette, .palette, "actions", "Find any action by its name"),
            Row(.news, .news, "what is new", "Show what is new, and this day"),
          ]),
        Errand(
          "Go to another screen",
          Self.tabRows + [
            Row(.review, .review, "review", "Go to Review, to find more faces"),
            Row(.trips, nil, "trips", "Go to Trips"),
            Row(.map, .map, "map", "Go to the map"),
            Row(
              .previousScreen, .previousPart, "screen", "Go to the tab's previous screen",
              together: "Previous or next screen of a tab"),
            Row(
              .nextScreen, .nextPart, "screen", "Go to the tab's next screen",
              together: "Previous or next screen of a tab"),
          ]),
        Errand(
          "Move",
          [
            Row(.left, .left, "left", "Move left", together: "Move, as h j k l do"),
            Row(.down, .down, "down", "Move down", together: "Move, as h j k l do"),
            Row(.up, .up, "up", "Move up", together: "Move, as h j k l do"),
            Row(.right, .right, "right", "Move right", together: "Move, as h j k l do"),
            Row(.pageUp, .pageUp, "page up", "Page up", together: "Page up or down"),
            Row(.pageDown, .pageDown, "page down", "Page down", together: "Page up or down"),
            Row(.first, .first, "first", "Go to the first", together: "Go to the first or the last"),
            Row(.last, .last, "last", "Go to the last", together: "Go to the first or the last"),
            Row(.open, .open, "open", "Open"),
            Row(.back, .back, "back", "Go back"),
          ]),
        Errand(
          "Change your mind",
          [
            Row(.undo, .undo, "undo", "Undo"),
            Row(.redo, .redo, "redo", "Redo"),
          ]),
        Errand(
          "Run Likeness",
          [
            Row(.larger, .increase, "larger", "Make the tiles larger", together: "Larger or smaller tiles"),
            Row(.smaller, .decrease, "smaller", "Make the tiles smaller", together: "Larger or smaller tiles"),
            Row(.theme, nil, "theme", "Switch to the next theme"),
            Row(.hideTips, nil, "tips", "Hide the tips for newcomers"),
            Row(.analyze, .analyze, "analyze", "Start the analysis"),
            Row(.rescan, .rescan, "rescan", "Scan again"),
            Row(.redraw, .redraw, "redraw", "Redraw the screen"),
            Row(.suspend, .suspend, "suspend", "Suspend to the shell"),
            Row(.help, .help, "help", "Show the help"),
            Row(.quit, .quit, "quit", "Quit"),
          ]),
      ]
    case .people:
      [
        Errand(
          "Name people",
          [
            Row(.name, .name, "name", "Name the person"),
            Row(.nextUnnamed, .next, "next unnamed", "Go to the next unnamed person"),
            Row(.moreFaces, .more, "more faces", "Find more faces of the person"),
            Row(.merge, .move, "merge", "Merge the selected, or by name"),
            Row(.favourite, .favourite, "favourite", "Toggle favourite"),
          ]),
        Errand(
          "Select",
          [
            Row(.select, .toggle, "select", "Select or deselect"),
            Row(.selectRange, .range, "range", "Start or end a range selection"),
            Row(.selectAll, .all, "all", "Select or deselect all"),
          ]),
        Errand(
          "Put people away",
          [
            Row(.hide, .hide, "hide/show", "Hide or unhide"),
            Row(.forget, .delete, "forget", "Forget the person permanently"),
            Row(.unname, nil, "unname", "Remove the name"),
            Row(.showOthers, nil, "others", "List the others (passers-by)"),
            Row(.showHidden, nil, "hidden", "List the hidden people"),
            Row(.showSuppressed, nil, "rejected", "List the rejected detections"),
          ]),
      ]
    case .person:
      [
        Errand(
          "Complete the person",
          [
            Row(.name, .name, "name", "Name the person"),
            Row(.moreFaces, .more, "more faces", "Find more faces of the person"),
            Row(.newFaces, .check, "check new", "Check the faces that joined"),
            Row(.born, .date, "born", "Set the birth date"),
            Row(.cover, .best, "cover", "Use this face as the cover"),
          ]),
        Errand(
          "Correct mistakes",
          [
            Row(.sort, .sort, "sort", "Sort by date or least certain"),
            Row(.select, .toggle, "select", "Select or deselect"),
            Row(.reject, .takeOut, "not them", "Remove the face from its person"),
            Row(.notAFace, .discard, "not a face", "Say that this is not a face"),
            Row(.move, .move, "move", "Move to another or a new person"),
            Row(.split, .takeApart, "split", "Split a mixed group"),
          ]),
        Errand(
          "Look",
          [
            Row(.growingUp, .zoom, "years", "Show one face for each year"),
            Row(.switchView, .next, "photos", "Switch between faces and photos"),
            Row(.slideshow, .slideshow, "slideshow", "Start a slideshow here"),
            Row(.map, .map, "map", "Show the person on the map"),
          ]),
        Errand(
          "Keep and share",
          [
            Row(.reel, .film, "film", "Make a film of the person"),
            Row(.export, .export, "export", "Export selected, or the years"),
            Row(.addToAlbum, .album, "album", "Add those to an album"),
            Row(.favourite, .favourite, "favourite", "Toggle favourite for those"),
          ]),
      ]
    case .split:
      [
        Errand(
          "Decide",
          [
            Row(.split, .yes, "split", "Split the group as shown"),
            Row(.chooseBest, .best, "this part stays", "Let this part stay the person"),
          ])
      ]
    case .suppressed:
      [
        Errand(
          "Correct mistakes",
          [
            Row(.restore, .takeOut, "bring back", "Take it off the list, as a face"),
            Row(.select, .toggle, "select", "Select or deselect"),
          ])
      ]
    case .review:
      [
        Errand(
          "Answer the sheet",
          [
            Row(.select, .toggle, "tick", "Tick, untick or switch a face"),
            Row(.selectAll, .all, "all", "Tick or untick all"),
            Row(.same, .yes, "done", "Answer the sheet as ticked"),
            Row(.different, .takeOut, "no", "Refuse all, or untick this face"),
            Row(.skip, .next, "skip", "Skip this sheet"),
            Row(.open, .open, "look", "Look at the whole photo"),
            Row(.name, .name, "name", "Name the person at the top"),
          ])
      ]
    case .photos:
      [
        Errand(
          "Look",
          [
            Row(.zoom, .zoom, "years", "Go by months, days or years"),
            Row(
              .previousMonth, .previousPart, "month", "Go to the previous month or folder",
              together: "Previous or next month or folder"),
            Row(
              .nextMonth, .nextPart, "month", "Go to the next month or folder",
              together: "Previous or next month or folder"),
            Row(.previousYear, .previousWhole, "year", "Go to the previous year", together: "Previous or next year"),
            Row(.nextYear, .nextWhole, "year", "Go to the next year", together: "Previous or next year"),
            Row(.slideshow, .slideshow, "slideshow", "Start a slideshow here"),
            Row(.map, .map, "map", "Show these photos on the map"),
            Row(.moreLikeThis, .more, "more like this", "Find similar pictures"),
            Row(.details, .details, "details", "Show the details"),
          ]),
        Errand(
          "Share",
          [
            Row(.export, .export, "export", "Export to a folder or zip file"),
            Row(.reel, .film, "film", "Make a film (selected or all)"),
            Row(.copy, .copy, "copy", "Copy into a folder"),
            Row(.link, nil, "link", "Link into a folder"),
            Row(.copyPath, .clipboard, "path", "Copy the path"),
            Row(.openOutside, .outside, "outside", "Open in another program"),
          ]),
        Errand(
          "Sort and select",
          [
            Row(.sort, .sort, "best", "Toggle sorting by best first"),
            Row(.switchView, .next, "date/folder", "Sort by date, folder or match"),
            Row(.select, .toggle, "select", "Select or deselect"),
            Row(.selectAll, .all, "all", "Select all that are listed"),
            Row(.stack, .stack, "stack", "Open the stack"),
            Row(.stacking, .stacking, "stacks", "Toggle stacking"),
          ]),
        Errand(
          "Organize",
          [
            Row(.saveSearch, .keepAsAlbum, "keep search", "Save the search as an album"),
            Row(.removeFromAlbum, .takeOut, "take out", "Remove from this album"),
            Row(.date, .date, "date", "Set or shift the date"),
          ]),
      ]
    case .photo:
      [
        Errand(
          "Look",
          [
            Row(.left, .left, "next", "Go to the previous photo", together: "Previous or next photo, or pan"),
            Row(.right, .right, "next", "Go to the next photo", together: "Previous or next photo, or pan"),
            Row(.zoom, .zoom, "zoom", "Step through the zoom levels"),
            Row(.details, .details, "details", "Show the details"),
            Row(.allDetails, .allDetails, "all details", "Show the details in full"),
            Row(.text, .text, "text", "Show the words in the picture"),
            Row(.stack, .stack, "stack", "Open the stack"),
            Row(.moreLikeThis, .more, "more like this", "Find similar pictures"),
            Row(.slideshow, .slideshow, "slideshow", "Start a slideshow here"),
          ]),
        Errand(
          "Say who and when",
          [
            Row(.nextFace, .next, "face", "Go to the next face"),
            Row(.name, .name, "name", "Name the current face"),
            Row(.reject, .takeOut, "not them", "Remove the face from its person"),
            Row(.addFace, .new, "add face", "Add a face that was missed"),
            Row(.present, nil, "present", "Add a person without a face box"),
            Row(.boxes, .faces, "boxes", "Show or hide the face boxes"),
            Row(.date, .date, "date", "Set or shift the date"),
          ]),
        Errand(
          "Share",
          [
            Row(.export, .export, "export", "Export this photo"),
            Row(.copyPath, .clipboard, "path", "Copy the path"),
            Row(.openOutside, .outside, "outside", "Open in another program"),
          ]),
      ]
    case .picking:
      [
        Errand(
          "Pick",
          [
            Row(.favourite, .favourite, "favourite", "Toggle favourite"),
            Row(.discard, .discard, "discard", "Toggle discard (keeps the file)"),
            Row(.addToAlbum, .album, "album", "Add to an album"),
            Row(.addStar, .star, "star", "Add a star"),
          ] + Self.ratingRows + [
            Row(.advance, nil, "advance", "Toggle moving on after a pick")
          ])
      ]
    case .box:
      [
        Errand(
          "Place the box",
          [
            Row(.left, .left, "move", "Move the box left", together: "Move the box"),
            Row(.down, .down, "move", "Move the box down", together: "Move the box"),
            Row(.up, .up, "move", "Move the box up", together: "Move the box"),
            Row(.right, .right, "move", "Move the box right", together: "Move the box"),
            Row(.larger, .increase, "size", "Enlarge the box", together: "Enlarge or shrink the box"),
            Row(.smaller, .decrease, "size", "Shrink the box", together: "Enlarge or shrink the box"),
            Row(.name, .name, "name", "Say whose face it is"),
          ])
      ]
    case .details:
      [
        Errand(
          "Correct",
          [
            Row(.date, .date, "date", "Set or shift the date"),
            Row(.details, .details, "close", "Close the details"),
          ])
      ]
    case .text:
      [
        Errand(
          "Use the words",
          [
            Row(.copyText, .clipboard, "copy", "Copy the text"),
            Row(.text, .text, "close", "Close the text"),
          ])
      ]
    case .stack:
      [
        Errand(
          "Choose the best",
          [
            Row(.chooseBest, .best, "best", "Make this photo the best"),
            Row(.takeApart, .takeApart, "take apart", "Take the stack apart"),
          ]),
        Errand(
          "Compare",
          [
            Row(.left, .left, "next", "Go to the previous photo", together: "Previous or next photo, or pan"),
            Row(.right, .right, "next", "Go to the next photo", together: "Previous or next photo, or pan"),
            Row(.switchView, .next, "next", "Next photo, even when zoomed"),
            Row(.zoom, .zoom, "zoom", "Zoom all photos together"),
            Row(.details, .details, "details", "Show the details"),
          ]),
      ]
    case .slideshow:
      [
        Errand(
          "Watch",
          [
            Row(.play, .toggle, "pause", "Pause or resume"),
            Row(.left, .left, "next", "Go to the previous photo", together: "Previous or next photo"),
            Row(.right, .right, "next", "Go to the next photo", together: "Previous or next photo"),
            Row(.larger, .increase, "time", "Show each photo for longer", together: "Show each for more or less time"),
            Row(
              .smaller, .decrease, "time", "Show each photo for less time", together: "Show each for more or less time"),
          ])
      ]
    case .years:
      [
        Errand(
          "Look",
          [
            Row(.open, .open, "days", "Show the days of this month"),
            Row(.zoom, .zoom, "months", "Go by months again"),
            Row(.previousYear, .previousWhole, "year", "Go to the previous year", together: "Previous or next year"),
            Row(.nextYear, .nextWhole, "year", "Go to the next year", together: "Previous or next year"),
          ])
      ]
    case .film:
      [
        Errand(
          "Finish the film",
          [
            Row(.export, .export, "save", "Save the film"),
            Row(.title, .name, "title", "Give the film a title"),
            Row(.music, .new, "music", "Add music to the film"),
            Row(.longer, .increase, "length", "Make the film longer", together: "Make the film longer or shorter"),
            Row(.shorter, .decrease, "length", "Make the film shorter", together: "Make the film longer or shorter"),
            Row(.switchView, .next, "best/kept", "Take the best, or what you kept"),
          ]),
        Errand(
          "Arrange the parts",
          [
            Row(.play, .toggle, "play", "Play from here, or pause"),
            Row(.open, .open, "play part", "Play only this part"),
            Row(.dismiss, .takeOut, "drop", "Drop this part"),
            Row(.swap, .more, "swap", "Swap this part for one like it"),
            Row(
              .moveEarlier, .nudgeBack, "move", "Move this part earlier", together: "Move this part earlier or later"),
            Row(.moveLater, .nudgeForward, "move", "Move this part later", together: "Move this part earlier or later"),
            Row(.undo, .undo, "undo", "Undo a change to the film"),
            Row(.redo, .redo, "redo", "Redo a change to the film"),
          ]),
      ]
    case .videos:
      [
        Errand(
          "Share",
          [
            Row(.reel, .film, "film", "Make a film (selected or all)"),
            Row(.export, .export, "export", "Export to a folder or zip file"),
            Row(.select, .toggle, "select", "Select or deselect"),
            Row(.selectAll, .all, "all", "Select all that are listed"),
          ]),
        Errand(
          "Look",
          [
            Row(.zoom, .zoom, "years", "Go by months, days or years"),
            Row(.previousMonth, .previousPart, "month", "Go to the previous month", together: "Previous or next month"),
            Row(.nextMonth, .nextPart, "month", "Go to the next month", together: "Previous or next month"),
            Row(.map, .map, "map", "Show these videos on the map"),
            Row(.details, .details, "details", "Show the details"),
            Row(.date, .date, "date", "Set or shift the date"),
            Row(.openOutside, .outside, "player", "Open in an external player"),
          ]),
      ]
    case .video:
      [
        Errand(
          "Keep the best parts",
          [
            Row(.playHighlights, .playBest, "play best", "Play only the highlights"),
            Row(.keep, .favourite, "keep", "Keep the highlight, and go on"),
            Row(.dismiss, .takeOut, "dismiss", "Dismiss it, and go on"),
            Row(
              .previousHighlight, .previousPart, "highlight", "Go to the previous highlight",
              together: "Previous or next highlight"),
            Row(
              .nextHighlight, .nextPart, "highlight", "Go to the next highlight", together: "Previous or next highlight"
            ),
            Row(.markIn, .range, "mark", "Start a mark, or trim the start"),
            Row(.markOut, .rangeEnd, "mark", "End the mark, or move the end"),
          ]),
        Errand(
          "Share",
          [
            Row(.export, .export, "export", "Export the highlight"),
            Row(.still, .copy, "still", "Save this frame as a photo"),
            Row(.reel, .film, "film", "Make a film of this video"),
            Row(.openOutside, .outside, "player", "Open in an external player"),
          ]),
        Errand(
          "Play",
          [
            Row(.play, .toggle, "play", "Play or pause"),
            Row(.left, .left, "step", "Go back 1 s", together: "Back or forward 1 s"),
            Row(.right, .right, "step", "Go forward 1 s", together: "Back or forward 1 s"),
            Row(.frameBack, .nudgeBack, "frame", "Go back one frame", together: "Back or forward one frame"),
            Row(.frameForward, .nudgeForward, "frame", "Go forward one frame", together: "Back or forward one frame"),
            Row(.skipBack, .skipBack, "10 s", "Go back 10 s", together: "Back or forward 10 s"),
            Row(.skipForward, .skipForward, "10 s", "Go forward 10 s", together: "Back or forward 10 s"),
            Row(.slower, .slower, "speed", "Play slower", together: "Play slower or faster"),
            Row(.faster, .faster, "speed", "Play faster", together: "Play slower or faster"),
            Row(.louder, .increase, "volume", "Turn the volume up", together: "Volume up or down"),
            Row(.quieter, .decrease, "volume", "Turn the volume down", together: "Volume up or down"),
            Row(.mute, .mute, "mute", "Mute or unmute"),
            Row(
              .previousVideo, .previousWhole, "video", "Go to the previous video", together: "Previous or next video"),
            Row(.nextVideo, .nextWhole, "video", "Go to the next video", together: "Previous or next video"),
          ]),
        Errand(
          "Find a moment or a person",
          [
            Row(.search, .search, "search", "Find a moment by description"),
            Row(.nextMatch, .nextMatch, "match", "Go to the next match"),
            Row(.previousMatch, .previousMatch, "match", "Go to the previous match"),
            Row(.nextFace, .next, "person", "Go to the next person"),
            Row(.name, .name, "name", "Name the highlighted person"),
            Row(.zoom, .zoom, "zoom", "Zoom the timeline in", together: "Zoom the timeline in or out"),
            Row(.zoomOut, .zoomOut, "zoom", "Zoom the timeline out", together: "Zoom the timeline in or out"),
            Row(.keyFrame, nil, "keyframe", "Go to the key frame"),
            Row(.details, .details, "details", "Show the details"),
          ]),
      ]
    case .places:
      [
        Errand(
          "Look",
          [
            Row(.switchView, .next, "all photos", "Show all photos of this area"),
            Row(.map, .map, "map", "Show this area on the map"),
          ])
      ]
    case .trips:
      [
        Errand(
          "Share",
          [
            Row(.export, .export, "export", "Export to a folder or zip file"),
            Row(.reel, .film, "film", "Make a film of the trip"),
            Row(.saveSearch, .keepAsAlbum, "keep", "Keep the trip as an album"),
          ]),
        Errand(
          "Look and rename",
          [
            Row(.map, .map, "map", "Show the trip on the map"),
            Row(.name, .name, "rename", "Rename the trip"),
            Row(.unname, nil, "unname", "Name the trip for where it went"),
          ]),
      ]
    case .map:
      [
        Errand(
          "Open photos",
          [
            Row(.open, .open, "open", "Open the chosen cluster"),
            Row(.nextMatch, .next, "next", "Choose the next cluster"),
            Row(.previousMatch, .previous, "previous", "Choose the previous cluster"),
          ]),
        Errand(
          "Move the map",
          [
            Row(.left, .left, "pan", "Pan left", together: "Pan, as dragging does"),
            Row(.down, .down, "pan", "Pan down", together: "Pan, as dragging does"),
            Row(.up, .up, "pan", "Pan up", together: "Pan, as dragging does"),
            Row(.right, .right, "pan", "Pan right", together: "Pan, as dragging does"),
            Row(.larger, .increase, "zoom", "Zoom the map in", together: "Zoom, as the wheel does"),
            Row(.smaller, .decrease, "zoom", "Zoom the map out", together: "Zoom, as the wheel does"),
            Row(.first, .first, "all", "Zoom to all the photos"),
          ]),
      ]
    case .albums:
      [
        Errand(
          "Organize",
          [
            Row(.newAlbum, .new, "new", "Create an album"),
            Row(.name, .name, "rename", "Rename the album"),
            Row(.removeAlbum, .delete, "delete", "Delete the album, keep photos"),
          ]),
        Errand(
          "Look and share",
          [
            Row(.export, .export, "export", "Export to a folder or zip file"),
            Row(.reel, .film, "film", "Make a film of the album"),
            Row(.map, .map, "map", "Show the album on the map"),
          ]),
      ]
    case .tidy:
      [
        Errand(
          "Free space",
          [
            Row(.trash, .trash, "trash", "Move to the trash"),
            Row(.selectAll, .all, "all", "Select all that are listed"),
            Row(.trashAll, nil, "trash-all", "Move all listed files to trash"),
            Row(.switchView, .next, "list", "Switch to the next list"),
          ]),
        Errand(
          "Compare",
          [
            Row(.stack, .stack, "compare", "Open the stack to compare"),
            Row(.chooseBest, .best, "keep it", "Keep this copy instead"),
            Row(.takeApart, .takeApart, "no copy", "Say that these are not copies"),
            Row(.details, .details, "details", "Show the details"),
            Row(.openOutside, .outside, "outside", "Open in another program"),
          ]),
      ]
    case .data:
      [
        Errand(
          "Choose what is analyzed",
          [
            Row(.wipe, .wipe, "wipe", "Wipe the analysis"),
            Row(.pause, .toggle, "pause", "Pause or resume the scan"),
            Row(.text, .text, "text", "Toggle reading words in photos"),
            Row(.scenes, .describing, "scenes", "Toggle search by description"),
          ]),
        Errand(
          "Choose the folders",
          [
            Row(.addFolder, .new, "add folder", "Add a folder"),
            Row(.removeFolder, .takeOut, "remove", "Remove a library folder"),
            Row(.undated, .open, "undated", "Show the files without a date"),
          ]),
      ]
    case .news:
      [
        Errand(
          "See what is new",
          [
            Row(.newItems, .news, "new", "Show the new photos and videos"),
            Row(.newOfFamiliar, .familiar, "familiar", "Show those with named people"),
            Row(.newPeople, .newcomers, "new people", "Show the new people"),
            Row(.newFaces, .check, "check", "Check the faces that joined"),
            Row(.newHighlights, .newVideos, "highlights", "Show the videos with highlights"),
            Row(.onThisDay, .thisDay, "this day", "Show this day in earlier years"),
          ])
      ]
    }
  }
}
