package typealias PersonID = String
package typealias FaceID = String
package typealias ItemID = Int
