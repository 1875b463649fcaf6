// swift-tools-version: 6.0
import PackageDescription

// The checkout around this folder, or the clone whose URL is given. The URL's last part must be "likeness".
let likeness: Package.Dependency =
  Context.environment["LIKENESS_URL"].map { .package(url: $0, branch: "main") }
  ?? .package(name: "likeness", path: "../..")

let package = Package(
  name: "PeopleAndHighlights",
  dependencies: [likeness],
  targets: [
    .executableTarget(name: "PeopleAndHighlights", dependencies: [.product(name: "MediaAnalysis", package: "likeness")])
  ]
)
