// Binds one file's references to symbols.
import { type Expr, NOTHING, Op, REFERENCE_SIZE, Use } from '@reforge/parser';
import { append } from '../base/collections.ts';
import type { Hierarchy } from './hierarchy.ts';
import type { SourceFile, SymbolId } from './resolve/program.ts';
import type { Evaluation } from './resolve/resolver.ts';
import { BY_NAME, optionsOf, UNKNOWN_VALUE, type Value } from './resolve/values.ts';

export const Newcomers = { TopLevel: 1, Members: 2 } as const;

/** References are named by their offset in `facts.references`. */
export interface FileLinks {
  /** Pairs of a reference and the symbol that it is bound to. */
  exact: number[];
  /** Pairs of a reference and a symbol that it could reach: by a computed name, or in a module that escapes. */
  possible: number[];
  /** References of which only the name is known, by that name. */
  loose: Map<string, number[]>;
  /** The loose references that the evaluator might have bound, had it not met one of its bounds. */
  cutShort: number[];
  /** Calls of a member whose name and receiver are both unknown. */
  reflective: number[];
  /** The `Newcomers` that could add to `possible`, since some reference reaches whatever fits. */
  reaches: number;
}

export function linkFile(evaluation: Evaluation, hierarchy: Hierarchy, file: SourceFile): FileLinks {
  const { expressions, facts } = file;
  const { references } = facts;
  const resolver = evaluation.resolverOf(file);
  const links: FileLinks = { exact: [], possible: [], loose: new Map(), cutShort: [], reflective: [], reaches: 0 };
  const reach = (reference: number, symbols: Iterable<SymbolId>) => {
    for (const symbol of symbols) if (!isErased(evaluation, symbol)) links.possible.push(reference, symbol);
  };
  for (let reference = 0; reference < references.length; reference += REFERENCE_SIZE) {
    const expr = references[reference]!;
    const use = references[reference + 3];
    if (expressions.op(expr) === Op.Computed) {
      const { symbols, isOpen, newcomers } = computedTargets(evaluation, hierarchy, file, expr);
      reach(reference, symbols);
      links.reaches |= newcomers;
      if (isOpen && use === Use.Call) links.reflective.push(reference);
      continue;
    }
    let isLoose = false;
    const { boundsMet } = evaluation;
    const value = evaluation.evaluate(file, expr);
    const hasMetBound = evaluation.boundsMet !== boundsMet;
    if (resolver.rivalsOf) reach(reference, resolver.rivalsOf(file, expr, value));
    for (const option of optionsOf(value)) {
      if (option.kind === 'symbol') {
        links.exact.push(reference, option.symbol);
      } else if (option.kind === 'module' && use === Use.Value) {
        reach(reference, option.exported());
        links.reaches |= Newcomers.TopLevel;
      } else {
        isLoose ||= option === UNKNOWN_VALUE || option === BY_NAME;
      }
    }
    if (isLoose) append(links.loose, referencedName(file, reference), reference);
    if (isLoose && hasMetBound) links.cutShort.push(reference);
  }
  return links;
}

/** Whether the symbol is a type that does not exist at run time. */
export function isErased({ program }: Evaluation, symbol: SymbolId): boolean {
  const { kind } = program.definition(symbol);
  return (kind === 'interface' || kind === 'type') && program.fileOf(symbol).language === 'typescript';
}

/** The name by which a reference is matched when nothing else is known. */
export function referencedName({ expressions, facts }: SourceFile, reference: number): string {
  const expr = facts.references[reference]!;
  return expressions.op(expr) === Op.Import ? facts.imports[expressions.a(expr)]!.name : expressions.name(expr);
}

/** Shorter than this, a known part of a name would match too much to mean anything. */
const MIN_AFFIX = 2;

function computedTargets(evaluation: Evaluation, hierarchy: Hierarchy, file: SourceFile, expr: Expr) {
  const { program } = evaluation;
  const { expressions } = file;
  const prefix = expressions.names[expressions.b(expr)]!;
  const suffix = expressions.names[expressions.c(expr)]!;
  const fits = (name: string) => name.startsWith(prefix) && name.endsWith(suffix);
  const object = expressions.a(expr);
  const receiver = evaluation.dereference(evaluation.evaluate(file, object));
  const reached = object === NOTHING ? program.topLevel(file) : membersOf(evaluation, hierarchy, receiver);
  const symbols = reached.filter((symbol) => fits(program.definition(symbol).name));
  const isOpen = object !== NOTHING && optionsOf(receiver).some(({ kind }) => kind === 'unknown' || kind === 'opaque');
  const options = optionsOf(receiver);
  const hasOwnType = options.some((it) => it.kind === 'object' && program.fileOf(it.symbol).role !== 'prelude');
  const newcomers =
    (options.some(({ kind }) => kind === 'module') ? Newcomers.TopLevel : 0) | (hasOwnType ? Newcomers.Members : 0);
  if (!isOpen || prefix.length + suffix.length < MIN_AFFIX) return { symbols, isOpen, newcomers };
  for (const [name, namesakes] of program.byName) {
    if (fits(name)) symbols.push(...namesakes.filter((symbol) => program.fileOf(symbol).family === file.family));
  }
  return { symbols, isOpen: false, newcomers: Newcomers.TopLevel | Newcomers.Members };
}

function membersOf(evaluation: Evaluation, hierarchy: Hierarchy, receiver: Value): SymbolId[] {
  return optionsOf(receiver).flatMap((option) => {
    if (option.kind === 'module') return [...option.exported()];
    if (option.kind !== 'object' || evaluation.program.fileOf(option.symbol).role === 'prelude') return [];
    const types = [option.symbol, ...hierarchy.descendants(option.symbol)].flatMap((it) => [
      it,
      ...hierarchy.ancestors(it),
    ]);
    return [...new Set(types)].flatMap((type) => evaluation.ownMembers(type));
  });
}
