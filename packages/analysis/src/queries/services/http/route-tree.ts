// Narrows the routes to those that a URL may fit, so that no request is compared with every route.
import { HOLE } from '../../../graph/tracing/values.ts';
import { MAX_SKIPPED, type Pattern, type Url } from './paths.ts';

/** Routes are given by their indexes. */
interface Branch {
  literals: Map<string, Branch>;
  parameter?: Branch;
  /** Those that end here. */
  ending: number[];
  /** Those that go on with a wildcard or an optional part. */
  open: number[];
}

/** Gives a function that finds, in order, at least every route for which `fit` holds. */
export function routeFinder<T extends { pattern: Pattern }>(routes: readonly T[]): (url: Url) => T[] {
  const root = newBranch();
  routes.forEach(({ pattern: { segments } }, route) => {
    add(root, segments, route);
    for (let skip = 1; skip <= MAX_SKIPPED; skip++)
      if (segments[skip]?.kind === 'literal') add(root, segments.slice(skip), route);
  });
  return ({ segments }) => {
    const found = new Set<number>();
    for (let skip = 0; skip <= MAX_SKIPPED; skip++) collect(root, segments.slice(skip), found);
    return [...found].sort((a, b) => a - b).map((route) => routes[route]!);
  };
}

function newBranch(): Branch {
  return { literals: new Map(), ending: [], open: [] };
}

function add(root: Branch, segments: Pattern['segments'], route: number): void {
  let branch = root;
  for (const segment of segments) {
    if (segment.kind === 'literal') {
      if (!branch.literals.has(segment.text)) branch.literals.set(segment.text, newBranch());
      branch = branch.literals.get(segment.text)!;
    } else if (segment.kind === 'parameter' && !segment.isOptional) {
      branch.parameter ??= newBranch();
      branch = branch.parameter;
    } else {
      branch.open.push(route);
      return;
    }
  }
  branch.ending.push(route);
}

function collect(root: Branch, segments: readonly string[], found: Set<number>): void {
  const ways = [{ branch: root, at: 0, hasLiteral: false }];
  for (const { branch, at, hasLiteral } of ways) {
    const text = segments[at];
    for (const route of text === undefined ? [...branch.open, ...branch.ending] : branch.open) found.add(route);
    if (text === undefined) continue;
    if (branch.parameter) ways.push({ branch: branch.parameter, at: at + 1, hasLiteral });
    // A computed segment may be any word, once a word has fitted.
    const word = text.endsWith(HOLE) ? text.slice(0, -1) : text;
    const next = text === HOLE && hasLiteral ? branch.literals.values() : [branch.literals.get(word)];
    for (const it of next) if (it) ways.push({ branch: it, at: at + 1, hasLiteral: true });
  }
}
