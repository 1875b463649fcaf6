import Basics
import Glibc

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
  /// Of any error, for a sentence that names the file already.
  package static func cause(of error: any Error) -> String { (error as? SystemError)?.cause ?? "\(error)" }

  package var isMissing: Bool { code == ENOENT || code == ENOTDIR }

  /// The file is not there, or the disk or server that holds it went away.
  package var isUnreachable: Bool { isMissing || [ENODEV, ENOTCONN, ESTALE, EHOSTDOWN, ETIMEDOUT].contains(code) }
}

/// Makes a call that fails with -1 and `errno`, again where a signal interrupted it.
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

/// The same, for a call that takes the path.
@discardableResult
func pathCall(_ operation: String, _ path: BytePath, _ call: (UnsafePointer<CChar>) -> Int32) throws -> Int32 {
  try path.withCString { name in try systemCall(operation, path) { call(name) } }
}
