import Basics
import Catalog
import Indexing
import Model
import Platform

/// Combines the catalog's candidates for tidying with what is on the disk now.
struct TidySurvey: Sendable {
  private static let largestShown = 200
  /// The threads for comparing files. That may take minutes, and no other work should wait for it.
  private static let workers = WorkerPool(name: "tidy", threads: 2)

  let stores: Stores
  private let memory = ComparisonMemory()

  init(stores: Stores) { self.stores = stores }

  /// Plans an order from fresh comparisons, without using any that were remembered.
  func plan(_ order: TrashOrder) async throws -> TrashPlan { try await plan(order, memory: ComparisonMemory()) }

  func list(_ kind: TidyKind) async throws -> TidyList {
    var list = TidyList()
    switch kind {
    case .identical, .discarded:
      let plan = try await plan(kind == .identical ? .extras(only: nil) : .discarded(only: nil), memory: memory)
      list.entries = plan.removals.map(\.entry)
      list.refused = plan.refused
    case .lesser:
      list.entries = try await planning(for: { try $0.lesser() }, memory: memory) {
        try $0.lesser(among: $1).map(\.entry)
      }
    case .largest:
      list.entries = try await planning(for: { try $0.largest(Self.largestShown) }, memory: memory) {
        $0.entries(forLargest: $1, count: Self.largestShown)
      }
    }
    list.entries.sort { ($1.bytes, $0.file.item.path) < ($0.bytes, $1.file.item.path) }
    return list
  }

  private func plan(_ order: TrashOrder, memory: ComparisonMemory) async throws -> TrashPlan {
    switch order {
    case .extras(let wanted):
      try await planning(for: { try $0.withSeveralCopies() }, memory: memory) { try $0.extras(among: $1, only: wanted) }
    case .discarded(let wanted):
      try await planning(for: { try $0.discarded() }, memory: memory) { try $0.discarded(among: $1, only: wanted) }
    case .lesser(let path, let keeper):
      try await planning(for: { try $0.lesser() }, memory: memory) { try $0.lesser(path, keeping: keeper, among: $1) }
    }
  }

  private func planning<Value: Sendable>(
    for candidates: @escaping @Sendable (TidyIndex) throws -> [CatalogFile], memory: ComparisonMemory,
    _ body: @escaping @Sendable (TrashPlanner, [CatalogFile]) throws -> Value
  ) async throws -> Value {
    let folders = try await stores.decisions.read { try $0.folders() }
    let files = try await stores.catalog.read { try candidates($0.tidying) }
    return try await Self.workers.runCancellable {
      try body(TrashPlanner(disk: DiskSurvey(libraryFolders: folders, memory: memory, cancellation: $0)), files)
    }
  }
}
