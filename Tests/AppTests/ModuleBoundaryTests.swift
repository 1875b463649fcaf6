import Basics
import TestSupport
import Testing

/// SwiftPM lets a target import what its dependencies depend on, so the boundaries are checked here.
struct ModuleBoundaryTests {
  static let allowed: [String: Set<String>] = [
    "likeness": ["App", "Glibc"],
    "App": ["Basics", "Browser", "Library", "Model", "Platform", "Screen", "Terminal", "Dispatch", "Foundation"],
    "Browser": ["Basics", "Model", "Screen", "Themes"],
    "Screen": ["Basics", "CWidth"],
    "Terminal": ["Basics", "Media", "Platform", "Screen", "CChafa", "CCurses", "CTerminfo", "Foundation", "Glibc"],
    "Model": ["Basics", "Foundation"],
    "Library": [
      "Basics", "Database", "Media", "MediaAnalysis", "Model", "Platform", "CALSA", "CExempi", "CGIO", "Foundation",
    ],
    "MediaAnalysis": ["Basics", "Database", "Inference", "Media", "Platform", "CBLAS", "Foundation"],
    "Inference": ["Basics", "Platform", "COpenVINO", "CSentencePiece", "Foundation", "Glibc"],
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

  /// Each folder that may hold SQL, with the one file in it that may open a store.
  static let owners = [
    "Library/Decisions": "DecisionStore.swift", "Library/Catalog": "Catalog.swift",
    "Library/Analyses/Scenes": "SceneStore.swift", "Library/Analyses/Thumbnails": "ThumbnailStore.swift",
    "Library/Analyses/Fingerprints": "FingerprintStore.swift", "MediaAnalysis/Store": "", "Database": "",
  ]

  @Test func sqlLiesOnlyInTheFolderOfItsStoresOwner() throws {
    let sources = Checkout.root / "Sources"
    var foldersWithSQL: Set<BytePath> = []
    var openers: [String] = []
    for file in try sources.filesBelow() where file.fileExtension == "swift" {
      let text = try file.text()
      if text.contains(/\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA) |: SQL\b|\.connection\b/) {
        foldersWithSQL.insert(file.parent)
      }
      if file.isWithin(sources / "Library") && text.contains(/\bStore\(/) { openers.append("\(file.name)") }
    }
    #expect(foldersWithSQL == Set(Self.owners.keys.map { sources / $0 }))
    #expect(openers.sorted() == Self.owners.values.filter { !$0.isEmpty }.sorted())
  }

  @Test func onlyTheGuardTheTrashAndTheDataDirectorysOwnersWriteFiles() throws {
    let sources = Checkout.root / "Sources"
    let writers = try sources.filesBelow().filter { file in
      guard file.fileExtension == "swift", !file.isWithin(sources / "Platform") else { return false }
      return try file.text().contains(/PendingFile|createPrivateFile|FileSystem\.(move|link|makeDirectory|remove)/)
    }
    let allowed = [
      "Connector.swift", "Store.swift", "DataDirectory.swift", "Backups.swift", "PhotoLibrary+Bookmark.swift",
      "Quarantine.swift", "DesktopTrash.swift", "Wiper.swift",
    ]
    #expect(writers.map(\.name.description) == allowed)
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
