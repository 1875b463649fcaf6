/// Why a part of a video is a highlight. The raw values are what users read, and what is stored.
package enum HighlightReason: String, Sendable {
  case motion
  case loud
  case suddenSound = "sudden sound"
  case arrival = "someone arrives"
  case peopleMoving = "people moving"
  case novelty = "something new"
  case kept
  case markedByUser = "marked by you"
}
