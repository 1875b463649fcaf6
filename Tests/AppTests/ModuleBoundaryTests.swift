import Basics
import TestSupport
import Testing

/// SwiftPM lets a target import what its dependencies depend on, so the boundaries are checked here.
struct ModuleBoundaryTests {
  static let allowed: [String: Set<String>] = [
    "likeness": ["App", "Glibc"],
    "App": ["Basics", "Browser", "Library", "Model", "Platform", "Screen", "Terminal", "Dispatch", "Foundation"],
    "Browser": ["Basics", "Library", "Model", "Screen", "Themes"],
    "Screen": ["Basics", "CWidth"],
    "Terminal": ["Basics", "Media", "Platform", "Screen", "CChafa", "CCurses", "CTerminfo", "Foundation", "Glibc"],
    "Model": ["Basics", "Foundation"],
    "Library": [
      "Analyses", "Basics", "Catalog", "Database", "Decisions", "Indexing", "Media", "MediaAnalysis", "Metadata",
      "Model",
      "Platform", "CALSA", "CGIO", "Foundation",
    ],
    "Indexing": [
      "Analyses", "Basics", "Catalog", "Decisions", "Media", "MediaAnalysis", "Metadata", "Model", "Platform",
      "Foundation",
    ],
    "Analyses": [
      "Basics", "Database", "Decisions", "Inference", "Media", "MediaAnalysis", "Metadata", "Model", "Platform",
    ],
    "Catalog": ["Basics", "Database", "Decisions", "Media", "Metadata", "Model", "Platform", "Foundation"],
    "Decisions": ["Basics", "Database", "Metadata", "Model", "Platform", "Foundation"],
    "Metadata": ["Basics", "Media", "Model", "Platform", "CAtlas", "CCSV", "CExempi", "Foundation"],
    "MediaAnalysis": ["Basics", "Database", "Inference", "Media", "Platform", "CBLAS", "Foundation"],
    "Inference": ["Basics", "Platform", "COpenVINO", "CSentencePiece", "CTesseract", "Foundation", "Glibc"],
    "Media": [
      "Basics", "Platform", "CExif", "CFFmpeg", "CHeif", "CIPTC", "CJXL", "CLCMS", "CPNG", "CRaw", "CTIFF",
      "CTurboJPEG",
      "CWebP",
      "Foundation",
      "Glibc",
    ],
    "Database": ["Basics", "Platform", "CSQLite", "Foundation"],
    "Platform": ["Basics", "CArchive", "CCurl", "CHashes", "CLinux", "Foundation", "Glibc"],
    "Basics": [],
  ]

  /// SQL and the opening of a store belong to the store's owner. Everyone else gets its typed calls, or a `StoreFile`.
  @Test func sqlLiesOnlyWithItsStoresOwner() throws {
    let sources = Checkout.root / "Sources"
    let withSQL = try sources.filesBelow().filter { file in
      try file.fileExtension == "swift"
        && file.text().contains(/\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA) |: SQL\b|\.connection\b/)
    }
    let owners = ["Database", "Decisions", "Catalog", "MediaAnalysis/Store"].map { sources / $0 }
    let others = withSQL.filter { !owners.contains(where: $0.isWithin) }
    #expect(others.hasOnly { $0.isWithin(sources / "Analyses") && $0.name.description.hasSuffix("Store.swift") })
    let openers = try ["Indexing", "Library"].flatMap { try (sources / $0).filesBelow() }.filter {
      try $0.text().contains(/\bStore\(/)
    }
    #expect(openers == [])
  }

  @Test func onlyTheGuardTheTrashAndTheDataDirectorysOwnersWriteFiles() throws {
    let sources = Checkout.root / "Sources"
    let writers = try sources.filesBelow().filter { file in
      guard file.fileExtension == "swift", !file.isWithin(sources / "Platform") else { return false }
      return try file.text().contains(/PendingFile|createPrivateFile|FileSystem\.(move|link|makeDirectory|remove)/)
    }
    let allowed = [
      "Connector.swift", "Store.swift", "DataDirectory.swift", "Backups.swift", "PhotoLibrary+Bookmark.swift",
      "Quarantine.swift", "DesktopTrash.swift", "Wiper.swift", "NetworkCache.swift",
    ]
    #expect(writers.map(\.name.description).sorted() == allowed.sorted())
  }

  /// The browser imports the library for its requests. It does no I/O, so it only hands them to whoever runs them.
  @Test func theBrowserNeverCallsTheLibrary() throws {
    let callers = try (Checkout.root / "Sources/Browser").filesBelow().filter { try $0.text().contains("PhotoLibrary") }
    #expect(callers.map(\.name.description) == ["AnyRequest.swift"])
  }

  @Test func eachModuleImportsOnlyWhatItMay() throws {
    let sources = Checkout.root / "Sources"
    let files = try sources.filesBelow().filter { $0.fileExtension == "swift" }
    #expect(files.count > 50)
    for file in files {
      let module = file.components[sources.components.count].description
      let text = String(decoding: try file.contents(), as: UTF8.self)
      let imports = Set(text.matches(of: /(?m)^(?:@?\w+ )*import (?:\w+ )?(\w+)/).map { String($0.1) })
      #expect(imports.subtracting(Self.allowed[module] ?? []).subtracting(["Synchronization"]) == [], "\(file)")
      #expect(module == "MediaAnalysis" || !text.contains(/(?m)^\s*public\b/), "\(file)")
    }
  }
}
