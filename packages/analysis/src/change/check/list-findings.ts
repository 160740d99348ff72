// A scan as one flat list with fingerprints, less what a baseline or an older commit already had.
import { hashContent, ReforgeError } from '@reforge/host/internal';
import { dialectOf } from '@reforge/parser/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import { compareText } from '../../base/paths.ts';
import { unmatchedLayers } from '../../findings/boundaries.ts';
import type { Confidence } from '../../findings/dead-code/findings.ts';
import { FINDING_KINDS, type FindingKind, findKind } from '../../findings/scan/findings.ts';
import { sourceTotals } from '../../findings/scan/summary.ts';
import { type Filters, type Selection, select } from '../../findings/selection.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import { Comparison } from '../../graph/comparison.ts';
import type { View } from '../../graph/view.ts';
import { openBase } from '../../workspace/base.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { type Identity, placeOf, type Sighting, sight } from '../compare/identity.ts';
import { tiesOf, unknownAmong } from '../compare/known.ts';
import { isWritten } from '../validate/new-clones.ts';
import { newCycles } from '../validate/new-cycles.ts';
import { broughtBy } from '../validate/new-findings.ts';
import { type Description, describe, type Focus } from './describe.ts';

export interface FindingOptions extends AnalysisOptions, Filters {
  /** Default: `medium`. */
  minConfidence?: Confidence | undefined;
  /** Leaves out what this very commit had. */
  commit?: string | undefined;
  /** Leaves out these, as `identifyFindings` gave them. */
  known?: readonly Identity[] | undefined;
}

export interface Finding extends Description {
  kind: FindingKind;
  /** Unique in a list. It depends on files and names alone, so it stays when lines move. */
  fingerprint: string;
}

/** The findings of a scan, in one shape. */
export interface FindingList {
  root: string;
  /** The root's path from the top of its repository; empty at the top. */
  prefix: string;
  total_files: number;
  /** The analysed share of all source files. */
  coverage: number;
  findings: Finding[];
  /** How many were left out as not new. */
  known_findings: number;
  /** How many files differ from `commit`. */
  changed_files?: number;
  incomplete?: BlindSpot[];
}

export async function listFindings(root: string, options: FindingOptions = {}): Promise<FindingList> {
  const view = await openView(root, options);
  const selection = select(view, options);
  const { comparison, unread = [] } = options.commit ? await compareWith(view, options.commit, options) : {};
  const findings: Finding[] = [];
  let total = 0;
  for (const kind of FINDING_KINDS) {
    const current = findKind(kind, selection, options.minConfidence).map((found) => sight(view, kind, found));
    const fingerprints = fingerprintsOf(current);
    const known = options.known?.filter((it) => it.kind === kind);
    const unknown = known ? unknownAmong(current, known) : current;
    const brought = comparison && sinceBase(comparison, current, selection.includesTests);
    for (const it of unknown.filter((sighting) => brought?.has(sighting) ?? true)) {
      const focus = brought?.get(it) ?? (known && focusOutside(known, it)) ?? reportedCopy(selection, it);
      findings.push({ kind, ...describe(view, kind, it.found, focus), fingerprint: fingerprints.get(it)! });
    }
    total += current.length;
  }
  const { total_files, coverage } = sourceTotals(selection);
  return {
    root: view.root,
    prefix: view.prefix,
    total_files,
    coverage,
    findings,
    known_findings: total - findings.length,
    ...(comparison && { changed_files: comparison.changed.size }),
    ...incompleteIn(view, [...unread, ...unmatchedLayers(view.graph)]),
  };
}

/** Every finding under the root, in the form in which it can be stored and recognised later. */
export async function identifyFindings(
  root: string,
  options: Omit<FindingOptions, 'commit' | 'known' | 'paths' | 'languages'> = {},
): Promise<{ root: string; prefix: string; identities: Identity[] }> {
  const view = await openView(root, options);
  const selection = select(view, { includeTests: options.includeTests });
  const identities = FINDING_KINDS.flatMap((kind) =>
    findKind(kind, selection, options.minConfidence).map((found): Identity => {
      const { marks, low } = sight(view, kind, found);
      return { kind, marks: marks.map(({ symbol: _, ...mark }) => mark), ...(low && { low }) };
    }),
  );
  return { root: view.root, prefix: view.prefix, identities };
}

async function compareWith(view: View, commit: string, options: AnalysisOptions) {
  const { name, view: before, changed, unread } = await openBase(view, commit, options);
  // Taking such a file to be unchanged would let whatever it brought pass.
  const missing = unread.find(({ file }) => dialectOf(file));
  if (missing) {
    const problem = `this clone lacks ${view.show(missing.file)} as it was in ${name}`;
    throw new ReforgeError(
      'PARTIAL_CLONE',
      problem,
      `clone without --filter, or fetch it: git diff ${name} > /dev/null`,
    );
  }
  return { comparison: new Comparison(before, view, changed), unread };
}

/** What the change brought, each with the part of it that the change wrote. */
function sinceBase(comparison: Comparison, current: Sighting[], includeTests: boolean): Map<Sighting, Focus> {
  if (comparison.changed.size === 0) return new Map();
  if (current[0]?.kind !== 'circular') {
    const written = ({ found }: Sighting) =>
      'members' in found ? found.members.findIndex((copy) => isWritten(comparison, copy)) : undefined;
    return new Map(broughtBy(comparison, current, includeTests).map((it) => [it, written(it)]));
  }
  const closing = new Set(newCycles(comparison).map(({ link }) => link));
  return new Map(
    current.flatMap((it) => {
      const link = 'imports' in it.found ? it.found.imports.find((one) => closing.has(one)) : undefined;
      return link ? [[it, link]] : [];
    }),
  );
}

/** The copy or the import that the known findings lack. */
function focusOutside(known: readonly Identity[], { found, marks }: Sighting): Focus {
  if ('imports' in found) {
    const wereTied = tiesOf(known);
    return found.imports.find(({ from, to }) => !wereTied(found.units[from]!, found.units[to]!));
  }
  if (!('members' in found)) return undefined;
  const places = new Set(known.flatMap((it) => it.marks.map(placeOf)));
  const at = marks.findIndex((mark) => !places.has(placeOf(mark)));
  return at >= 0 ? at : undefined;
}

/** A clone's other copies may lie outside the root and the filters. */
function reportedCopy({ reports }: Selection, { found }: Sighting): Focus {
  return 'members' in found ? found.members.findIndex(({ file }) => reports(file)) : undefined;
}

/** Findings in the same places, such as overloads, are told apart by their order. */
function fingerprintsOf(sightings: readonly Sighting[]): Map<Sighting, string> {
  const seen = new Map<string, number>();
  return new Map(
    sightings.map((it) => {
      const key = JSON.stringify([it.kind, it.marks.map(placeOf).sort(compareText)]);
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return [it, hashContent(`${key}${seen.get(key)}`).slice(0, 32)];
    }),
  );
}
