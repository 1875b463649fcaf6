/// What the vectors of all children have in common. That shared part makes unrelated babies look alike to the embedder.
///
/// The grouping removes it from each child's vector, and reads from it how young the face looks.
package struct ChildModel: Sendable {
  /// A line that estimates a child's age in years from their infancy, which is their similarity to the mean infant.
  struct AgeLine: Sendable {
    /// A face with a lower infancy than this may be of any age.
    let leastInfancy: Float
    let intercept: Float
    let slope: Float
    /// The standard deviation of the true age around the line.
    let error: Float
  }

  package struct Look {
    /// How young the face looks, from 0 for an adult to 1 for a child.
    package let youth: Float
    /// The estimated age in years, or nil if the face does not look like a small child's.
    package let age: Float?
  }

  /// Youth rises from 0 to 1 over this range of similarity to the mean child. Nine adults in ten lie below it.
  private static let growingUp = 0.2...0.35

  /// The mean vector of children up to the age of three.
  package let infant: [Float]
  let ageLine: AgeLine
  /// The part of the mean schoolchild's vector that is orthogonal to the mean infant's.
  private let schoolAge: [Float]
  private let child: [Float]

  init(infant: [Float], schoolchild: [Float], ageLine: AgeLine) {
    let overlap = dot(infant, schoolchild)
    self.infant = infant
    self.ageLine = ageLine
    schoolAge = FaceVector(normalizing: zip(schoolchild, infant).map { $0 - $1 * overlap }).values
    child = FaceVector(normalizing: zip(schoolchild, infant).map(+)).values
  }

  /// Removes the shared part from a vector, and normalizes it again. An adult's vector stays as it is.
  func removeChildhood(from vector: UnsafeMutablePointer<Float>) -> Look {
    let youth = Float(ramp(Double(dot(vector, child)), Self.growingUp.lowerBound, Self.growingUp.upperBound))
    guard youth > 0 else { return Look(youth: 0, age: nil) }
    let infancy = dot(vector, infant)
    let schooling = dot(vector, schoolAge)
    for index in 0..<FaceVector.length {
      vector[index] -= youth * (infancy * infant[index] + schooling * schoolAge[index])
    }
    let length = max(dot(vector, vector).squareRoot(), 1e-6)
    for index in 0..<FaceVector.length { vector[index] /= length }
    let age = max(0, ageLine.intercept + ageLine.slope * infancy)
    return Look(youth: youth, age: infancy >= ageLine.leastInfancy ? age : nil)
  }
}
