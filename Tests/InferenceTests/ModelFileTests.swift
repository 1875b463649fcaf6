import BaseTestSupport
import Basics
import Platform
import Testing

@testable import Inference

/// The two formats that models come in. MediaAnalysisTests runs the models themselves.
struct ModelFileTests {
  @Test func aMessageKeepsTheFieldsThatWereNotChanged() throws {
    // Field 1 is the number 150, and field 2 the text “hi”.
    var message = try Protobuf([0x08, 0x96, 0x01, 0x12, 0x02, 0x68, 0x69])
    #expect(message[numbers: 1] == [150] && message[texts: 2] == ["hi"])
    message[texts: 2] = ["a", ""]
    #expect(message.encoded == [0x08, 0x96, 0x01, 0x12, 0x01, 0x61, 0x12, 0x00])
  }

  @Test func aMessageThatIsCutShortIsRefused() {
    #expect(throws: Problem.self) { try Protobuf([0x12, 0x05, 0x68]) }
  }

  @Test func aTensorIsReadWholeOrByRows() throws {
    let sandbox = try Sandbox()
    let header = Array(#"{"__metadata__": {}, "w": {"dtype": "F32", "shape": [3, 2], "data_offsets": [0, 24]}}"#.utf8)
    let values: [Float] = [1, 2, 3, 4, 5, 6]
    let length: [UInt8] = [UInt8(header.count), 0, 0, 0, 0, 0, 0, 0]
    try (sandbox.home / "model").write(length + header + values.withUnsafeBytes(Array.init))
    let file = try Safetensors(sandbox.home / "model")
    let tensor = try file.tensor("w")
    #expect(try file.values(of: tensor) == values && file.values(of: tensor.rows(1..<2)) == [3, 4])
    #expect(throws: Problem.self) { try file.tensor("bias") }
  }

  @Test func anotherFileIsNoSafetensorsFile() {
    let path = Checkout.samples / "things/coffee.jpg"
    #expect(throws: Problem("\(path) is not a safetensors file")) { try Safetensors(path) }
  }
}
