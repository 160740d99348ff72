// The whole scan: every finding, ranked, with what could not be seen.
import { ReforgeError } from '@reforge/host/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { describeProject, type Subproject } from '../../workspace/subprojects.ts';
import { type BoundaryViolation, unmatchedLayers } from '../boundaries.ts';
import { rankByChurn } from '../complexity/churn.ts';
import { type ComplexFunction, findOvergrown } from '../complexity/index.ts';
import { type Cycles, describeCycles } from '../cycles/index.ts';
import type { Confidence, DeadCode, UnusedDependencyFinding, UnusedExport, UnusedFile } from '../dead-code/findings.ts';
import { unknownLoaders } from '../dead-code/verdicts.ts';
import type { UndeclaredDependency } from '../dependencies/undeclared-dependencies.ts';
import type { UnusedImport } from '../dependencies/unused-imports.ts';
import { type Duplicate, describeClone } from '../duplicates/index.ts';
import { describeGodFile, type GodFile } from '../god-files/index.ts';
import { type Filters, select } from '../selection.ts';
import { type ImportGraph, importGraph } from './dependency-graph.ts';
import { findAll } from './findings.ts';
import { type Rating, rateHealth } from './health.ts';
import { type ScanSummary, summarise } from './summary.ts';

const SCAN_SECTIONS = [
  'summary',
  'health',
  'dead_code',
  'unused_files',
  'unused_exports',
  'unused_imports',
  'unused_dependencies',
  'undeclared_dependencies',
  'duplicates',
  'god_files',
  'complex_functions',
  'boundary_violations',
  'dep_graph',
  'subprojects',
] as const;
export type ScanSection = (typeof SCAN_SECTIONS)[number];

export interface ScanOptions extends AnalysisOptions, Filters {
  /** Default: all. The summary always comes. */
  sections?: readonly ScanSection[] | undefined;
  /** Default: `medium`. */
  minConfidence?: Confidence | undefined;
}

/** The sections of a scan that were asked for. */
export interface ScanResult {
  root: string;
  summary: ScanSummary;
  /** Of the paths and languages that were asked for. */
  health?: Rating;
  dead_code?: DeadCode[];
  unused_files?: UnusedFile[];
  unused_exports?: UnusedExport[];
  unused_imports?: UnusedImport[];
  unused_dependencies?: UnusedDependencyFinding[];
  undeclared_dependencies?: UndeclaredDependency[];
  duplicates?: Duplicate[];
  god_files?: GodFile[];
  complex_functions?: ComplexFunction[];
  boundary_violations?: BoundaryViolation[];
  dep_graph?: Cycles & ImportGraph;
  subprojects?: Subproject[];
  incomplete?: BlindSpot[];
}

export async function scanRepo(root: string, options: ScanOptions = {}): Promise<ScanResult> {
  const sections = new Set(options.sections?.length ? options.sections : SCAN_SECTIONS);
  const unknown = [...sections].find((section) => !SCAN_SECTIONS.includes(section));
  if (unknown)
    throw new ReforgeError('BAD_ARGUMENT', `${unknown} is not a section`, `choose from ${SCAN_SECTIONS.join(', ')}`);
  const view = await openView(root, options);
  const selection = select(view, options);
  const projects = view.graph.projects.filter((project) => view.includes(project.root));
  const found = findAll(selection, options.minConfidence);
  return {
    root: view.root,
    summary: summarise(selection, found, options.minConfidence),
    ...(sections.has('health') && { health: rateHealth(view, options) }),
    ...(sections.has('dead_code') && { dead_code: found.dead_code }),
    ...(sections.has('unused_files') && { unused_files: found.unused_files }),
    ...(sections.has('unused_exports') && { unused_exports: found.unused_exports }),
    ...(sections.has('unused_imports') && { unused_imports: found.unused_imports }),
    ...(sections.has('unused_dependencies') && { unused_dependencies: found.unused_dependencies }),
    ...(sections.has('undeclared_dependencies') && { undeclared_dependencies: found.undeclared_dependencies }),
    ...(sections.has('duplicates') && { duplicates: found.duplicates.map((it) => describeClone(view, it)) }),
    ...(sections.has('god_files') && { god_files: found.god_files.map((it) => describeGodFile(view, it)) }),
    ...(sections.has('complex_functions') && {
      complex_functions: await rankByChurn(view, findOvergrown(selection), options),
    }),
    ...(sections.has('boundary_violations') && { boundary_violations: found.boundary_violations }),
    ...(sections.has('dep_graph') && {
      dep_graph: { ...describeCycles(view, found.circular), ...importGraph(view, selection.files) },
    }),
    ...(sections.has('subprojects') && {
      subprojects: projects.map((project) => {
        const unknown = unknownLoaders(view, project);
        return { ...describeProject(project, view.prefix), ...(unknown.length > 0 && { unknown_loaders: unknown }) };
      }),
    }),
    ...incompleteIn(view, unmatchedLayers(view.graph)),
  };
}
