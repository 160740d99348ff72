// Compiles MATCH. It starts from the most selective node, spreads along the hops, and tests each condition as soon as
// its variables have values.
import type { Match } from '../syntax/tree.ts';
import { Candidates } from './candidates.ts';
import { compileHop } from './hops.ts';
import { type Hop, MatchParts } from './match-parts.ts';
import { Node, Path, Relationship } from './property-graph.ts';
import type { Context, Emit, Rows, Scope, Variable } from './scope.ts';
import { wrongType } from './values.ts';

/** With `ignoresRepeats`, a row need come only once. */
export function compileMatch(clause: Match, scope: Scope, ignoresRepeats: boolean): Rows {
  const parts = new MatchParts(clause, scope);
  const given = [...parts.nodes].filter((it) => !parts.fresh.has(it));
  const hasNode = ({ value }: Variable) => {
    if (value === null || value instanceof Node) return value !== null;
    throw wrongType('a node pattern', 'a node', value);
  };
  // Planning looks at the graph, so it waits until the whole query is known to be sound.
  let planned: Rows | undefined;
  const rows: Rows = (emit) => {
    planned ??= plan(parts, scope.context, ignoresRepeats);
    return given.every(hasNode) && planned(emit);
  };
  if (!clause.isOptional) return rows;
  return (emit) => {
    let isFound = false;
    const isStopped = rows(() => {
      isFound = true;
      return emit();
    });
    if (isFound) return isStopped;
    for (const variable of parts.fresh) variable.value = null;
    return emit();
  };
}

function plan(parts: MatchParts, context: Context, ignoresRepeats: boolean): Rows {
  const unbound = new Set(parts.fresh);
  const isBound = (variable: Variable) => !unbound.has(variable);
  const candidates = new Candidates(parts, context, isBound);
  const hops = new Set(parts.hops);
  const conditions = new Set(parts.conditions);
  const used = new Set<Relationship>();
  const steps: Rows[] = [];
  for (;;) {
    for (const path of parts.paths) {
      if (isBound(path.variable) || !isBound(path.start) || path.hops.some((it) => hops.has(it))) continue;
      steps.push(pathStep(path));
      unbound.delete(path.variable);
    }
    const ready = [...conditions].filter(({ reads }) => reads.every(isBound));
    for (const condition of ready) conditions.delete(condition);
    if (ready.length > 0) steps.push((emit) => ready.every(({ holds }) => holds()) && emit());

    const hop = nextHop([...hops], isBound);
    if (hop) {
      const needsEndsOnly = ignoresRepeats && isUnseen(hop, parts);
      steps.push(compileHop(hop, { context, used, isBound, candidates, needsEndsOnly }));
      hops.delete(hop);
      for (const variable of [hop.left, hop.right, hop.variable]) unbound.delete(variable);
      continue;
    }
    const start = candidates.best([...parts.nodes].filter((it) => !isBound(it)));
    if (!start) break;
    steps.push((emit) =>
      start.nodes().some((node) => {
        context.budget.step();
        start.variable.value = node;
        return emit();
      }),
    );
    unbound.delete(start.variable);
  }
  return (emit) => steps.reduceRight<Emit>((next, step) => () => step(next), emit)();
}

/** Of those with a bound end: single steps before walks, and those that close a loop first. */
function nextHop(hops: Hop[], isBound: (variable: Variable) => boolean): Hop | undefined {
  const cost = ({ left, right, syntax }: Hop) => (syntax.length ? 2 : 0) + (isBound(left) && isBound(right) ? 0 : 1);
  return hops.filter(({ left, right }) => isBound(left) || isBound(right)).sort((a, b) => cost(a) - cost(b))[0];
}

/** Whether nothing can tell which relationships the hop took: no variable, and no other hop that could want one. */
function isUnseen(hop: Hop, { hops }: MatchParts): boolean {
  const isRival = (other: Hop) => other !== hop && [...other.types].some((type) => hop.types.has(type));
  return hop.syntax.variable === undefined && hop.pattern.variable === undefined && !hops.some(isRival);
}

function pathStep({ variable, start, hops }: MatchParts['paths'][number]): Rows {
  return (emit) => {
    const taken = hops.flatMap(({ variable: { value } }) =>
      value instanceof Relationship ? [value] : (value as Relationship[]),
    );
    variable.value = new Path(start.value as Node, taken);
    return emit();
  };
}
