// Groups a file's symbols by what refers to what and by who uses them.
import { append, groupBy, memoizeIn } from '../../base/collections.ts';
import { findCommunities, modularity, type Ties, tie } from '../../graph/communities.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { components } from '../cycles/knots.ts';
import { groupMembers, STAYS } from './members.ts';
import { nameOf } from './names.ts';
import { linesOfParts, type Part, partsOf } from './parts.ts';
import { lineLimitOf } from './size.ts';

export interface SplitGroup {
  /** A word that its symbols share, or else its main symbol. */
  name: string;
  symbols: string[];
  lines: number;
  /** The other groups that it would import. These never form a loop. */
  uses?: string[];
}

interface Split {
  groups: SplitGroup[];
  modularity: number;
  /** The lines of the functions in its groups. */
  codeLines: number;
}

const MIN_MODULARITY = 0.3;
/** Shares of the lines of all parts. */
const MIN_GROUP_SHARE = 0.05;
const MAX_GROUP_SHARE = 0.75;
const MIN_GROUPED_SHARE = 0.6;
/** A class keeps its core, so less of it need move: this, or a file's worth. */
const MIN_EXTRACTED_SHARE = 0.3;
/** A group of this many lines is worth a file, however small its share. */
const FAIR_FILE_LINES = 200;
/** A lone symbol is a group only if it would make a fair file. */
const MIN_LONE_LINES = 50;
/** A user of more parts than this uses the file as a whole. */
const MAX_SHARED_PARTS = 30;

/** Undefined unless the file falls into groups that have much more to do with themselves than with each other. */
export const splitFile = memoizeIn((graph: Graph, file: SourceFile): Split | undefined => {
  const parts = partsOf(graph, file);
  const ties = tiesBetween(parts);
  const whole = splitOf(parts, ties, withoutLoops(parts, findCommunities(ties)), MIN_GROUPED_SHARE);
  const isClass = 2 * linesOfParts(parts.filter(({ isMember }) => isMember)) > linesOfParts(parts);
  if (whole || !isClass) return whole;
  const { ties: own, communities } = groupMembers(parts);
  const share = Math.min(MIN_EXTRACTED_SHARE, lineLimitOf(graph) / linesOfParts(parts));
  return splitOf(parts, own, communities, share);
});

function splitOf(parts: readonly Part[], ties: Ties, communities: number[], minShare: number): Split | undefined {
  const strength = modularity(ties, communities);
  if (strength < MIN_MODULARITY) return undefined;
  const total = linesOfParts(parts);
  const least = (group: Part[]) =>
    Math.max(Math.min(MIN_GROUP_SHARE * total, FAIR_FILE_LINES), group.length > 1 ? 0 : MIN_LONE_LINES);
  const groups = [...groupBy(parts.keys(), (part) => communities[part]!)]
    .filter(([community]) => community !== STAYS)
    .map(([, indexes]) => indexes.map((index) => parts[index]!))
    .filter((group) => linesOfParts(group) >= least(group))
    .sort((a, b) => linesOfParts(b) - linesOfParts(a));
  const grouped = groups.flat();
  const isReal =
    groups.length > 1 &&
    linesOfParts(groups[0]!) <= MAX_GROUP_SHARE * total &&
    linesOfParts(grouped) >= minShare * total;
  if (!isReal) return undefined;
  return {
    groups: describe(parts, groups),
    modularity: strength,
    codeLines: linesOfParts(grouped.filter(({ isCode }) => isCode)),
  };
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
    return { name: names[index]!, symbols, lines: linesOfParts(group), ...(uses.length > 0 && { uses }) };
  });
}
