import Basics
import Foundation
import Platform

/// A photo to analyze.
public struct MediaIntelligenceImageAsset: Identifiable, Hashable, Sendable {
  /// An ID that the caller chooses. The analyzer only stores and compares it.
  public struct ID: RawRepresentable, Hashable, Codable, Sendable {
    /// The text of the ID.
    public let rawValue: String
    /// Wraps `rawValue`.
    public init(rawValue: String) { self.rawValue = rawValue }
    /// Wraps `rawValue`.
    public init(_ rawValue: String) { self.rawValue = rawValue }
  }

  /// Where the picture is.
  public enum Kind: Hashable, Sendable {
    /// A local file.
    case url(URL)
  }

  /// Names the asset in results and in later calls.
  public let id: ID
  /// Where the picture is.
  public let kind: Kind

  /// Describes a photo, without opening it.
  public init(id: ID, kind: Kind) {
    self.id = id
    self.kind = kind
  }
}

/// A video to analyze.
public struct MediaIntelligenceVideoAsset: Identifiable, Hashable, Sendable {
  /// An ID that the caller chooses. The analyzer only stores and compares it.
  public struct ID: RawRepresentable, Hashable, Codable, Sendable {
    /// The text of the ID.
    public let rawValue: String
    /// Wraps `rawValue`.
    public init(rawValue: String) { self.rawValue = rawValue }
    /// Wraps `rawValue`.
    public init(_ rawValue: String) { self.rawValue = rawValue }
  }

  /// Where the video is.
  public enum Kind: Hashable, Sendable {
    /// A local file.
    case url(URL)
  }

  /// Names the asset's stored results.
  public let id: ID
  /// Where the video is.
  public let kind: Kind

  /// Describes a video, without opening it.
  public init(id: ID, kind: Kind) {
    self.id = id
    self.kind = kind
  }
}

/// A file given by the bytes of its path, which unlike a `URL` can name every file on Linux.
public struct MediaFile: Hashable, Sendable {
  /// Names the asset in results and in later calls.
  public let id: String
  /// The bytes of the path.
  public let path: [UInt8]
  /// A stored asset is analyzed again only when this changes. If it is nil, the file's path, size and modification time
  /// are used.
  public let version: String?

  /// Describes a file, without opening it.
  public init(id: String, path: [UInt8], version: String? = nil) {
    self.id = id
    self.path = path
    self.version = version
  }

  init(id: String, url: URL) {
    // A URL that is not a file URL is kept as text, and later fails as a file that does not exist.
    let path = url.isFileURL ? BytePath(url) : BytePath(url.absoluteString)
    self.init(id: id, path: path.bytes)
  }

  init(_ asset: MediaIntelligenceImageAsset) {
    switch asset.kind {
    case .url(let url): self.init(id: asset.id.rawValue, url: url)
    }
  }

  init(_ asset: MediaIntelligenceVideoAsset) {
    switch asset.kind {
    case .url(let url): self.init(id: asset.id.rawValue, url: url)
    }
  }

  var location: BytePath { BytePath(bytes: path) }

  func fingerprint() throws -> String {
    if let version { return version }
    let status = try FileStatus(location)
    return ShortID.derived(from: "\(path) \(status.size) \(status.modified)", length: 13)
  }
}

extension BytePath {
  init(_ url: URL) { self = url.withUnsafeFileSystemRepresentation { $0.map(BytePath.init(cString:)) ?? BytePath("") } }
  var url: URL { withCString { URL(fileURLWithFileSystemRepresentation: $0, isDirectory: true, relativeTo: nil) } }
}
