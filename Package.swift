// swift-tools-version: 6.0
import PackageDescription

func system(_ name: String, pkgConfig: String? = nil) -> Target {
  .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig)
}

func shim(_ name: String, linking libraries: [String] = []) -> Target {
  .target(name: name, path: "Sources/System/\(name)", linkerSettings: libraries.map { .linkedLibrary($0) })
}

/// The tests' own code is never optimized, since that takes longer than it saves.
func tests(of module: String, using helpers: [String] = [], exclude: [String] = []) -> Target {
  .testTarget(
    name: module + "Tests", dependencies: ([module] + helpers).map { .target(name: $0) }, exclude: exclude,
    swiftSettings: [.unsafeFlags(["-Onone"])])
}

let themes = ["dark", "light", "high-contrast", "terminal", "catppuccin", "gruvbox"]

let package = Package(
  name: "likeness",
  products: [
    .executable(name: "likeness", targets: ["likeness"]),
    .library(name: "MediaAnalysis", targets: ["MediaAnalysis"]),
  ],
  targets: [
    .executableTarget(name: "likeness", dependencies: ["App"]),
    .target(name: "App", dependencies: ["Basics", "Browser", "Library", "Model", "Platform", "Screen", "Terminal"]),
    .target(name: "Browser", dependencies: ["Basics", "Library", "Model", "Screen", "Themes"]),
    .target(name: "Themes", path: "themes", resources: themes.map { .embedInCode("\($0).theme") }),
    .target(
      name: "Terminal", dependencies: ["Basics", "Media", "Platform", "Screen", "CChafa", "CCurses", "CTerminfo"]),
    .target(name: "Screen", dependencies: ["Basics", "CWidth"]),
    .target(
      name: "Library",
      dependencies: [
        "Analyses", "Basics", "Catalog", "Database", "Decisions", "Indexing", "Media", "MediaAnalysis", "Metadata",
        "Model",
        "Platform", "CALSA", "CGIO",
      ]),
    .target(
      name: "Indexing",
      dependencies: [
        "Analyses", "Basics", "Catalog", "Decisions", "Media", "MediaAnalysis", "Metadata", "Model", "Platform",
      ]),
    .target(
      name: "Analyses",
      dependencies: [
        "Basics", "Database", "Decisions", "Inference", "Media", "MediaAnalysis", "Metadata", "Model", "Platform",
      ]),
    .target(
      name: "Catalog", dependencies: ["Basics", "Database", "Decisions", "Media", "Metadata", "Model", "Platform"]),
    .target(name: "Decisions", dependencies: ["Basics", "Database", "Metadata", "Model", "Platform"]),
    .target(name: "Metadata", dependencies: ["Basics", "Media", "Model", "Platform", "CAtlas", "CCSV", "CExempi"]),
    .target(name: "Model", dependencies: ["Basics"]),
    .target(name: "MediaAnalysis", dependencies: ["Basics", "Database", "Inference", "Media", "Platform", "CBLAS"]),
    .target(name: "Inference", dependencies: ["Basics", "Platform", "COpenVINO", "CSentencePiece", "CTesseract"]),
    .target(
      name: "Media",
      dependencies: [
        "Basics", "Platform", "CExif", "CFFmpeg", "CHeif", "CIPTC", "CJXL", "CLCMS", "CPNG", "CRaw", "CTIFF",
        "CTurboJPEG", "CWebP",
      ]),
    .target(name: "Database", dependencies: ["Basics", "Platform", "CSQLite"]),
    .target(name: "Platform", dependencies: ["Basics", "CArchive", "CCurl", "CHashes", "CLinux"]),
    .target(name: "Basics"),

    .target(name: "BaseTestSupport", dependencies: ["Basics", "Platform"], path: "Tests/Support/Base"),
    .target(name: "MediaTestSupport", dependencies: ["BaseTestSupport", "Media"], path: "Tests/Support/Media"),
    .target(
      name: "AnalysisTestSupport", dependencies: ["MediaTestSupport", "MediaAnalysis"], path: "Tests/Support/Analysis"),
    .target(name: "TestSupport", dependencies: ["AnalysisTestSupport", "Library"], path: "Tests/Support/Library"),
    .executableTarget(name: "likeness-bench", dependencies: ["TestSupport"], path: "Benchmarks/Harness"),

    tests(of: "App", using: ["TestSupport", "likeness"], exclude: ["Snapshots"]),
    tests(of: "Browser"),
    tests(of: "Screen"),
    tests(of: "Terminal", using: ["MediaTestSupport"]),
    tests(of: "Library", using: ["TestSupport"]),
    tests(of: "Indexing", using: ["BaseTestSupport"]),
    tests(of: "Analyses", using: ["BaseTestSupport"]),
    tests(of: "Catalog"),
    tests(of: "Decisions", using: ["BaseTestSupport"]),
    tests(of: "Metadata", using: ["BaseTestSupport"]),
    tests(of: "Model", using: ["BaseTestSupport"]),
    tests(of: "MediaAnalysis", using: ["AnalysisTestSupport"]),
    tests(of: "Inference", using: ["BaseTestSupport"]),
    tests(of: "Media", using: ["MediaTestSupport"]),
    tests(of: "Database", using: ["BaseTestSupport"]),
    tests(of: "Platform", using: ["BaseTestSupport"]),
    tests(of: "Basics"),

    system("CALSA"),
    system("CArchive"),
    system("CBLAS", pkgConfig: "openblas"),
    system("CChafa", pkgConfig: "chafa"),
    system("CCSV"),
    system("CCurl"),
    system("CCurses"),
    system("CExempi", pkgConfig: "exempi-2.0"),
    system("CExif"),
    system("CFFmpeg", pkgConfig: "libavformat"),
    system("CGIO", pkgConfig: "glib-2.0"),
    system("CHashes"),
    system("CHeif", pkgConfig: "libheif"),
    system("CIPTC"),
    system("CJXL"),
    system("CLCMS"),
    system("CPNG"),
    system("CRaw"),
    system("CSQLite"),
    system("CTIFF"),
    system("CTurboJPEG"),
    system("CWebP"),
    .target(name: "CAtlas", path: "Sources/System/CAtlas", exclude: ["atlas.bin"]),
    shim("CLinux"),
    shim("COpenVINO"),
    shim("CSentencePiece", linking: ["sentencepiece"]),
    shim("CTerminfo"),
    shim("CTesseract"),
    shim("CWidth"),
  ],
  cxxLanguageStandard: .gnucxx17
)

// SwiftPM links all test targets into one program. With only some of them, it builds only the modules that those need.
if let wanted = Context.environment["LIKENESS_TEST_TARGETS"]?.split(separator: " ") {
  package.targets.removeAll { $0.isTest && !wanted.contains($0.name[...]) }
}
