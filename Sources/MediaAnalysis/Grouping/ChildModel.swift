/// What an embedder's vectors of all children have in common, which makes strangers' babies look alike to it.
///
/// The grouping takes that part out of each child's vector, and reads from it how young the face looks.
package struct ChildModel: Sendable {
  /// Gives a child's age in years from their infancy, which is their likeness to the mean infant.
  struct AgeLine: Sendable {
    /// A face of less infancy may be of any age.
    let leastInfancy: Float
    let intercept: Float
    let slope: Float
    /// The standard deviation of the true age around the line.
    let error: Float
  }

  struct Look {
    /// From 0 for an adult to 1 for a child.
    let youth: Float
    /// Nil for a face that does not look like a small child's.
    let age: Float?
  }

  /// The likeness to the mean child over which youth rises from 0 to 1. Nine adults in ten lie below it.
  private static let growingUp = 0.2...0.35

  /// The mean vector of children up to three.
  package let infant: [Float]
  let ageLine: AgeLine
  /// What the mean schoolchild has beyond the mean infant, at a right angle to it.
  private let schoolAge: [Float]
  private let child: [Float]

  init(infant: [Float], schoolchild: [Float], ageLine: AgeLine) {
    let overlap = dot(infant, schoolchild)
    self.infant = infant
    self.ageLine = ageLine
    schoolAge = FaceVector(normalizing: zip(schoolchild, infant).map { $0 - $1 * overlap }).values
    child = FaceVector(normalizing: zip(schoolchild, infant).map(+)).values
  }

  /// Leaves a vector of length 1. An adult's stays as it is.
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
