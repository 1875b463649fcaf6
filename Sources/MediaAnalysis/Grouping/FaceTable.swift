/// The stored faces in memory. The faces of one asset are next to each other.
package struct FaceTable: Sendable {
  struct Entry: Sendable {
    var key: Int
    var id: String
    var asset: Int
    var quality: Float
    /// The time in a video during which the face is seen. Both values are 0 in a photo.
    var start: Float
    var end: Float
    var cluster: String?
    /// The face's entity, or nil if no update has given it one yet.
    var entity: String?
    /// Whether the last update found the face only loosely like its cluster.
    var isLoose = false
    /// The photo's date in years, or nil if it is not known for sure.
    var taken: Float?
    /// The youth and the apparent age are read from the vector. See `ChildModel.Look`.
    var youth: Float = 0
    var apparentAge: Float?
  }

  private(set) var entries: [Entry] = []
  /// The vectors of all faces, with the part that all children share removed.
  private var vectors: [Int16] = []
  private let children: ChildModel

  init(capacity: Int, children: ChildModel) {
    self.children = children
    entries.reserveCapacity(capacity)
    vectors.reserveCapacity(capacity * FaceVector.length)
  }

  var count: Int { entries.count }

  mutating func append(_ entry: Entry, fixedPoint bytes: UnsafeRawBufferPointer) {
    entries.append(entry)
    // SQLite's blobs are not aligned, so they are copied as bytes.
    vectors.append(contentsOf: repeatElement(0, count: FaceVector.length))
    vectors.withUnsafeMutableBytes {
      UnsafeMutableRawBufferPointer(rebasing: $0.suffix(bytes.count)).copyMemory(from: bytes)
    }
    removeChildhood(of: entries.count - 1)
  }

  private mutating func removeChildhood(of face: Int) {
    withUnsafeTemporaryAllocation(of: Float.self, capacity: FaceVector.length) { buffer in
      guard let vector = buffer.baseAddress else { return }
      buffer.initialize(repeating: 0)
      addVector(of: face, times: 1, to: vector)
      let look = children.removeChildhood(from: vector)
      guard look.youth > 0 else { return }
      entries[face].youth = look.youth
      entries[face].apparentAge = look.age
      for index in 0..<FaceVector.length {
        vectors[face * FaceVector.length + index] = Int16(clamping: Int((vector[index] * FaceVector.unit).rounded()))
      }
    }
  }

  func addVector(of face: Int, times weight: Float, to sum: UnsafeMutablePointer<Float>) {
    let factor = weight / FaceVector.unit
    vectors.withUnsafeBufferPointer { vectors in
      let start = face * FaceVector.length
      for index in 0..<FaceVector.length { sum[index] += Float(vectors[start &+ index]) * factor }
    }
  }

  /// Returns the cosine between two faces.
  func similarity(_ face: Int, _ other: Int) -> Float {
    vectors.withUnsafeBufferPointer { vectors in
      var sum: Int32 = 0
      for index in 0..<FaceVector.length {
        sum &+=
          Int32(vectors[face &* FaceVector.length &+ index]) &* Int32(vectors[other &* FaceVector.length &+ index])
      }
      return Float(sum) / (FaceVector.unit * FaceVector.unit)
    }
  }

  func isFromBefore(_ birth: Double?, _ face: Int) -> Bool {
    guard let birth, let taken = entries[face].taken else { return false }
    return taken < Float(birth)
  }

  /// Returns whether `test` holds for another face in the same photo, or in view at the same time.
  func hasCompanion(_ face: Int, where test: (Int) -> Bool) -> Bool {
    let asset = entries[face].asset
    let start = entries[face].start
    let end = entries[face].end
    for step in [-1, 1] {
      var other = face + step
      while other >= 0 && other < entries.count && entries[other].asset == asset {
        let isTogether = end == 0 || min(end, entries[other].end) - max(start, entries[other].start) > 1
        if isTogether && test(other) { return true }
        other += step
      }
    }
    return false
  }

  /// Groups the faces by a value, in the order in which the values first appear.
  func partition(by value: (Int) -> String?) -> (names: [String], members: [[Int]]) {
    var numbers: [String: Int] = [:]
    var names: [String] = []
    var members: [[Int]] = []
    for face in entries.indices {
      guard let name = value(face) else { continue }
      if let number = numbers[name] {
        members[number].append(face)
      } else {
        numbers[name] = names.count
        names.append(name)
        members.append([face])
      }
    }
    return (names, members)
  }
}
