export { type Architecture, inferArchitecture } from './architecture/infer-architecture.ts';
export type { Place } from './check/describe.ts';
export type { Identity, Mark } from './check/identity.ts';
export {
  type Finding,
  type FindingList,
  type FindingOptions,
  identifyFindings,
  listFindings,
} from './check/list-findings.ts';
export type { QueryValue } from './cypher/engine/run-query.ts';
export { type QueryOptions, type QueryResult, queryGraph } from './cypher/query-graph.ts';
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
export { type Preparation, type PrepareOptions, prepareChange } from './gates/prepare-change.ts';
export { type ModuleOptions, type ModuleSummary, understandModule } from './gates/understand-module.ts';
export type { Certainty } from './graph/graph.ts';
export type { EdgeType } from './graph/symbol-edges.ts';
export {
  type CodeMap,
  type MapOptions,
  type MappedCycle,
  type MappedFile,
  type MappedSymbol,
  mapRepo,
  type Pair,
} from './map/map-repo.ts';
export {
  type DependencyList,
  type ListedDependency,
  listDependencies,
} from './overview/dependencies/list-dependencies.ts';
export { describeHistory, type FileHistory, type FileHistoryOptions, fileHistory } from './overview/file-history.ts';
export { listTree, type TreeListing, type TreeOptions } from './overview/list-tree.ts';
export type { RepoFiles } from './overview/repo-files.ts';
export { describeRepo, type RepoProfile, repoProfile } from './overview/repo-profile.ts';
export { type Affected, findAffected } from './projects/affected.ts';
export type { Build } from './projects/builds.ts';
export type { Compilation } from './projects/compiled-files.ts';
export type { ReportedTest } from './projects/reported-tests.ts';
export { findSubprojects, type Subproject } from './projects/subprojects.ts';
export { type ExplainOptions, type Explanation, explainSymbol } from './queries/explain-symbol.ts';
export { findHotspots, type HotspotOptions, type Hotspots } from './queries/find-hotspots.ts';
export { findPath, type PathOptions, type PathResult } from './queries/find-path.ts';
export { getOutline, type Outline, type OutlineOptions } from './queries/get-outline.ts';
export { type IndexStatus, type IndexStatusOptions, indexStatus } from './queries/index-status.ts';
export { type CommunityList, type CommunityOptions, listCommunities } from './queries/list-communities.ts';
export { type Chunk, type ChunkOptions, readChunk } from './queries/read-chunk.ts';
export { type CallTrace, type CallTraceOptions, traceCalls } from './queries/trace-calls.ts';
export { type Dependent, type TraceOptions, type TraceResult, traceDependents } from './queries/trace-dependents.ts';
export type { EditPlan, PlannedFile, Review } from './refactor/draft.ts';
export { type MoveRequest, planMove } from './refactor/move/plan-move.ts';
export type { Batch } from './refactor/remove/batches.ts';
export {
  planRemoval,
  type RemovalEdits,
  type RemovalOptions,
  type RemovalPlan,
} from './refactor/remove/plan-removal.ts';
export { isSameSubject, type Kept, type Removed, type Subject } from './refactor/remove/subjects.ts';
export { planRename, type RenameOptions } from './refactor/rename/plan-rename.ts';
export type { RenamePlan, Settled, UncertainSite } from './refactor/rename/rename-draft.ts';
export type { BlindSpot } from './repository/file-tree.ts';
export type { AnalysisOptions } from './repository/open.ts';
export { FINDING_KINDS, type FindingKind } from './scan/findings.ts';
export { SCAN_SECTIONS, type ScanOptions, type ScanResult, type ScanSection, scanRepo } from './scan/scan-repo.ts';
export { type HealthScore, scoreHealth } from './scores/health.ts';
export { type RiskOptions, type RiskScore, scoreRisk } from './scores/risk.ts';
export {
  type CodeMatch,
  type CodeSearch,
  type CodeSearchOptions,
  findLines,
  searchCode,
} from './search/search-code.ts';
export { type SymbolSearch, type SymbolSearchOptions, searchSymbols } from './search/search-symbols.ts';
export {
  findServiceLinks,
  type ServiceEnd,
  type ServiceLink,
  type ServiceLinkOptions,
  type ServiceLinks,
  type Unmatched,
} from './services/find-service-links.ts';
export type { Protocol } from './services/model.ts';
export type { BrokenImport, ChangedSymbol, MissedDependent, SyntaxFault, Validation } from './validate/result.ts';
export { type FileEdit, type ValidateOptions, validateChange, validateEdits } from './validate/validate-change.ts';
