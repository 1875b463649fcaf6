import Basics

package typealias PersonID = TypedID<Person, String>
package typealias FaceID = TypedID<Face, String>
package typealias AlbumID = TypedID<Album, String>
package typealias TripID = TypedID<Trip, String>
package typealias ItemID = TypedID<Item, Int>
