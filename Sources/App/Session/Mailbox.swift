import Platform
import Synchronization

/// Carries messages from any thread to the interface thread, and wakes it.
final class Mailbox<Message: Sendable>: Sendable {
  private let messages = Mutex<[Message]>([])
  private let wakeup: Wakeup

  init(waking wakeup: Wakeup) { self.wakeup = wakeup }

  func post(_ message: Message) {
    messages.withLock { $0.append(message) }
    wakeup.wake()
  }

  func takeAll() -> [Message] { messages.withLock { exchange(&$0, with: []) } }
}
