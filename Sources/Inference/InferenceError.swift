import Glibc

/// The runtime failed. It says nothing about the picture in hand.
struct InferenceError: Error, CustomStringConvertible {
  let description: String
}

/// Turns the shim's message into an error, and frees it.
func check(_ message: UnsafeMutablePointer<CChar>?) throws {
  guard let message else { return }
  defer { free(message) }
  throw InferenceError(description: String(cString: message).split(whereSeparator: \.isNewline).joined(separator: " "))
}
