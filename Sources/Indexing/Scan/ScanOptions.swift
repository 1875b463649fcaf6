import Basics
import Foundation
import Platform

/// How a scan uses this machine.
package struct ScanOptions: Sendable {
  package let jobs: Int
  package let runsInBackground: Bool
  package let timeZone: TimeZone
  package let now: @Sendable () -> Date
  /// The program and arguments that check a suspect file in a child process. See `Quarantine`.
  package let decodeCommand: [BytePath]?
  package let decodeTimeLimit: Duration
  package let settling: SettlingSchedule

  package init(
    jobs: Int, runsInBackground: Bool, timeZone: TimeZone, now: @escaping @Sendable () -> Date,
    decodeCommand: [BytePath]?, decodeTimeLimit: Duration, settling: SettlingSchedule
  ) {
    self.jobs = jobs
    self.runsInBackground = runsInBackground
    self.timeZone = timeZone
    self.now = now
    self.decodeCommand = decodeCommand
    self.decodeTimeLimit = decodeTimeLimit
    self.settling = settling
  }
}
