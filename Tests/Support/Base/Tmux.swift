import Basics
import Foundation
import Platform

/// A shell in a real terminal, on a tmux server of its own.
package final class Tmux {
  private let sandbox: Sandbox
  private let restSign: RestSign

  package init(_ sandbox: Sandbox, columns: Int = 100, rows: Int = 32) throws {
    self.sandbox = sandbox
    restSign = RestSign(in: sandbox)
    try (sandbox.home / "tmux.conf").write(
      "set -g status off\nset -s escape-time 0\nset -g default-terminal tmux-256color\n".utf8)
    try run(
      "-f", "\(sandbox.home)/tmux.conf", "new-session", "-d", "-x", "\(columns)", "-y", "\(rows)", "-c",
      "\(sandbox.home)", "bash --norc")
  }

  deinit { _ = try? run("kill-server") }

  @discardableResult
  package func run(_ words: String...) throws -> String {
    let result = try Program(["tmux", "-u", "-S", "\(sandbox.home)/tmux"] + words, environment: sandbox.variables)
      .wait()
    guard result.status == 0 else { throw Problem("tmux \(words): \(result.errors)") }
    return result.output
  }

  package func command(_ line: String) throws {
    try type(line)
    try press("Enter")
  }

  /// The browser's process ID goes to the file `pid`, and its exit code to the screen.
  package func startBrowser(_ arguments: String = "photos", environment: String = "") throws {
    let variables = try restSign.variables.map { "\($0)=\($1) " }.joined() + environment
    try command("clear; \(variables) sh -c 'echo $$ >pid; exec \(Checkout.binary) \(arguments)'; echo status=$?")
  }

  package var browserID: pid_t {
    get throws { pid_t(String(decoding: try (sandbox.home / "pid").contents(), as: UTF8.self).trimmed) ?? .max }
  }

  package func type(_ text: String) throws { try run("send-keys", "-l", text) }

  package func press(_ keys: String...) throws {
    for key in keys { try run("send-keys", key) }
  }

  package func screen(withColours: Bool = false) throws -> String {
    try run("capture-pane", withColours ? "-pe" : "-p")
  }

  /// Waits until the browser of `startBrowser` is at rest. Keys that the screen does not show yet may still be in tmux.
  package func waitForRest() async throws {
    try await eventually("the browser to come to rest in\n\((try? screen()) ?? "")") {
      try restSign.isAtRest(browserID)
    }
  }

  /// The browser's screen with its colours, fit to be compared later. An earlier capture may hold a scan's progress, or
  /// half of a picture.
  package func screenAtRest() async throws -> String {
    try await waitForRest()
    // Once tmux has read this new title, it has read everything that the browser wrote before it.
    let title = ShortID.random()
    let terminal = try run("display", "-p", "#{pane_tty}").trimmed
    try Program.tool("sh -c", [#"printf '\033]2;%s\007' "$0" >"$1""#, title, terminal])
    try await eventually("tmux to read on") { try run("display", "-p", "#{pane_title}").trimmed == title }
    return try screen(withColours: true)
  }

  /// Waits for every cell and colour of an earlier screen.
  package func see(again earlier: String) async throws {
    try await eventually("\n\(earlier)\nagain, in place of\n\((try? screen(withColours: true)) ?? "")") {
      try screen(withColours: true) == earlier
    }
  }

  package func see(_ text: String, withColours: Bool = false) async throws {
    try await eventually("“\(text)” in\n\((try? screen()) ?? "")") {
      try screen(withColours: withColours).contains(text)
    }
  }

  package func seeNo(_ text: String) async throws {
    try await eventually("no “\(text)” in\n\((try? screen()) ?? "")") { try !screen().contains(text) }
  }

  /// Whether the shell has its screen, cursor and mouse back, and its line discipline.
  package func isRestored() async throws -> Bool {
    try command("clear; stty -a | grep -c -- '-icanon\\|-echo ' | sed s/^/raw=/")
    try await eventually("stty") { try screen().contains(/raw=\d/) }
    return try screen().contains("raw=0")
      && run("display", "-p", "#{alternate_on}#{cursor_flag}#{mouse_any_flag}") == "010\n"
  }
}
