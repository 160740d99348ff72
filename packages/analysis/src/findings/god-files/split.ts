// Groups a file's symbols by what refers to what and by who uses them.
import { append, groupBy, sum } from '../../base/collections.ts';
import { findCommunities, modularity, type Ties, tie } from '../../graph/communities.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { components } from '../cycles/knots.ts';
import { type Part, partsOf } from './parts.ts';

export interface SplitGroup {
  /** A word that its symbols share, or else its main symbol. */
  name: string;
  symbols: string[];
  lines: number;
  /** The other groups that it would import. These never form a loop. */
  uses?: string[];
}

const MIN_MODULARITY = 0.3;
/** Shares of the lines of all parts. */
const MIN_GROUP_SHARE = 0.05;
const MAX_GROUP_SHARE = 0.75;
const MIN_GROUPED_SHARE = 0.6;
/** A lone symbol is a group only if it would make a fair file. */
const MIN_LONE_LINES = 50;
/** A user of more parts than this uses the file as a whole. */
const MAX_SHARED_PARTS = 30;
const EMPTY_WORDS = new Set('get set new has the for from with and over func create make add'.split(' '));

/** Undefined unless the file falls into groups that have much more to do with themselves than with each other. */
export function splitFile(graph: Graph, file: SourceFile): SplitGroup[] | undefined {
  const parts = partsOf(graph, file);
  const ties = tiesBetween(parts);
  const communities = withoutLoops(parts, findCommunities(ties));
  if (modularity(ties, communities) < MIN_MODULARITY) return undefined;
  const total = linesOf(parts);
  const groups = [...groupBy(parts.keys(), (part) => communities[part]!).values()]
    .map((indexes) => indexes.map((index) => parts[index]!))
    .filter((group) => linesOf(group) >= Math.max(MIN_GROUP_SHARE * total, group.length > 1 ? 0 : MIN_LONE_LINES))
    .sort((a, b) => linesOf(b) - linesOf(a));
  const isReal =
    groups.length > 1 &&
    linesOf(groups[0]!) <= MAX_GROUP_SHARE * total &&
    linesOf(groups.flat()) >= MIN_GROUPED_SHARE * total;
  return isReal ? describe(parts, groups) : undefined;
}

function tiesBetween(parts: readonly Part[]): Ties {
  const ties: Ties = parts.map(() => new Map());
  const partsByUser = new Map<SourceFile, number[]>();
  parts.forEach(({ uses, users }, part) => {
    for (const other of uses) tie(ties, part, other, 1);
    for (const user of users) append(partsByUser, user, part);
  });
  for (const shared of partsByUser.values()) {
    if (shared.length > MAX_SHARED_PARTS) continue;
    for (const [index, a] of shared.entries()) {
      // However many users a part has, together they pull about as hard as one reference.
      const pull = (b: number) => 1 / (shared.length - 1) / Math.max(parts[a]!.users.size, parts[b]!.users.size);
      for (const b of shared.slice(0, index)) tie(ties, a, b, pull(b));
    }
  }
  return ties;
}

/** Joins the communities that would import each other. */
function withoutLoops(parts: readonly Part[], communities: readonly number[]): number[] {
  const successors = parts.map((): number[] => []);
  parts.forEach(({ uses }, part) => {
    const from = communities[part]!;
    for (const other of uses) if (communities[other] !== from) successors[from]!.push(communities[other]!);
  });
  const joined = new Map(components(successors).flatMap((knot, index) => knot.map((it) => [it, index] as const)));
  return communities.map((community) => joined.get(community)!);
}

function describe(parts: readonly Part[], groups: readonly Part[][]): SplitGroup[] {
  const names = groups
    .map((group) => nameOf(group, groups))
    .map((name, index, all) => (all.indexOf(name) === index ? name : `${name} ${index + 1}`));
  const groupOf = new Map(groups.flatMap((group, index) => group.map((part) => [part, index] as const)));
  return groups.map((group, index) => {
    const used = new Set(group.flatMap(({ uses }) => [...uses].map((part) => groupOf.get(parts[part]!))));
    const uses = names.filter((_, other) => other !== index && used.has(other));
    const symbols = group.map(({ name }) => name);
    return { name: names[index]!, symbols, lines: linesOf(group), ...(uses.length > 0 && { uses }) };
  });
}

/** A word names a group if it is in half of its symbols and lines, and hardly outside it. */
function nameOf(group: readonly Part[], groups: readonly Part[][]): string {
  const everywhere = partsByWord(groups.flat());
  const [commonest] = [...partsByWord(group)]
    .filter(([, some]) => some.length > 1 && 2 * some.length >= group.length && 2 * linesOf(some) >= linesOf(group))
    .filter(([word, { length }]) => 3 * length > 2 * everywhere.get(word)!.length)
    .sort(([, a], [, b]) => b.length - a.length);
  const weightOf = ({ lines, users }: Part) => lines * Math.sqrt(1 + users.size);
  return commonest?.[0] ?? bareName(group.reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a)));
}

function partsByWord(parts: readonly Part[]): Map<string, Part[]> {
  const byWord = new Map<string, Part[]>();
  for (const part of parts) for (const word of wordsOf(part)) append(byWord, word, part);
  return byWord;
}

function wordsOf(part: Part): string[] {
  const words = bareName(part).match(/\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? [];
  return [...new Set(words.map((word) => word.toLowerCase()))].filter((it) => it.length > 2 && !EMPTY_WORDS.has(it));
}

function bareName({ name }: Part): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function linesOf(parts: readonly Part[]): number {
  return sum(parts.map(({ lines }) => lines));
}
