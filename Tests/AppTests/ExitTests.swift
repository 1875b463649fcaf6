import Basics
import Platform
import TestSupport
import Testing

struct ExitTests {
  @Test func theProgramEndsWithoutRunningTheExitHandlersOfLibraries() throws {
    let sandbox = try Sandbox()
    let faults = ["IN_CLEANUP": 1]
    let scan = try sandbox.likeness(faults: faults, ["scan", "\(Checkout.samples / "portraits")", "--yes"])
    #expect(scan.status == 0 && scan.output.contains("analyzed now"))
    let mistake = try sandbox.likeness(faults: faults, ["scan", "--no-such-option"])
    #expect(mistake.status == 2 && mistake.errors.contains("--no-such-option"))
  }
}
