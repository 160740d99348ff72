// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export type { BlindSpot } from './base/file-tree.ts';
export { type Affected, findAffected } from './change/affected/affected.ts';
export type { Compilation } from './change/affected/compiled-files.ts';
export type { Place } from './change/check/describe.ts';
export {
  type Finding,
  type FindingList,
  type FindingOptions,
  identifyFindings,
  listFindings,
} from './change/check/list-findings.ts';
export type { Identity, Mark } from './change/compare/identity.ts';
export { type MoveRequest, planMove } from './change/move/plan-move.ts';
export type { Batch } from './change/remove/batches.ts';
export {
  planRemoval,
  type RemovalEdits,
  type RemovalOptions,
  type RemovalPlan,
} from './change/remove/plan-removal.ts';
export { planRename, type RenameOptions } from './change/rename/plan-rename.ts';
export type { ChangedSymbol, Validation } from './change/validate/result.ts';
export {
  type ValidateOptions,
  validateChange,
  validateEdits,
} from './change/validate/validate-change.ts';
export type { EditPlan, FileEdit, PlannedFile, Review } from './edit/draft.ts';
export { isSameSubject, type Kept, type Removed, type Subject } from './edit/remove/subjects.ts';
export type { RenamePlan, Settled, UncertainSite } from './edit/rename/rename-draft.ts';
export type { Cut } from './findings/cycles/index.ts';
export {
  CONFIDENCES,
  type Companion,
  type Confidence,
  type DeadCode,
  type Proof,
  type UnusedDependencyFinding,
  type UnusedExport,
  type UnusedFile,
} from './findings/dead-code/findings.ts';
export { auditRules, type RuleAudit } from './findings/dead-code/rule-audit.ts';
export type { Duplicate } from './findings/duplicates/index.ts';
export type { GodFile } from './findings/god-files/index.ts';
export { FINDING_KINDS, type FindingKind } from './findings/scan/findings.ts';
export { type HealthScore, scoreHealth } from './findings/scan/health.ts';
export {
  SCAN_SECTIONS,
  type ScanOptions,
  type ScanResult,
  type ScanSection,
  scanRepo,
} from './findings/scan/scan-repo.ts';
export type { Certainty } from './graph/graph.ts';
export type { EdgeType } from './graph/symbol-edges.ts';
export type { Build } from './languages/contract/builds.ts';
export type { BrokenImport, MissedDependent, SyntaxFault } from './languages/contract/faults.ts';
export type { ReportedTest } from './languages/contract/testing.ts';
export { type Architecture, inferArchitecture } from './queries/architecture/infer-architecture.ts';
export type { QueryValue } from './queries/cypher/engine/run-query.ts';
export { type QueryOptions, type QueryResult, queryGraph } from './queries/cypher/query-graph.ts';
export { type ExplainOptions, type Explanation, explainSymbol } from './queries/explain-symbol.ts';
export { findHotspots, type HotspotOptions, type Hotspots } from './queries/find-hotspots.ts';
export { findPath, type PathOptions, type PathResult } from './queries/find-path.ts';
export { type Preparation, type PrepareOptions, prepareChange } from './queries/gates/prepare-change.ts';
export { type ModuleOptions, type ModuleSummary, understandModule } from './queries/gates/understand-module.ts';
export { getOutline, type Outline, type OutlineOptions } from './queries/get-outline.ts';
export { type IndexStatus, type IndexStatusOptions, indexStatus } from './queries/index-status.ts';
export { type CommunityList, type CommunityOptions, listCommunities } from './queries/list-communities.ts';
export {
  type CodeMap,
  type MapOptions,
  type MappedCycle,
  type MappedFile,
  type MappedSymbol,
  mapRepo,
  type Pair,
} from './queries/map-repo.ts';
export {
  describeHistory,
  type FileHistory,
  type FileHistoryOptions,
  fileHistory,
} from './queries/overview/file-history.ts';
export {
  type DependencyList,
  type ListedDependency,
  listDependencies,
} from './queries/overview/list-dependencies.ts';
export { listTree, type TreeListing, type TreeOptions } from './queries/overview/list-tree.ts';
export type { RepoFiles } from './queries/overview/repo-files.ts';
export { describeRepo, type RepoProfile, repoProfile } from './queries/overview/repo-profile.ts';
export { type Chunk, type ChunkOptions, readChunk } from './queries/read-chunk.ts';
export {
  openRepository,
  type Repository,
  type RepositoryImport,
  type RepositoryReference,
  type RepositorySymbol,
} from './queries/repository.ts';
export { type RiskOptions, type RiskScore, scoreRisk } from './queries/score-risk.ts';
export {
  type CodeMatch,
  type CodeSearch,
  type CodeSearchOptions,
  findLines,
  searchCode,
} from './queries/search/search-code.ts';
export { type SymbolSearch, type SymbolSearchOptions, searchSymbols } from './queries/search/search-symbols.ts';
export {
  findServiceLinks,
  type ServiceEnd,
  type ServiceLink,
  type ServiceLinkOptions,
  type ServiceLinks,
  type Unmatched,
} from './queries/services/find-service-links.ts';
export type { Protocol } from './queries/services/model.ts';
export { type CallTrace, type CallTraceOptions, traceCalls } from './queries/trace-calls.ts';
export { type Dependent, type TraceOptions, type TraceResult, traceDependents } from './queries/trace-dependents.ts';
export type { Direction } from './queries/trace-steps.ts';
export type { AnalysisOptions, OwnOptions } from './workspace/open.ts';
export { findSubprojects, type Subproject } from './workspace/subprojects.ts';
