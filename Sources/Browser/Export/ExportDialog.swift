import Basics
import Library
import Model
import Screen

/// A form with a row for each choice of an export. Enter starts it from any row.
struct ExportDialog: Dialog {
  /// Something that the user may mean to export.
  struct Candidate {
    let label: String
    let set: ItemSet
  }

  private enum Row: Int, CaseIterable {
    case files, form, position, target

    var title: String { ["Files", "As", "Position", "To"][rawValue] }
  }

  private static let forms: [PhotoExport.Form] = [
    .original, .jpeg(longSide: 2048), .jpeg(longSide: 1280), .jpeg(longSide: nil),
  ]

  /// What the user may mean to export, starting with the likeliest.
  private let candidates: [Candidate]
  /// The listing that items are taken from if the user types a number.
  private var listing: Listing?
  private let takesDiscarded: Bool
  private var row = Row.files
  private var candidate = 0
  private var form: PhotoExport.Form
  /// Whether the user wants the position exported. If it is nil, the form of the export decides.
  private var wantsLocation: Bool?
  /// The numbers that were typed into rows. A number overrides its row's choices.
  private var numbers: [Row: Int] = [:]
  private var path: PathField
  private var mistake: String?

  init(_ candidates: [Candidate], listing: Listing?, name: String, takesDiscarded: Bool = false, _ context: Context) {
    self.takesDiscarded = takesDiscarded
    self.candidates = candidates
    self.listing = listing
    form = context.lastExport?.form ?? .original
    wantsLocation = context.lastExport?.dropsLocation == true ? false : nil
    path = PathField(context.suggestedPath(for: name.replacing("/", with: "-") + ".zip", orIn: context.home))
  }

  func requests(_ context: Context) -> [any Request] { path.requests(context) }
  mutating func receive(_ answer: Answer, _ context: Context) { path.receive(answer, context) }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    mistake = nil
    if PathField.startsPath(input) { row = .target }
    switch input.keyName {
    case "esc": return []
    case "enter": return finish(context)
    case "up": row = Row(rawValue: row.rawValue - 1) ?? .target
    case "down": row = Row(rawValue: row.rawValue + 1) ?? .files
    case _ where row == .target: path.handle(input, context)
    case "j", "tab": return handle(.key(Key(.named(.down))), context)
    case "k", "shift-tab": return handle(.key(Key(.named(.up))), context)
    case "left", "h": choose(by: -1)
    case "space" where row == .position: wantsLocation = !keepsLocation
    case "right", "l", "space": choose(by: 1)
    case "backspace": numbers[row] = numbers[row].flatMap { $0 < 10 ? nil : $0 / 10 }
    default: typeDigit(Int(input.typedText))
    }
    return nil
  }

  private mutating func typeDigit(_ digit: Int?) {
    guard let digit, (0...9).contains(digit), row == .form || (row == .files && listing != nil) else { return }
    let number = (numbers[row] ?? 0) * 10 + digit
    if (1..<10_000_000).contains(number) { numbers[row] = number }
  }

  private mutating func choose(by step: Int) {
    if row == .files && numbers[row] != nil {
      listing?.isBestFirst.toggle()
      return
    }
    numbers[row] = nil
    switch row {
    case .files: candidate = (candidate + step + candidates.count) % candidates.count
    case .form:
      let index = Self.forms.firstIndex(of: form) ?? 0
      form = Self.forms[(index + step + Self.forms.count) % Self.forms.count]
    // This row does not wrap around, so the same keys leave the position out whatever the form is.
    case .position: wantsLocation = step < 0
    case .target: break
    }
  }

  private var chosenForm: PhotoExport.Form { numbers[.form].map { .jpeg(longSide: $0) } ?? form }

  private var keepsLocation: Bool { chosenForm.keepsLocation(wanted: wantsLocation) }

  private mutating func finish(_ context: Context) -> [Intent]? {
    let sides = PhotoExport.Form.sides
    if let side = numbers[.form], !sides.contains(side) {
      return refuse("A size is \(sides.lowerBound) to \(sides.upperBound.grouped) pixels", at: .form)
    }
    guard !path.text.trimmed.isEmpty else { return refuse("Give a folder, or a name that ends in .zip", at: .target) }
    guard !path.namesExistingZip(context) else {
      return refuse("That file exists already; choose another name", at: .target)
    }
    var export = PhotoExport(candidates[candidate].set, to: context.expanded(path.text.trimmed))
    if let count = numbers[.files], let listing {
      export.source = .listing(listing)
      export.limit = count
    }
    if case .listing(var listing) = export.source {
      // The ranking is made again, so that picks made since the list was sorted count.
      listing.ranking = nil
      export.source = .listing(listing)
    }
    export.takesDiscarded = takesDiscarded
    export.form = chosenForm
    export.wantsLocation = wantsLocation
    return [.effect(.exportPhotos(export))]
  }

  private mutating func refuse(_ reason: String, at row: Row) -> [Intent]? {
    mistake = reason
    self.row = row
    return nil
  }

  private func value(of row: Row) -> String {
    switch (row, chosenForm) {
    case (.files, _):
      numbers[.files].map { "the \(listing?.isBestFirst == true ? "best" : "first") \($0.grouped)" }
        ?? candidates[candidate].label
    case (.form, .original): "originals"
    case (.form, .jpeg(let side)): side.map { "JPEGs of \($0) pixels" } ?? "JPEGs of full size"
    case (.position, _): keepsLocation ? "kept" : "left out"
    case (.target, _): path.text
    }
  }

  private var advice: String {
    switch row {
    case .files where numbers[.files] != nil: "← and → switch between the first and the best"
    case .files where listing?.matches != nil: "Or type a number. Discards and doubtful matches are left out"
    case .files: listing == nil ? "" : "Or type a number. Discards are left out"
    case .form: "Or type the long side in pixels"
    case .position: "Where a photo was taken: ← keeps it, → leaves it out"
    case .target: "A folder, or a name that ends in .zip"
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let size = Size(width: min(context.size.width - 8, 62), height: Row.allCases.count + 2)
    let inside = canvas.panel("Export", size: size, in: context.body)
    for shown in Row.allCases {
      let line = inside.row(shown.rawValue)
      let room = line.dropping(left: canvas.write(shown.title.padded(to: 10), shown == row ? .key : .muted, in: line))
      if shown != row {
        canvas.write("  " + value(of: shown).truncated(to: room.width - 2, keepingEnd: true), .text, in: room)
      } else if row == .target {
        path.draw(in: room.dropping(left: 2), on: &canvas)
      } else {
        canvas.write("‹ \(value(of: shown)) ›", .title, in: room)
      }
    }
    canvas.write(mistake ?? advice, mistake == nil ? .muted : .error, in: inside.row(size.height - 1))
    let hints = [Hint("enter", "export"), Hint("esc", "cancel"), Hint("↑↓", "row")]
    guard row == .target else {
      canvas.footer(hints + [Hint("←→", "choose")])
      return
    }
    path.drawOffers(after: hints, on: &canvas, context)
  }
}

extension ExportDialog {
  /// Offers the selection first, or else everything that a search found, or else the item under the cursor.
  init(selection: Selection<Item>, current: Item, list: ItemList, name: String?, _ context: Context) {
    let all = Candidate(label: "all \(list.count.grouped) that are listed", set: .listing(list.listing))
    let one = Candidate(label: "only \(current.path.name)", set: .shown([current]))
    let selected = Candidate(
      label: "the \(selection.elements.count.grouped) selected", set: .shown(selection.elements))
    let rest = selection.isAll || list.listing.query != nil ? [all, one] : [one, all]
    let hasSome = !selection.isEmpty && !selection.isAll
    self.init(
      hasSome ? [selected] + rest : rest, listing: list.listing, name: name ?? "photos",
      takesDiscarded: list.asksForDiscarded, context)
  }

  init(item: Item, takesDiscarded: Bool, _ context: Context) {
    let name = item.path.name
    self.init(
      [Candidate(label: "only \(name)", set: .shown([item]))], listing: nil, name: "\(name.withoutExtension)",
      takesDiscarded: takesDiscarded,
      context)
  }

  /// Offers everything in an album or a trip. A number takes its best.
  init(all query: Query, count: Int?, named name: String, _ context: Context) {
    var listing = Listing(matching: query)
    listing.isStacked = true
    let label = "all \(count.map { $0.grouped + " " } ?? "")of \(name)"
    self.init([Candidate(label: label, set: .listing(listing))], listing: listing, name: name, context)
    self.listing?.isBestFirst = true
  }
}
