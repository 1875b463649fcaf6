import Foundation
import Media
import Platform

/// Why a call failed. Each case carries a sentence that names the file and the cause.
///
/// Errors of the same case are equal whatever their reasons, so `error == .workingDirectory` works as it does with
/// Apple's plain cases.
public enum MediaIntelligenceError: LocalizedError, Hashable, CustomStringConvertible, Sendable {
  /// The working directory is missing, cannot be written, or holds a store that cannot be used.
  case workingDirectory(reason: String)
  /// A photo or video cannot be read.
  case mediaProcessing(reason: String)
  /// Faces cannot be found, stored or grouped, for instance because a model is missing.
  case faceGroupProcessing(reason: String)
  /// Stored results cannot be read.
  case resultFetching(reason: String)

  /// The case with a general reason, to compare an error with.
  public static var workingDirectory: Self { .workingDirectory(reason: "the working directory cannot be used") }
  /// The case with a general reason, to compare an error with.
  public static var mediaProcessing: Self { .mediaProcessing(reason: "the media cannot be read") }
  /// The case with a general reason, to compare an error with.
  public static var faceGroupProcessing: Self { .faceGroupProcessing(reason: "the faces cannot be processed") }
  /// The case with a general reason, to compare an error with.
  public static var resultFetching: Self { .resultFetching(reason: "the results cannot be read") }

  /// The reason.
  public var description: String { parts.reason }
  /// The reason.
  public var errorDescription: String? { parts.reason }

  /// Compares the cases, and not the reasons.
  public static func == (left: Self, right: Self) -> Bool { left.parts.number == right.parts.number }
  /// Hashes the case, and not the reason.
  public func hash(into hasher: inout Hasher) { hasher.combine(parts.number) }

  private var parts: (number: Int, reason: String) {
    switch self {
    case .workingDirectory(let reason): (0, reason)
    case .mediaProcessing(let reason): (1, reason)
    case .faceGroupProcessing(let reason): (2, reason)
    case .resultFetching(let reason): (3, reason)
    }
  }

  /// Runs `body`, and wraps any error of an inner module in this type, so that clients see no others.
  static func reporting<Value>(as kind: (String) -> Self, _ body: () async throws -> Value) async throws -> Value {
    do {
      return try await body()
    } catch let error where !(error is Self || error is CancellationError) {
      throw kind("\(error)")
    }
  }
}

/// Why one file could not be analyzed.
public struct AssetFailure: LocalizedError, CustomStringConvertible, Sendable {
  /// The ID that the file was given.
  public let assetID: String
  /// The path of the file.
  public let path: [UInt8]
  /// What is wrong with the file, without its name.
  public let cause: String
  /// Whether the file, or the disk that holds it, is not there. Such a file may be worth another try.
  public let isUnreachable: Bool

  /// Names the asset, its file and the cause.
  public var description: String {
    "cannot analyze asset \(assetID) (\(String(decoding: path, as: UTF8.self))): \(cause)"
  }
  /// Names the asset, its file and the cause.
  public var errorDescription: String? { description }

  /// Runs `body`, and returns an error that concerns only this file as a failure. Errors that would affect every file
  /// are thrown.
  static func catching<Value>(_ file: MediaFile, _ body: () async throws -> Value) async throws -> Result<Value, Self> {
    do {
      return .success(try await body())
    } catch let error as MediaError {
      return .failure(Self(assetID: file.id, path: file.path, cause: error.cause, isUnreachable: false))
    } catch let error as SystemError where error.path == file.location {
      return .failure(Self(assetID: file.id, path: file.path, cause: error.cause, isUnreachable: error.isUnreachable))
    }
  }
}
