// The flow of an app on Apple's Media Intelligence framework. Only the import differs.
import Foundation
import MediaAnalysis

let files = CommandLine.arguments.dropFirst().map { URL(fileURLWithPath: $0) }
guard files.count >= 3 else {
  print("usage: PeopleAndHighlights VIDEO PHOTO-TO-IDENTIFY PHOTO...")
  exit(2)
}
let photos = files.dropFirst().map { MediaIntelligenceImageAsset(id: .init($0.lastPathComponent), kind: .url($0)) }

let directory = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
try FileManager.default.createDirectory(at: directory, withIntermediateDirectories: true)
let analyzer = try FaceGroupAnalyzer(workingDirectory: directory)

for try await (assetID, faces) in try await analyzer.insertOrUpdateAssets(Array(photos.dropFirst())) {
  print("faces in \(assetID.rawValue): \(faces.count)")
}
if await analyzer.state == .stale { try await analyzer.update() }

var people: [FaceGroupAnalyzer.Entity.ID: String] = [:]
for try await (entityID, assetIDs) in analyzer.allAssetIDsByEntityID {
  people[entityID] = assetIDs.map(\.rawValue).sorted().joined(separator: ", ")
}
for photos in people.values.sorted() { print("one person: \(photos)") }

for try await (assetID, faces) in try await analyzer.identifyFaces(in: [photos[0]]) {
  for face in faces { print("\(assetID.rawValue) looks like: \(face.entityID.flatMap { people[$0] } ?? "nobody")") }
}

let video = MediaIntelligenceVideoAsset(id: .init("video"), kind: .url(files[0]))
let (highlights, keyFrame) = try await VideoAnalyzer.shared.analyze(
  video, for: HighlightAnalysisRequest(), KeyFrameAnalysisRequest())
for range in try highlights.get().highlights { print("highlight: \(range.start.seconds) s to \(range.end.seconds) s") }
print("key frame: \(try keyFrame.get().timestamp.seconds) s")

try await FaceGroupAnalyzer.purge(workingDirectory: directory)
print("files after the purge: \(try FileManager.default.contentsOfDirectory(atPath: directory.path).count)")
try FileManager.default.removeItem(at: directory)
