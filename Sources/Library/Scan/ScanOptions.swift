import Basics
import Foundation
import Platform

/// How a scan uses this machine.
struct ScanOptions: Sendable {
  let jobs: Int
  let runsInBackground: Bool
  let timeZone: TimeZone
  let now: @Sendable () -> Date
  /// The program and arguments that check a suspect file in a child process. See `Quarantine`.
  let decodeCommand: [BytePath]?
  let decodeTimeLimit: Duration
  let settling: SettlingSchedule
  let environment: Environment
}
