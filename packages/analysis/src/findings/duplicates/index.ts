// Copied code, ranked by the lines that merging it would save.
import { derived, memoize, sum } from '../../base/collections.ts';
import { getsFindings } from '../../base/file-roles.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { lineOf, NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { isCopiedLibrary } from '../copied-libraries.ts';
import type { Selection } from '../selection.ts';
import { copiedBlocks } from './blocks.ts';
import type { Family } from './families.ts';
import { copiedFunctions } from './functions.ts';
import type { CloneKind } from './likeness.ts';
import { byPlace, type Fragment, linesIn, piecesOf, textHash, tokensIn } from './pieces.ts';
import { spanOf, symbolAround } from './places.ts';
import { areVariants } from './variants.ts';

export interface Duplicate {
  /** Of the first location's tokens: it stays the same when the code moves. */
  hash: string;
  /** Of the least alike of the copies, as is `similarity`. */
  kind: CloneKind;
  similarity: number;
  /** The length of the first location. */
  lines: number;
  /** The lines of code that would go if one copy were left. */
  saved_lines: number;
  locations: DuplicateLocation[];
}

export interface DuplicateLocation {
  file: string;
  line: number;
  end_line: number;
  /** Of the function that is the copy, or of the definition that holds it. Empty outside any. */
  name: string;
}

export interface Clone extends Family {
  savedLines: number;
  /** Fewer than two of the copies are outside tests. */
  isInTests: boolean;
}

/** A fragment has been reported if this much of it lies in larger findings. */
const COVERED_SHARE = 0.5;

/** A clone is reported if any copy passes the filters, with the copies that lie elsewhere. */
export function findClones({ view, reports, comparesTests }: Selection): Clone[] {
  return clonesOf(view.graph)(comparesTests).filter(({ members }) => members.some(({ file }) => reports(file)));
}

export function describeClone(view: View, { kind, similarity, savedLines, members }: Clone): Duplicate {
  const locations = members.map((fragment) => {
    const { file } = fragment;
    const { start, end } = spanOf(fragment);
    const symbol = symbolAround(fragment);
    const name = symbol === NO_SYMBOL ? '' : view.graph.program.definition(symbol).name;
    return { file: view.show(file.path), line: lineOf(file, start), end_line: lineOf(file, end - 1), name };
  });
  return {
    hash: (textHash(members[0]!) >>> 0).toString(16).padStart(8, '0'),
    kind,
    similarity: Math.round(similarity * 100) / 100,
    lines: locations[0]!.end_line - locations[0]!.line + 1,
    saved_lines: savedLines,
    locations,
  };
}

/** Among these files alone. */
export function clonesAmong(graph: Graph, among: readonly SourceFile[], withTests: boolean): Clone[] {
  const files = among
    .filter(
      ({ role, path }) =>
        getsFindings(role) && !graph.patterns.buildScript.test(path) && (withTests || role !== 'test'),
    )
    .filter((file) => !isCopiedLibrary(graph)(file));
  const clones = rank(graph, [...copiedFunctions(files), ...copiedBlocks(files)]);
  return withTests ? clones : clones.filter(({ isInTests }) => !isInTests);
}

const clonesOf = derived((graph: Graph) => memoize((withTests: boolean) => clonesAmong(graph, graph.files, withTests)));

function rank(graph: Graph, families: readonly Family[]): Clone[] {
  const covered = new Coverage();
  const size = ({ members }: Family) => Math.min(linesIn(members[0]!), linesIn(members[1]!));
  const clones = families
    .toSorted((a, b) => size(b) - size(a))
    .flatMap((family): Clone | [] => {
      const { members } = family;
      const fresh = members.filter((member) => !covered.has(member));
      const witness = members.find((member) => covered.has(member));
      if (fresh.length === 0) return [];
      for (const member of fresh) covered.add(member);
      if (members.slice(1).every((member) => areVariants(graph, members[0]!, member))) return [];
      // One of the copies that are already reported shows what the others are copies of.
      const shown = witness ? [witness, ...fresh].sort(byPlace) : fresh;
      const lengths = shown.map(linesIn);
      const savedLines = Math.round(family.similarity * (sum(lengths) - lengths.reduce((a, b) => Math.max(a, b))));
      return { ...family, members: shown, savedLines, isInTests: shown.filter((it) => !isTest(graph, it)).length < 2 };
    });
  return clones.sort(
    (a, b) =>
      Number(a.isInTests) - Number(b.isInTests) || b.savedLines - a.savedLines || byPlace(a.members[0]!, b.members[0]!),
  );
}

function isTest(graph: Graph, fragment: Fragment): boolean {
  return fragment.file.role === 'test' || isInlineTest(graph, symbolAround(fragment));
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
