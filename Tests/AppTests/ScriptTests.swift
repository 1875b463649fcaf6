import Basics
import Platform
import TestSupport
import Testing

/// Set-up runs in a checkout of its own, on a system whose programs only take notes.
struct ScriptTests {
  let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try Program.tool("cp -r", Checkout.root / "scripts", sandbox.home)
    try (sandbox.home / ".build/release-built").write([])
  }

  func setUp(_ arguments: [String] = [], with standIns: [String: String]) throws -> Program.Result {
    let programs = sandbox.home / "bin"
    let usual = ["sudo": "exec \"$@\"", "swift": "", "pkg-config": "", "python3": "", "unzip": "", "install": ""]
    for (name, body) in usual.merging(standIns, uniquingKeysWith: { $1 }) {
      try (programs / name).write("#!/bin/sh\n\(body)\n".utf8)
      try FileSystem.setPermissions(programs / name, to: 0o755)
    }
    for name in ["bash", "dirname", "env", "rm"] {
      let real = try Program.tool("sh -c", ["command -v \(name)"]).output.trimmed
      try FileSystem.link(programs / name, to: BytePath(real))
    }
    sandbox.variables["PATH"] = "\(programs)"
    return try Program(["\(sandbox.home)/scripts/setup"] + arguments, environment: sandbox.variables).wait()
  }

  /// The real pkg-config, looking first in the sandbox's folder `modules`.
  func realPkgConfig() throws -> String {
    let real = try Program.tool("sh -c", ["command -v pkg-config"]).output.trimmed
    return "PKG_CONFIG_PATH=~/modules exec \(real) \"$@\""
  }

  @Test func settingUpTheTestsKeepsTheReleaseBuild() throws {
    let built = [sandbox.home / ".build/release/likeness", sandbox.home / ".build/release-built"]
    try built[0].write([])
    let result = try setUp(["--tests"], with: ["apt-get": "echo \"$@\" >>~/installed"])
    #expect(result.status == 0, "\(result.errors)")
    #expect(try (sandbox.home / "installed").text().contains("libimage-exiftool-perl"))
    #expect(built.filter(FileSystem.exists) == built)
  }

  @Test(arguments: [false, true]) func librariesThatAreTooOldAreNamed(comeFromApt: Bool) throws {
    // These are the versions of Ubuntu 22.04.
    for (module, version) in ["libavcodec": "58.134.100", "libheif": "1.12.0"] {
      try (sandbox.home / "modules/\(module).pc").write("Name: \(module)\nDescription: -\nVersion: \(version)\n".utf8)
    }
    let pkgConfig = (comeFromApt ? "[ -e ~/installed ] || exit 1\n" : "") + (try realPkgConfig())
    let result = try setUp(with: ["apt-get": "echo >~/installed", "pkg-config": pkgConfig])
    let named = result.errors.split(separator: "\n").filter { $0.contains("must be") }
    #expect(result.status == 1)
    #expect(
      named == [
        "  libavcodec is 58.134.100, and must be 59.37 or later", "  libheif is 1.12.0, and must be 1.15 or later",
      ])
  }

  @Test(arguments: [
    ("dnf", "  sudo dnf install ffmpeg-free-devel LibRaw-devel\n"),
    ("pacman", "  sudo pacman -S --needed ffmpeg libraw\n"), ("zypper", "  libraw_r (libraw-dev on Debian)\n"),
  ])
  func withoutAptTheMissingPackagesAreListed(manager: String, line: String) throws {
    let pkgConfig = "case $* in *libav*|*libraw_r*) exit 1;; esac"
    let result = try setUp(with: [manager: "echo >~/installed", "pkg-config": pkgConfig])
    #expect(result.status == 1 && result.errors.contains(line), "\(result.errors)")
    #expect(!FileSystem.exists(sandbox.home / "installed"))
  }
}
