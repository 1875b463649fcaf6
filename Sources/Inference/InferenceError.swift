import Glibc

/// A failure of the runtime. It does not mean that anything is wrong with the picture being analyzed.
struct InferenceError: Error, CustomStringConvertible {
  let description: String
}

/// Throws the C shim's error message, if there is one, and frees it.
func check(_ message: UnsafeMutablePointer<CChar>?) throws {
  guard let message else { return }
  defer { free(message) }
  throw InferenceError(description: String(cString: message).split(whereSeparator: \.isNewline).joined(separator: " "))
}
