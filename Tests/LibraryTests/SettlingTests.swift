import Basics
import Media
import Model
import Platform
import TestSupport
import Testing

@testable import Analyses
@testable import Indexing
@testable import Library
@testable import Metadata

struct SettlingTests {
  /// Writes down what the scan asks of it.
  struct Witness: PhotoAnalysis, Settler {
    let id = AnalysisID("witness")
    let version = "1"
    let contents = "nothing"
    let phase = ScanProgress.Phase("Witnessing")
    let files: [KeptFile] = []
    let calls = Recorder<String>()

    func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) -> Findings {
      calls.add("analyze")
      return Findings {
        calls.add("store")
        return nil
      }
    }

    var analysis: AnalysisID { id }
    func makeRoomToSettle() { calls.add("make room") }
    func settle(report: ProgressReport) { calls.add("settle") }
    func storedAssets() -> [AssetID] { [] }
    func discard(_ assets: [AssetID]) {}
  }

  @Test func aPauseFinishesThePhotosInWorkAndThenTheScanGoesOn() async throws {
    let sandbox = try Sandbox()
    for height in 100..<130 { try (sandbox.photos / "\(height).jpg").write(Bitmap(width: 32, height: height).jpeg()) }
    var options = sandbox.libraryOptions
    options.jobs = 2
    options.settling.intervalWorthAPause = 0
    let witness = Witness()
    let library = PhotoLibrary(options: options, settlers: [witness]) { _ in [witness] }
    try await library.addFolders([sandbox.photos])
    try await library.agree()
    #expect(try await library.scan() == 30)

    let calls = witness.calls.all
    let pause = try #require(calls.firstIndex(of: "make room"))
    let begun = calls[..<pause].count { $0 == "analyze" }
    #expect((1..<30).contains(begun) && calls[..<pause].count { $0 == "store" } == begun)
    #expect(calls[pause + 1] == "settle" && calls.suffix(2) == ["make room", "settle"])
  }
}
