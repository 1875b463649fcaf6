import Basics
import Platform
import TestSupport
import Testing

struct RuntimeTests {
  @Test(arguments: ["2025.0.0", "2026.4.1", "2026.50.0", "2027.0.0"])
  func anUncheckedReleaseOfOpenVINOIsRefusedByName(release: String) throws {
    let sandbox = try Sandbox(samples: ["portraits/hopper.jpg"])
    let source = sandbox.home / "other/version.c"
    try source.write(
      "int ov_get_openvino_version(const char **build) { *build = \"\(release)-1-abc\"; return 0; }".utf8)
    try Program.tool("cc -shared -fPIC -o", source.parent / "libopenvino_c.so", source)
    sandbox.variables["LIKENESS_OPENVINO"] = "\(source.parent)"
    let scan = try sandbox.likeness("scan", sandbox.photos, "--yes")
    let refusal = "it is release \(release), and Likeness works with 2026.5 only"
    #expect(scan.status == 3 && scan.errors.contains(refusal) && scan.errors.contains("scripts/setup"))
    #expect(try sandbox.likeness("doctor").output.contains(refusal))
  }
}
