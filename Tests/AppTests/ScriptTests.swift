import Basics
import Platform
import TestSupport
import Testing

struct ScriptTests {
  /// The scripts run in a checkout of their own, on a system that lacks exiftool and whose apt only takes notes.
  @Test func settingUpTheTestsKeepsTheReleaseBuild() throws {
    let sandbox = try Sandbox()
    let programs = sandbox.home / "bin"
    try Program.tool("cp -r", Checkout.root / "scripts", sandbox.home)
    let standIns = [
      "apt-get": "echo \"$@\" >>~/installed", "sudo": "exec \"$@\"", "swift": "", "pkg-config": "", "python3": "",
    ]
    for (name, body) in standIns {
      try (programs / name).write("#!/bin/sh\n\(body)\n".utf8)
      try FileSystem.setPermissions(programs / name, to: 0o755)
    }
    for name in ["bash", "dirname", "env", "rm"] {
      let real = try Program.tool("sh -c", ["command -v \(name)"]).output.trimmed
      try FileSystem.link(programs / name, to: BytePath(real))
    }
    let built = [sandbox.home / ".build/release/likeness", sandbox.home / ".build/release-built"]
    for file in built { try file.write([]) }

    sandbox.variables["PATH"] = "\(programs)"
    let result = try Program(["\(sandbox.home)/scripts/setup", "--tests"], environment: sandbox.variables).wait()
    #expect(result.status == 0, "\(result.errors)")
    #expect(try (sandbox.home / "installed").text().contains("libimage-exiftool-perl"))
    #expect(built.filter(FileSystem.exists) == built)
  }
}
