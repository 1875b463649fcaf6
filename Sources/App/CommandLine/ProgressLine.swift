import Basics
import Model
import Platform
import Screen
import Synchronization

/// Shows progress on standard error. A terminal gets a bar, and anything else gets a line now and then.
final class ProgressLine: Sendable {
  private let isTerminal = Console.errors.isTerminal
  private let last = Mutex<(time: ContinuousClock.Instant, phase: ScanProgress.Phase?)>((.now, nil))

  func show(_ progress: ScanProgress) {
    last.withLock { last in
      let isNews = progress.phase != last.phase && (isTerminal || progress.phase == .waiting)
      guard isNews || .now - last.time > (isTerminal ? .milliseconds(100) : .seconds(10)) else { return }
      last = (.now, progress.phase)
      let left = progress.timeLeft.map { " \($0) left" } ?? ""
      guard isTerminal else {
        Console.errors.write(progress.label + left + "\n")
        return
      }
      let bar =
        progress.fraction.map {
          " [" + String(repeating: "=", count: Int($0.clamped(to: 0...1) * 24)).padded(to: 24) + "]"
        } ?? ""
      Console.errors.write(
        "\r" + (progress.label + bar + left).truncated(to: (Console.errors.windowSize?.columns ?? 80) - 1) + "\u{1B}[K")
    }
  }

  func clear() {
    if isTerminal && last.withLock({ $0.phase != nil }) { Console.errors.write("\r\u{1B}[K") }
  }
}
