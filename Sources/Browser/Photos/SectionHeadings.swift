import Basics
import Library
import Model

/// The headings of a list of photos. That of a month or a day says where it was, once it has been in view.
struct SectionHeadings: Sendable {
  private(set) var sections: [GridSection] = []
  private var listing = Listing()
  private var parts: [Listing.Section] = []
  private var places: [LocalTime: [String]] = [:]

  func requests(for tiles: Range<Int>, in layout: GridLayout) -> [any Request] {
    guard let first = layout.sections.number(ofSectionWith: tiles.lowerBound),
      let last = layout.sections.number(ofSectionWith: tiles.upperBound - 1),
      case let periods = parts[first...last].compactMap(\.period), !periods.isEmpty
    else { return [] }
    return [PeriodPlacesRequest(listing: listing, periods: periods)]
  }

  mutating func receive(_ answer: Answer, about current: Listing, _ context: Context) {
    if let (request, latest) = answer.to(SectionsRequest.self), request.listing == current {
      guard listing != current || parts != latest else { return }
      if listing != current { places = [:] }
      (listing, parts) = (current, latest)
      sections = parts.map { heading(of: $0, context) }
    }
    if let (request, latest) = answer.to(PeriodPlacesRequest.self), request.listing == listing {
      for period in request.periods {
        places[period] = latest[period]
        guard let index = index(of: period), parts[index].period == period else { continue }
        sections[index] = heading(of: parts[index], context)
      }
    }
  }

  /// Returns the number of the last section that does not lie before this time.
  private func index(of time: LocalTime) -> Int? {
    parts.bisectForLastIndex(where: { $0.period.map { $0 >= time } == true })
  }

  private func heading(of section: Listing.Section, _ context: Context) -> GridSection {
    let towns = section.period.flatMap { places[$0] }?.joined(separator: ", ")
    let name =
      switch section.key {
      case .period(let period): period.digits > 0 ? period.inWords : "Without a date"
      case .folder(let path): context.shortened(path)
      case .bestFirst: "Best first"
      case .matches(let areDoubtful, _, _): areDoubtful ? "Doubtful matches" : "Best match first"
      }
    let short = section.period.flatMap { $0.digits > 0 ? $0.inShortWords : nil }
    let shorter = [
      towns.map { "\(name) · \($0)" }, short.flatMap { date in towns.map { "\(date) \($0)" } }, name, short,
    ]
    return GridSection(
      title: [name, towns, section.count.grouped].compactMap { $0 }.joined(separator: " · "), count: section.count,
      sharesRows: !listing.isByFolder && !listing.isByMatch, shorterTitles: shorter.compactMap { $0 })
  }
}
