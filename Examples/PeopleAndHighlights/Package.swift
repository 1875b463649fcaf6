// swift-tools-version: 6.0
import PackageDescription

// Put the URL of your clone of Likeness here. Its last part is the package's name below.
let likeness = Context.environment["LIKENESS_URL"] ?? "file:///usr/src/likeness"

let package = Package(
  name: "PeopleAndHighlights",
  dependencies: [.package(url: likeness, from: "1.0.0")],
  targets: [
    .executableTarget(name: "PeopleAndHighlights", dependencies: [.product(name: "MediaAnalysis", package: "likeness")])
  ]
)
