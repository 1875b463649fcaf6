import Basics
import Library
import Model

extension Command {
  static let trips = Command(name: "trips", summary: "List the trips, the oldest first") { context in
    try await context.library.rereadIfOutdated(report: context.progress.show)
    let trips = Array(try await context.library.read(TripsRequest()).reversed())
    let rows = Array(zip(trips, try await context.library.read(TripContentsRequest(trips: trips.map(\.id)))))
    if rows.isEmpty { context.warn("no trip was found. " + Trip.definition) }
    return Output(
      json: .array(
        rows.map { trip, contents in
          .object([
            "id": trip.id, "title": trip.title, "start": trip.span.lowerBound.date, "end": trip.span.upperBound.date,
            "places": trip.towns, "items": contents.items, "people": contents.company,
          ])
        }),
      lines: Output.table(
        header: ["ID", "DATES", "ITEMS", "TITLE", "WITH"],
        rows.map {
          [$0.id.rawValue, $0.dates, $1.items.grouped, $0.title, $1.company.isEmpty ? "-" : $1.company.abridged()]
        }))
  }

  static let renameTrip = Command(
    name: "trips rename", arguments: "TRIP [NAME]", summary: "Rename a trip, or remove the name that it was given"
  ) { context in
    .done(try await context.apply(.nameTrip(context.library.trip(context.words[0]), context.words[safe: 1])))
  }

  static let keepTrip = Command(name: "trips keep", arguments: "TRIP [NAME]", summary: "Keep a trip as an album") {
    context in
    let trip = try await context.library.trip(context.words[0])
    return .done(try await context.apply(.album(trip.keeping(as: context.words[safe: 1] ?? trip.albumName))))
  }
}
