// Binds one file's references to symbols.
import { type Expr, NOTHING, Op, Use } from '@reforge/parser/internal';
import { append } from '../base/collections.ts';
import type { Hierarchy } from './hierarchy.ts';
import { handsOn, literalMembers } from './literal-members.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from './resolve/program.ts';
import type { Evaluation } from './resolve/resolver.ts';
import { BY_NAME, optionsOf, UNKNOWN_VALUE, type Value } from './resolve/values.ts';

export const NewSymbol = { TopLevel: 1, Members: 2 } as const;

/** Pairs of a reference and a symbol, in the order of the references. */
export class Links {
  readonly references: number[];
  readonly symbols: SymbolId[];

  constructor(references: number[] = [], symbols: SymbolId[] = []) {
    this.references = references;
    this.symbols = symbols;
  }

  get count(): number {
    return this.symbols.length;
  }

  reference(link: number): number {
    return this.references[link]!;
  }

  symbol(link: number): SymbolId {
    return this.symbols[link]!;
  }

  forEach(visit: (reference: number, symbol: SymbolId) => void): void {
    for (let link = 0; link < this.count; link++) visit(this.references[link]!, this.symbols[link]!);
  }

  add(reference: number, symbol: SymbolId): void {
    this.references.push(reference);
    this.symbols.push(symbol);
  }
}

/** References are named by their row in `facts.references`. */
export interface FileLinks {
  /** The symbol that each reference is bound to. */
  exact: Links;
  /** The symbols that a reference could reach: by a computed name, or in a module or an object literal that escapes. */
  possible: Links;
  /** References of which only the name is known, by that name. */
  loose: Map<string, number[]>;
  /** The loose references that the evaluator might have bound, had it not met one of its bounds. */
  cutShort: number[];
  /** Calls of a member whose name and receiver are both unknown. */
  reflective: number[];
  /** A sum of `NewSymbol`s: those that could add to `possible`, since some reference reaches whatever fits. */
  reaches: number;
}

export function linkFile(evaluation: Evaluation, hierarchy: Hierarchy, file: SourceFile): FileLinks {
  const { expressions, facts } = file;
  const { references } = facts;
  const resolver = evaluation.resolverOf(file);
  const links: FileLinks = {
    exact: new Links(),
    possible: new Links(),
    loose: new Map(),
    cutShort: [],
    reflective: [],
    reaches: 0,
  };
  const reachMembers = (reference: number, object: SymbolId) => {
    for (const member of literalMembers(evaluation.program, object)) links.possible.add(reference, member);
  };
  const reach = (reference: number, symbols: Iterable<SymbolId>) => {
    for (const symbol of symbols) {
      if (!isErased(evaluation, symbol)) links.possible.add(reference, symbol);
      reachMembers(reference, symbol);
    }
  };
  for (let reference = 0; reference < references.count; reference++) {
    const expr = references.expr(reference);
    const use = references.use(reference);
    if (expressions.op(expr) === Op.Computed) {
      const { symbols, isOpen, newSymbols } = computedTargets(evaluation, hierarchy, file, expr);
      reach(reference, symbols);
      links.reaches |= newSymbols;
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
        links.exact.add(reference, option.symbol);
        if (evaluation.program.children(option.symbol).length > 0 && handsOn(file, reference))
          reachMembers(reference, option.symbol);
      } else if (option.kind === 'module' && use === Use.Value) {
        reach(reference, option.exported());
        links.reaches |= NewSymbol.TopLevel;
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
export function isErased(evaluation: Evaluation, symbol: SymbolId): boolean {
  return evaluation.resolverOf(evaluation.program.fileOf(symbol)).isErased?.(symbol) ?? false;
}

/** The name by which a reference is matched when nothing else is known. */
export function referencedName({ expressions, facts }: SourceFile, reference: number): string {
  const expr = facts.references.expr(reference);
  return expressions.op(expr) === Op.Import
    ? facts.imports[expressions.importIndex(expr)]!.name
    : expressions.name(expr);
}

/** Shorter than this, a known part of a name would match too much to mean anything. */
const MIN_AFFIX = 2;

function computedTargets(evaluation: Evaluation, hierarchy: Hierarchy, file: SourceFile, expr: Expr) {
  const { program } = evaluation;
  const { expressions } = file;
  const prefix = expressions.prefix(expr);
  const suffix = expressions.suffix(expr);
  const fits = (name: string) => name.startsWith(prefix) && name.endsWith(suffix);
  const object = expressions.object(expr);
  const receiver = evaluation.dereference(evaluation.evaluate(file, object));
  const own =
    expressions.op(object) === Op.Definition ? file.firstSymbol + expressions.definitionIndex(object) : NO_SYMBOL;
  const reached =
    object === NOTHING
      ? program.topLevel(file)
      : own !== NO_SYMBOL && receiver.kind === 'record'
        ? program.children(own)
        : membersOf(evaluation, hierarchy, receiver);
  const symbols = reached.filter((symbol) => fits(program.definition(symbol).name));
  const isOpen = object !== NOTHING && optionsOf(receiver).some(({ kind }) => kind === 'unknown' || kind === 'opaque');
  const options = optionsOf(receiver);
  const hasOwnType = options.some((it) => it.kind === 'object' && program.fileOf(it.symbol).role !== 'prelude');
  const newSymbols =
    (options.some(({ kind }) => kind === 'module') ? NewSymbol.TopLevel : 0) | (hasOwnType ? NewSymbol.Members : 0);
  if (!isOpen || prefix.length + suffix.length < MIN_AFFIX) return { symbols, isOpen, newSymbols };
  for (const [name, namesakes] of program.byName) {
    if (fits(name)) symbols.push(...namesakes.filter((symbol) => program.fileOf(symbol).family === file.family));
  }
  return { symbols, isOpen: false, newSymbols: NewSymbol.TopLevel | NewSymbol.Members };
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
