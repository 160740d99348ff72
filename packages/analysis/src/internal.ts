// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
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
export {
  type BreakCyclePlan,
  type BreakCycleRequest,
  planBreakCycle,
  planBreakCycleIn,
} from './change/cycles/plan-break-cycle.ts';
export type { RemainingCut } from './change/cycles/remaining.ts';
export { fixKindsNamed, type ManualFix, type ToolFix } from './change/fixes/fix.ts';
export {
  type FixOptions,
  type FixPlan,
  type FixStep,
  pathFilter,
  planFixes,
  planTogether,
  type ReadyFix,
  surveyFixes,
} from './change/fixes/plan-fixes.ts';
export { type CopyLocation, type MergeRequest, planMerge, planMergeIn } from './change/merge/plan-merge.ts';
export type { MoveRequest, MoveStep } from './change/move/plan-move.ts';
export { type MovesRequest, planMove } from './change/move/plan-moves.ts';
export { planSplitIn } from './change/move/split/plan-split.ts';
export { firstThatFits, MAX_SUBJECT } from './change/plan/subject.ts';
export type { RemovalEdits } from './change/remove/account.ts';
export type { Batch } from './change/remove/batches.ts';
export { planRemoval, type RemovalPlan } from './change/remove/plan-removal.ts';
export { planRename } from './change/rename/plan-rename.ts';
export { planSignature, planSignatureIn, type SignaturePlan } from './change/signature/plan-signature.ts';
export type { NewParameter, SignatureRequest } from './change/signature/request.ts';
export type { Validation } from './change/validate/result.ts';
export { validateChange, validateEdits } from './change/validate/validate-change.ts';
export type { EditPlan, FileEdit, NamedPlan, PlannedFile, Review } from './edit/draft.ts';
export { isSameSubject, type Kept, type Removed, type RemovedEntry, type Subject } from './edit/remove/subjects.ts';
export type { RenamePlan, Settled, UncertainSite } from './edit/rename/rename-draft.ts';
export { CONFIDENCES, type Confidence, type DeadCode, type UnusedFile } from './findings/dead-code/findings.ts';
export { auditRules } from './findings/dead-code/rule-audit.ts';
export type { Duplicate } from './findings/duplicates/index.ts';
export { FINDING_KINDS, type FindingKind } from './findings/scan/findings.ts';
export { type HealthScore, scoreHealth } from './findings/scan/health.ts';
export { type ScanResult, type ScanSection, scanRepo } from './findings/scan/scan-repo.ts';
export { type Architecture, inferArchitecture } from './queries/architecture/infer-architecture.ts';
export { type QueryResult, queryGraph } from './queries/cypher/query-graph.ts';
export { type Explanation, explainSymbol } from './queries/explain-symbol.ts';
export { findHotspots, type Hotspots } from './queries/find-hotspots.ts';
export { findPath, type PathResult } from './queries/find-path.ts';
export { type Preparation, prepareChange } from './queries/gates/prepare-change.ts';
export { type ModuleSummary, understandModule } from './queries/gates/understand-module.ts';
export { getOutline, type Outline } from './queries/get-outline.ts';
export { type IndexStatus, indexStatus } from './queries/index-status.ts';
export { type CommunityList, listCommunities } from './queries/list-communities.ts';
export { type CodeMap, type MapOptions, type MappedFile, mapRepo } from './queries/map-repo.ts';
export {
  describeHistory,
  type FileHistory,
  type FileHistoryOptions,
  fileHistory,
} from './queries/overview/file-history.ts';
export { type DependencyList, type ListedDependency, listDependencies } from './queries/overview/list-dependencies.ts';
export { listTree, type TreeListing, type TreeOptions } from './queries/overview/list-tree.ts';
export { describeRepo, type RepoProfile, repoProfile } from './queries/overview/repo-profile.ts';
export { type Chunk, type ChunkOptions, readChunk } from './queries/read-chunk.ts';
export {
  openRepository,
  type Repository,
  type RepositoryImport,
  type RepositoryReference,
  type RepositorySymbol,
} from './queries/repository.ts';
export { type RiskScore, scoreRisk } from './queries/score-risk.ts';
export {
  type CodeMatch,
  type CodeSearch,
  type CodeSearchOptions,
  findLines,
  searchCode,
} from './queries/search/search-code.ts';
export { type SymbolSearch, searchSymbols } from './queries/search/search-symbols.ts';
export { findServiceLinks, type ServiceLinks } from './queries/services/find-service-links.ts';
export { type CallTrace, traceCalls } from './queries/trace-calls.ts';
export { type TraceResult, traceDependents } from './queries/trace-dependents.ts';
export type { Direction } from './queries/trace-steps.ts';
export type { AnalysisOptions, OwnOptions } from './workspace/open.ts';
export { openView } from './workspace/open.ts';
export { findSubprojects, type Subproject } from './workspace/subprojects.ts';
