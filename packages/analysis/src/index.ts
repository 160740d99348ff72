// The public API. Each function takes a folder or an open `Repository`, and checks its arguments.
import { checkArguments, checkedAsync, is, type Rule } from '@reforge/host/arguments';
import * as analysis from './internal.ts';
import { OPTIONS } from './options.ts';
import { OpenRepository } from './queries/repository.ts';

export type {
  AnalysisOptions,
  Architecture,
  CallTrace,
  Chunk,
  CodeMap,
  CodeSearch,
  CommunityList,
  DependencyList,
  EditPlan,
  Explanation,
  FileHistory,
  FindingList,
  HealthScore,
  Hotspots,
  IndexStatus,
  ModuleSummary,
  NamedPlan,
  Outline,
  PathResult,
  Preparation,
  QueryResult,
  RemovalPlan,
  RenamePlan,
  RepoProfile,
  Repository,
  RepositoryImport,
  RepositoryReference,
  RepositorySymbol,
  RiskScore,
  ScanResult,
  ServiceLinks,
  Subproject,
  SymbolSearch,
  TraceResult,
  TreeListing,
  Validation,
} from './internal.ts';

/** Indexes a folder, and keeps the index until the handle is closed. */
export const openRepository = checkedAsync(analysis.openRepository, { folder: is.path, options: is.options(OPTIONS) });

/** Every finding, ranked. */
export const scanRepo = question(analysis.scanRepo);
/** The same as one flat list, with fingerprints. */
export const listFindings = question(analysis.listFindings);
/** One figure for how much of the repository is dead, copied, oversized or tangled. */
export const scoreHealth = question(analysis.scoreHealth);
/** What kind of system it is, with the evidence. */
export const inferArchitecture = question(analysis.inferArchitecture);
/** Each manifest's folder, language and test command. */
export const findSubprojects = question(analysis.findSubprojects);
/** What is indexed, and what was not read. */
export const indexStatus = question(analysis.indexStatus);
/** The files and symbols, with the edges between them. */
export const mapRepo = question(analysis.mapRepo);
/** What an edit to a file would touch, with a verdict. */
export const prepareChange = question(analysis.prepareChange, ['file']);
/** A file's or a folder's purpose, API, ties and history. */
export const understandModule = question(analysis.understandModule, ['path']);
/** What uses a file or a symbol, and how surely. */
export const traceDependents = question(analysis.traceDependents, ['path'], {
  direction: is.oneOf(['dependents', 'dependencies']),
});
/** How risky it is to change one symbol. */
export const scoreRisk = question(analysis.scoreRisk, ['file', 'symbol']);
/** Some lines of a file, or one symbol's source. */
export const readChunk = question(analysis.readChunk, ['filePath']);
/** Declarations that fit some words or a pattern, best first. */
export const searchSymbols = question(analysis.searchSymbols);
/** Lines that match, best first. */
export const searchCode = question(analysis.searchCode, ['query']);
/** A file's imports and declarations. */
export const getOutline = question(analysis.getOutline, ['file']);
/** What a symbol is, what surrounds it, and why it is live. */
export const explainSymbol = question(analysis.explainSymbol, ['symbol']);
/** A symbol's callers and callees. */
export const traceCalls = question(analysis.traceCalls, ['symbol'], {
  direction: is.oneOf(['inbound', 'outbound', 'both']),
});
/** How one symbol or file reaches another. */
export const findPath = question(analysis.findPath, ['from', 'to']);
/** The most central code, or the most changed. */
export const findHotspots = question(analysis.findHotspots);
/** The parts into which the repository falls. */
export const listCommunities = question(analysis.listCommunities);
/** HTTP, gRPC and GraphQL calls, with the handlers that answer them. */
export const findServiceLinks = question(analysis.findServiceLinks);
/** Runs a read-only Cypher query. */
export const queryGraph = question(analysis.queryGraph, ['query']);
/** What the changes since a commit have broken. */
export const validateChange = question(analysis.validateChange);
/** What some edits would break. They need not be written. */
export const validateEdits = question(analysis.validateEdits, ['edits']);
/** The edits that remove dead code. Nothing is written. */
export const planRemoval = question(analysis.planRemoval);
/** The edits that rename a symbol. Nothing is written. */
export const planRename = question(analysis.planRename, ['symbol', 'newName']);
/** The edits that move a file, or some of its symbols. Nothing is written. */
export const planMove = question(analysis.planMove);

function question<Args extends [options?: analysis.AnalysisOptions], Result>(
  ask: (root: string, ...args: Args) => Promise<Result>,
  required: (keyof typeof OPTIONS)[] = [],
  own: Record<string, Rule> = {},
): (
  repository: string | analysis.Repository,
  ...args: { [At in keyof Args]: analysis.AnalysisOptions & analysis.OwnOptions<Args[At]> }
) => Promise<Result> {
  const options = is.object(Object.fromEntries(required.map((it) => [it, OPTIONS[it]])), { ...OPTIONS, ...own });
  return async (repository, ...args) => {
    const given = args[0] === undefined ? {} : args[0];
    const isOpen = repository instanceof OpenRepository;
    const root = isOpen ? repository.root : repository;
    checkArguments({ root: is.path, options }, [root, given]);
    return ask(root as string, ...([isOpen ? repository.optionsFor(given) : given] as unknown as Args));
  };
}
