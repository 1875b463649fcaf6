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
    "Terminal": ["Basics", "Platform", "Screen", "CChafa", "CCurses", "CTerminfo", "Foundation", "Glibc"],
    "Model": ["Basics", "Foundation"],
    "Library": ["Basics", "Database", "Media", "MediaAnalysis", "Model", "Platform", "CExempi", "Foundation"],
    "MediaAnalysis": ["Basics", "Database", "Inference", "Media", "Platform", "CBLAS", "Foundation"],
    "Inference": ["Basics", "Platform", "COpenVINO", "Glibc"],
    "Media": [
      "Basics", "Platform", "CExif", "CFFmpeg", "CHeif", "CLCMS", "CPNG", "CRaw", "CTIFF", "CTurboJPEG", "CWebP",
      "Foundation",
      "Glibc",
    ],
    "Database": ["Basics", "Platform", "CSQLite", "Foundation"],
    "Platform": ["Basics", "CCurl", "CHashes", "CLinux", "Foundation", "Glibc"],
    "Basics": [],
  ]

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
