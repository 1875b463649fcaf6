import Basics
import Glibc

/// A failed system call, with what it was meant to do and to which file.
package struct SystemError: Error, CustomStringConvertible {
  package let operation: String
  package let path: BytePath
  package let code: Int32

  package init(_ operation: String, _ path: BytePath, code: Int32 = errno) {
    self.operation = operation
    self.path = path
    self.code = code
  }

  package var cause: String { String(cString: strerror(code)) }
  package var description: String { "cannot \(operation) \(path): \(cause)" }
  /// Returns the cause of any error, for use in a sentence that already names the file.
  package static func cause(of error: any Error) -> String { (error as? SystemError)?.cause ?? "\(error)" }

  package var isMissing: Bool { code == ENOENT || code == ENOTDIR }

  /// Whether the file is missing, or the disk or server that holds it has gone away.
  package var isUnreachable: Bool { isMissing || [ENODEV, ENOTCONN, ESTALE, EHOSTDOWN, ETIMEDOUT].contains(code) }
}

/// Makes a system call that fails with -1 and `errno`, and repeats it if a signal interrupted it.
@discardableResult
func systemCall<Result: FixedWidthInteger>(_ operation: String, _ path: BytePath, _ call: () -> Result) throws -> Result
{
  while true {
    let result = call()
    if result != -1 { return result }
    let code = errno
    if code != EINTR { throw SystemError(operation, path, code: code) }
  }
}

/// Makes a system call like `systemCall`, and passes it the path as a C string.
@discardableResult
func pathCall(_ operation: String, _ path: BytePath, _ call: (UnsafePointer<CChar>) -> Int32) throws -> Int32 {
  try path.withCString { name in try systemCall(operation, path) { call(name) } }
}
