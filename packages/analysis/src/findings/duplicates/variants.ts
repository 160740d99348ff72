// Code that is written once for each platform. No build holds two of them, so they cannot be merged.
import { derived } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Fragment } from './pieces.ts';
import { symbolAround } from './places.ts';

const platformIn = derived(({ patterns }: Graph) => new RegExp(patterns.platform, 'g'));

export function areVariants(graph: Graph, a: Fragment, b: Fragment): boolean {
  const neutral = ({ file }: Fragment) =>
    file.path.replace(platformIn(graph), '').replace(graph.patterns.transpiled, '');
  if (a.file !== b.file && (neutral(a) === neutral(b) || haveOtherConditions(graph, a.file, b.file))) return true;
  const [x, y] = [symbolAround(a), symbolAround(b)];
  if (x === NO_SYMBOL || y === NO_SYMBOL || x === y || qualifiedName(graph, x) !== qualifiedName(graph, y))
    return false;
  return (isConditional(graph, x) && isConditional(graph, y)) || wouldClash(graph, x, y);
}

function haveOtherConditions(graph: Graph, a: SourceFile, b: SourceFile): boolean {
  const [x, y] = [a, b].map((it) => graph.supportOf(it.language).buildConditionOf?.(it));
  return x !== undefined && y !== undefined && x !== y && folderOf(a.path) === folderOf(b.path);
}

/** A module of tests has a condition too, and is no variant. */
function isConditional(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const { conditionDecorator } = graph.supportOf(program.fileOf(symbol).language);
  const hasCondition = (it: SymbolId) => program.definition(it).decorators.some((name) => name === conditionDecorator);
  const parent = program.parent(symbol);
  return (
    hasCondition(symbol) || (parent !== NO_SYMBOL && program.definition(parent).kind === 'impl' && hasCondition(parent))
  );
}

/** Namesakes in one package compile only if build tags, source sets or flavours keep them apart. */
function wouldClash({ program, evaluator }: Graph, x: SymbolId, y: SymbolId): boolean {
  const [a, b] = [program.fileOf(x), program.fileOf(y)];
  const { packageName } = a.facts;
  if (a === b || !packageName || packageName !== b.facts.packageName || a.project !== b.project) return false;
  const isOneFolder = folderOf(a.path) === folderOf(b.path);
  return evaluator.resolverOf(a).semantics.hasOverloads
    ? !isOneFolder && a.role === b.role
    : isOneFolder && program.definition(x).name !== 'init';
}
