import Basics
import Foundation
import Platform

extension Sandbox {
  package static let faultLibrary = Result { try preloadedLibrary(named: "faults") }

  /// Compiles a C file of the fixtures. It takes its name in one step, since other test processes may be using it.
  static func preloadedLibrary(named name: String) throws -> BytePath {
    let path = Checkout.binary.parent / "lib\(name).so"
    let fresh = path + ".\(getpid())"
    try Program.tool("cc -shared -fPIC -O1 -o", fresh, Checkout.root / "Tests/Fixtures/\(name).c", "-ldl")
    guard rename("\(fresh)", "\(path)") == 0 else { throw SystemError("replace", path) }
    return path
  }

  /// Runs the program under the faults that Tests/Fixtures/faults.c lists, named without their prefix.
  @discardableResult
  package func likeness(faults: [String: any CustomStringConvertible], _ words: [String]) throws -> Program.Result {
    try start(faults: faults, words).wait()
  }

  package func start(faults: [String: any CustomStringConvertible], _ words: [String]) throws -> Program {
    var environment = variables.merging(faults.map { ("FAULT_" + $0, "\($1)") }) { $1 }
    environment["LD_PRELOAD"] = "\(try Self.faultLibrary.get())"
    environment["SWIFT_BACKTRACE"] = "enable=no"
    return try Program(["\(Checkout.binary)"] + words, environment: environment)
  }

  /// How many times a command writes, renames or removes a file.
  package func changes(madeBy words: [String]) throws -> Int {
    let result = try likeness(faults: ["COUNT": 1], words)
    guard result.status == 0, let count = result.errors.firstMatch(of: /changes=(\d+)/).flatMap({ Int($0.1) }) else {
      throw Problem("\(words) failed: \(result.errors)")
    }
    return count
  }

  /// Returns what puts the data directory back as it is now.
  package func saveData() throws -> () throws -> Void {
    let data = data
    let copy = home / "saved-\(ShortID.random())"
    try Program.tool("cp -a", data, copy)
    return {
      try Program.tool("rm -rf", data)
      try Program.tool("cp -a", copy, data)
    }
  }
}
