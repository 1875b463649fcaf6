/// One line of `likeness doctor`.
package struct Check: Sendable {
  package enum Verdict: String, Sendable { case ok, note, unavailable, failed }

  package let name: String
  package let verdict: Verdict
  package let detail: String

  package init(_ name: String, _ verdict: Verdict, _ detail: String) {
    self.name = name
    self.verdict = verdict
    self.detail = detail
  }
}
