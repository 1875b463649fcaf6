import Basics
import Platform
import Synchronization
import Testing

struct ReadAheadTests {
  @Test func elementsComeInOrderAndAnErrorAfterThem() {
    var made = 0
    var used: [Int] = []
    #expect(throws: Problem("broken")) {
      try ReadAhead.run(capacity: 3) {
        made += 1
        guard made <= 500 else { throw Problem("broken") }
        return made
      } consume: {
        used.append($0)
      }
    }
    #expect(used == Array(1...500))
  }

  @Test func anEndlessSourceStaysWithinTheCapacityAndStopsWithItsUser() {
    let made = Atomic(0)
    #expect(throws: Problem("enough")) {
      try ReadAhead.run(capacity: 3) {
        made.add(1, ordering: .relaxed).newValue
      } consume: { number in
        if number == 200 { throw Problem("enough") }
      }
    }
    let total = made.load(ordering: .relaxed)
    #expect((200...203).contains(total))
  }
}
