// Copied code, ranked by what merging it would gain.
import { derived, memoize } from '../../base/collections.ts';
import { getsFindings } from '../../base/file-roles.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { lineOf, NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { isCopiedLibrary } from '../copied-libraries.ts';
import type { Selection } from '../selection.ts';
import { copiedBlocks } from './blocks.ts';
import { type Differences, describeDifferences } from './differences.ts';
import type { Family } from './families.ts';
import { copiedFunctions } from './functions.ts';
import type { CloneKind } from './likeness.ts';
import { limitsOf } from './limits.ts';
import { type Merge, mergesIn } from './merges.ts';
import { byPlace, type Fragment, linesIn, piecesOf, tokensIn } from './pieces.ts';
import { spanOf, symbolAround } from './places.ts';
import { areApart } from './reach.ts';
import { areVariants } from './variants.ts';

export interface Duplicate {
  /** Of the first location's tokens: it stays the same when the code moves. */
  hash: string;
  /** Of the least alike of the copies, as is `similarity`. */
  kind: CloneKind;
  similarity: number;
  /** The length of the first location. */
  lines: number;
  /** The lines of code that would go if one copy were left, less those that the differences would need. */
  saved_lines: number;
  /** What the findings are ranked by: the lines of logic that would go, less what merging would cost. */
  gain: number;
  differences: Differences;
  locations: DuplicateLocation[];
}

export interface DuplicateLocation {
  file: string;
  line: number;
  end_line: number;
  /** Of the function that is the copy, or of the definition that holds it. Empty outside any. */
  name: string;
}

export interface Clone extends Merge {
  /** By merging the copies that the selection holds, if that would gain anything. The score counts these. */
  savedLines: number;
  /** By merging all of them. */
  savedInAll: number;
  /** Fewer than two of the copies are outside tests. */
  isInTests: boolean;
}

/** A fragment has been reported if this much of it lies in larger findings. */
const COVERED_SHARE = 0.5;
/** Scenarios there are tests even where the language builds them with the product. */
const TEST_FOLDER = /(?:^|\/)(?:tests|e2e)\//;

/** A clone is reported if any copy passes the filters, with the copies that lie elsewhere. Those add nothing to its rank. */
export function findClones(selection: Selection): Clone[] {
  const { view, reports, comparesTests } = selection;
  const clones = searchOf(view.graph)(comparesTests).clones.flatMap((clone) => {
    const inside = clone.members.filter(({ file }) => reports(file)).length;
    if (inside === 0 || isOnlyInOtherProjects(selection, clone)) return [];
    const share = (inside - 1) / (clone.members.length - 1);
    const savedLines = clone.gain > 0 ? Math.round(share * clone.savedInAll) : 0;
    return { ...clone, savedLines, gain: Math.min(share * clone.gain, clone.gain) };
  });
  return clones.sort(byGain);
}

/** The selection holds one copy, which could import none of the others. */
function isOnlyInOtherProjects({ view, reports }: Selection, { members }: Family): boolean {
  const [own, ...more] = members.filter(({ file }) => reports(file));
  return (
    own !== undefined &&
    more.length === 0 &&
    members.every((it) => it === own || areApart(view.graph, own.file, it.file))
  );
}

export function describeClone(view: View, { kind, similarity, savedInAll, gain, hash, members }: Clone): Duplicate {
  const locations = members.map((fragment) => {
    const { file } = fragment;
    const { start, end } = spanOf(fragment);
    const symbol = symbolAround(fragment);
    const name = symbol === NO_SYMBOL ? '' : view.graph.program.definition(symbol).name;
    return { file: view.show(file.path), line: lineOf(file, start), end_line: lineOf(file, end - 1), name };
  });
  return {
    hash: (hash >>> 0).toString(16).padStart(8, '0'),
    kind,
    similarity: Math.round(similarity * 100) / 100,
    lines: locations[0]!.end_line - locations[0]!.line + 1,
    saved_lines: savedInAll,
    gain: Math.max(Math.round(gain), 0),
    locations,
    differences: describeDifferences(view, members),
  };
}

/** Among these files alone. */
export function clonesAmong(graph: Graph, among: readonly SourceFile[], withTests: boolean): Clone[] {
  return search(graph, among, withTests).clones;
}

/** How many families that touch the selection are not listed. Those in tests and libraries are sought only among themselves. */
export function countHiddenClones(selection: Selection) {
  const { files, reports, comparesTests } = selection;
  const { graph } = selection.view;
  const { clones, conventions, inlineTests } = searchOf(graph)(comparesTests);
  const reported = (families: Family[]) =>
    families.filter(({ members }) => members.some(({ file }) => reports(file))).length;
  const tests = comparesTests ? [] : files.filter(({ role }) => role === 'test');
  return {
    tests: familiesIn(graph, tests).length + reported(inlineTests),
    copied_libraries: familiesIn(graph, files.filter(isCopiedLibrary(graph))).length,
    conventions: reported(conventions),
    other_projects: clones.filter((it) => isOnlyInOtherProjects(selection, it)).length,
  };
}

const searchOf = derived((graph: Graph) => memoize((withTests: boolean) => search(graph, graph.files, withTests)));

function search(graph: Graph, among: readonly SourceFile[], withTests: boolean) {
  const isCopied = isCopiedLibrary(graph);
  const files = among.filter((it) => getsFindings(it.role) && (withTests || it.role !== 'test') && !isCopied(it));
  const isInTests = ({ members }: Family) => members.filter((it) => !isTest(graph, it)).length < 2;
  const isWanted = (family: Family) => withTests || !isInTests(family);
  const families = familiesIn(graph, files);
  const merges = families.filter(isWanted).flatMap((family) => mergesIn(graph, family).filter(isWanted));
  const clones = merges
    .filter(({ isConvention }) => !isConvention)
    .map((merge): Clone => ({ ...merge, savedInAll: merge.savedLines, isInTests: isInTests(merge) }))
    .sort((a, b) => byGain(a, b) || b.savedLines - a.savedLines || byPlace(a.members[0]!, b.members[0]!));
  return {
    clones,
    conventions: merges.filter(({ isConvention }) => isConvention),
    inlineTests: families.filter((it) => !isWanted(it)),
  };
}

function familiesIn(graph: Graph, among: readonly SourceFile[]): Family[] {
  const files = among.filter(({ path }) => !graph.patterns.buildScript.test(path));
  const limits = limitsOf(graph.settings);
  return withoutRepeats(graph, [...copiedFunctions(files, limits), ...copiedBlocks(files, limits)]);
}

function byGain(a: Clone, b: Clone): number {
  return Number(a.isInTests) - Number(b.isInTests) || b.gain - a.gain;
}

/** Without the copies that lie in larger ones, and without variants. */
function withoutRepeats(graph: Graph, families: readonly Family[]): Family[] {
  const covered = new Coverage();
  const size = ({ members }: Family) => Math.min(linesIn(members[0]!), linesIn(members[1]!));
  return families
    .toSorted((a, b) => size(b) - size(a))
    .flatMap((family): Family | [] => {
      const { members } = family;
      const fresh = members.filter((member) => !covered.has(member));
      const witness = members.find((member) => covered.has(member));
      if (fresh.length === 0) return [];
      for (const member of fresh) covered.add(member);
      if (members.slice(1).every((member) => areVariants(graph, members[0]!, member))) return [];
      // One of the copies that are already reported shows what the others are copies of.
      return { ...family, members: witness ? [witness, ...fresh].sort(byPlace) : fresh };
    });
}

function isTest(graph: Graph, fragment: Fragment): boolean {
  const { role, path } = fragment.file;
  return role === 'test' || TEST_FOLDER.test(path) || isInlineTest(graph, symbolAround(fragment));
}

class Coverage {
  readonly #rows = derived(({ facts }: SourceFile) => new Uint8Array(piecesOf(facts).count));

  add({ file, first, last }: Fragment): void {
    this.#rows(file).fill(1, first, last + 1);
  }

  has(fragment: Fragment): boolean {
    const { file, pieces, first, last } = fragment;
    const rows = this.#rows(file);
    let tokens = 0;
    for (let row = first; row <= last; row++) if (rows[row]) tokens += pieces.tokens(row);
    return tokens >= COVERED_SHARE * tokensIn(fragment);
  }
}
