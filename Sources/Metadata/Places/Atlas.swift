import Basics
import CAtlas
import Foundation

/// The towns and outlines that are built into the program. `scripts/make-atlas` makes them from GeoNames and Natural
/// Earth.
///
/// The file starts with the lengths of its seven sections. All numbers are little-endian.
///
/// | Section | Holds |
/// |---|---|
/// | Regions | A line for each: the country's name, a tab, and the region's name. Either may be empty |
/// | Zones | A line for each time zone |
/// | Cells | For each square degree, from the south-west, the number of its first town |
/// | Towns | For each: where its names start, its position in the cell, its region, its zone and its size |
/// | Names | A line for each town, with its own name first and tabs between the names |
/// | Rings | For each closed outline: its region, first step, number of steps, starting point and bounds |
/// | Steps | The way from each point of a ring to the next, east and north |
///
/// It is `Sendable` because its buffers point to constant data that lives as long as the process.
package struct Atlas: @unchecked Sendable {
  package struct Region: Sendable {
    /// It is nil for land that belongs to no country.
    package let country: String?
    /// It is nil for a part of a country whose region is not known.
    package let name: String?
    /// A number that all the regions of one country share.
    package let countryNumber: Int
  }

  package struct Town: Sendable {
    /// These two values must agree with `scripts/make_atlas.py`.
    private static let peoplePerSquareKilometre = 4000.0
    private static let leastPopulation = 2000.0

    package let number: Int
    package let latitude: Double
    package let longitude: Double
    /// Its index in `regions`.
    package let region: Int
    /// Whether it is a part of a city. It then has the city's names.
    package let isDistrict: Bool
    /// Ten times the binary logarithm of its population.
    package let size: UInt8
    fileprivate let zone: Int
    fileprivate let namesOffset: Int

    /// The radius in kilometres of a disc that is large enough for its people.
    var radius: Double {
      (max(exp2(Double(size) / 10), Self.leastPopulation) / Self.peoplePerSquareKilometre / .pi).squareRoot()
    }
  }

  /// A closed outline. A position is in a region if an odd number of that region's rings enclose it.
  package struct Ring: Sendable {
    package let region: Int
    package let longitudes: ClosedRange<Double>
    package let latitudes: ClosedRange<Double>
    fileprivate let start: SIMD2<Int32>
    fileprivate let steps: Range<Int>
  }

  package static let builtIn = Atlas(
    UnsafeRawBufferPointer(start: likeness_atlas_bytes(), count: likeness_atlas_size()))
  /// A text that changes with the data.
  package static let edition = String(cString: likeness_atlas_edition())

  private static let sectionCount = 7
  private static let bytesPerTown = 13
  private static let numbersPerRing = 9
  private static let unitsPerDegree = 2000.0
  private static let districtFlag: UInt32 = 1 << 31

  package let regions: [Region]
  package let rings: [Ring]
  private let zones: [Substring]
  private let cells: UnsafeRawBufferPointer
  private let towns: UnsafeRawBufferPointer
  private let names: UnsafeRawBufferPointer
  private let steps: UnsafeRawBufferPointer

  private init(_ file: UnsafeRawBufferPointer) {
    var start = Self.sectionCount * 4
    let sections = (0..<Self.sectionCount).map { index in
      let length = Int(file.loadUnaligned(fromByteOffset: index * 4, as: UInt32.self))
      defer { start += length }
      return UnsafeRawBufferPointer(rebasing: file[start..<start + length])
    }
    regions = Self.regions(in: sections[0])
    zones = String(decoding: sections[1], as: UTF8.self).split(separator: "\n")
    (cells, towns, names, steps) = (sections[2], sections[3], sections[4], sections[6])
    rings = stride(from: 0, to: sections[5].count, by: Self.numbersPerRing * 4).map { offset in
      func number(_ index: Int) -> Int32 {
        sections[5].loadUnaligned(fromByteOffset: offset + index * 4, as: Int32.self)
      }
      func degrees(_ index: Int) -> Double { Double(number(index)) / Self.unitsPerDegree }
      return Ring(
        region: Int(number(0)), longitudes: degrees(5)...degrees(7), latitudes: degrees(6)...degrees(8),
        start: SIMD2(number(3), number(4)), steps: Int(number(1))..<Int(number(1) + number(2)))
    }
  }

  private static func regions(in section: UnsafeRawBufferPointer) -> [Region] {
    var countryNumbers: [String?: Int] = [:]
    return section.split(separator: UInt8(ascii: "\n")).map { line in
      let names = line.split(separator: UInt8(ascii: "\t"), omittingEmptySubsequences: false).map {
        $0.isEmpty ? nil : String(decoding: $0, as: UTF8.self)
      }
      let number = countryNumbers[names[0]] ?? countryNumbers.count
      countryNumbers[names[0]] = number
      return Region(country: names[0], name: names[1], countryNumber: number)
    }
  }

  /// Visits the towns of every square degree that the ranges touch. The longitudes may run past the date line.
  package func forEachTown(latitudes: ClosedRange<Double>, longitudes: ClosedRange<Double>, _ body: (Town) -> Void) {
    func wholeDegrees(_ value: Double) -> Int { Int(value.rounded(.down)) }
    let rows = [latitudes.lowerBound, latitudes.upperBound].map { wholeDegrees($0 + 90).clamped(to: 0...179) }
    let west = wholeDegrees(longitudes.lowerBound + 180)
    for row in rows[0]...rows[1] {
      for unwrapped in west...min(wholeDegrees(longitudes.upperBound + 180), west + 359) {
        let column = (unwrapped % 360 + 360) % 360
        let bounds = cells.loadUnaligned(fromByteOffset: (row * 360 + column) * 4, as: SIMD2<UInt32>.self)
        for number in Int(bounds.x)..<Int(bounds.y) { body(town(number, row: row, column: column)) }
      }
    }
  }

  private func town(_ number: Int, row: Int, column: Int) -> Town {
    let offset = number * Self.bytesPerTown
    let namesAndFlag = towns.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
    let fields = towns.loadUnaligned(fromByteOffset: offset + 4, as: SIMD4<UInt16>.self)
    return Town(
      number: number, latitude: Double(row - 90) + Double(fields[0]) / Double(UInt16.max),
      longitude: Double(column - 180) + Double(fields[1]) / Double(UInt16.max), region: Int(fields[2]),
      isDistrict: namesAndFlag & Self.districtFlag != 0, size: towns[offset + 12], zone: Int(fields[3]),
      namesOffset: Int(namesAndFlag & ~Self.districtFlag))
  }

  /// Returns a town's name, followed by what it is called in other languages.
  package func names(of town: Town) -> [String] {
    names[town.namesOffset...].prefix { $0 != UInt8(ascii: "\n") }.split(separator: UInt8(ascii: "\t")).map {
      String(decoding: $0, as: UTF8.self)
    }
  }

  func zone(of town: Town) -> String { String(zones[town.zone]) }

  /// Visits a ring's points as longitude and latitude. The first point comes again at the end.
  package func forEachPoint(of ring: Ring, _ body: (SIMD2<Double>) -> Void) {
    var point = ring.start
    body(SIMD2<Double>(point) / Self.unitsPerDegree)
    for index in ring.steps {
      point &+= SIMD2(truncatingIfNeeded: steps.loadUnaligned(fromByteOffset: index * 4, as: SIMD2<Int16>.self))
      body(SIMD2<Double>(point) / Self.unitsPerDegree)
    }
  }
}
