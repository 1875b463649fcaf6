import Basics
import CTesseract
import Glibc
import Platform
import Synchronization

/// Reads lines of print with Tesseract. Any number of threads may use it at once.
///
/// The library is loaded with `dlopen`, so that everything else works without it.
package final class Tesseract: Sendable {
  package struct Word: Sendable {
    package let text: String
    /// How sure Tesseract is, from 0 to 100.
    package let confidence: Double
    /// The columns of the picture that the word covers.
    package let columns: Range<Int>
  }

  package struct Installation: Sendable {
    package let version: String
    /// The names of the installed languages, such as “eng”.
    package let languages: [String]
  }

  /// It is safe to send between threads because it is lent to one caller at a time.
  private final class Recognizer: @unchecked Sendable {
    let handle: OpaquePointer

    init(languages: [String]) throws {
      guard let handle = likeness_ocr_create(languages.joined(separator: "+")) else {
        throw InferenceError(description: "Tesseract cannot load its data for \(languages.joined(separator: ", "))")
      }
      self.handle = handle
    }

    deinit { likeness_ocr_free(handle) }
  }

  private static let libraryNames = ["libtesseract.so.5", "libtesseract.so"]
  /// Models that are installed beside the languages, and read no words. Those for vertical print are left out too.
  private static let helperModels: Set<String> = ["osd", "equ", "snum"]
  private static let loadedVersion = Mutex<String?>(nil)

  package let languages: [String]
  private let idle = Mutex<[Recognizer]>([])

  /// Loads the library, and returns nil if it is not there. Blocks.
  package static func installation(environment: Environment) -> Installation? {
    let version = loadedVersion.withLock { version in
      for name in environment["LIKENESS_TESSERACT"].map({ [$0] }) ?? libraryNames where version == nil {
        version = likeness_ocr_load(name).map { String(cString: $0) }
      }
      return version
    }
    guard let version else { return nil }
    var names: [String] = []
    withUnsafeMutablePointer(to: &names) { names in
      likeness_ocr_list_languages(
        { name, names in
          if let name { names?.assumingMemoryBound(to: [String].self).pointee.append(String(cString: name)) }
        }, names)
    }
    return Installation(
      version: version, languages: names.filter { !helperModels.contains($0) && !$0.hasSuffix("_vert") })
  }

  /// Loads the data of some languages. The `installation` is proof that the library is loaded. Blocks.
  package init(languages: [String], of installation: Installation) throws {
    self.languages = languages
    let first = try Recognizer(languages: languages)
    idle.withLock { $0.append(first) }
  }

  /// Reads one line of dark print from a picture with a byte for each pixel. Blocks.
  package func words(inLine pixels: [UInt8], size: PixelSize) throws -> [Word] {
    let recognizer = try idle.withLock { $0.popLast() } ?? Recognizer(languages: languages)
    defer { idle.withLock { $0.append(recognizer) } }
    guard let table = likeness_ocr_read_line(recognizer.handle, pixels, Int32(size.width), Int32(size.height)) else {
      return []
    }
    defer { free(table) }
    return String(cString: table).split(separator: "\n").compactMap { row in
      // The last of the twelve fields are a box's left, top, width and height, the confidence and the text. Only the
      // rows of words have a text.
      let fields = row.split(separator: "\t")
      guard fields.count == 12, let left = Int(fields[6]), let width = Int(fields[8]), width >= 0,
        let confidence = Double(fields[10])
      else { return nil }
      return Word(text: String(fields[11]), confidence: confidence, columns: left..<left + width)
    }
  }
}
