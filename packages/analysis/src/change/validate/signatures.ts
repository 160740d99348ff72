// What a changed signature does to its users: calls that no longer fit, lost access, and types to look at.
import { isListing, Op, Use, VISIBILITIES } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { Comparison } from '../../graph/comparison.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Entry } from '../../graph/pairing.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Found, Missed } from '../../languages/contract/faults.ts';
import { misfitsIn } from './call-fit.ts';
import { arityOf, formsOf } from './parameters.ts';
import type { Validation } from './result.ts';
import { isRetyped } from './retyped.ts';
import { rulesOf } from './rules.ts';

export type Review = Found<NonNullable<Validation['needs_review']>[number]>;

interface SymbolUse {
  symbol: SymbolId;
  reference: number;
  line: number;
}

export class SignatureChanges {
  readonly #comparison: Comparison;
  /** Symbols of the new graph whose calls are checked in every file. */
  readonly #reshaped = new Set<SymbolId>();
  readonly #narrowed = new Set<SymbolId>();
  readonly #retyped = new Set<SymbolId>();
  /** Functions that need more arguments than before, or take fewer. */
  readonly #tightened = new Set<SymbolId>();
  #byCallee: Map<SymbolId, SymbolId[]> | undefined;
  /** The types that were reshaped with all their subtypes, and those whose members of a name were, with the inherited. */
  readonly #reshapedLines = new Set<SymbolId>();
  readonly #reshapedNames = new Set<string>();

  constructor(comparison: Comparison) {
    this.#comparison = comparison;
    const { before, after, olds, news, pairs } = comparison;
    for (const old of olds) {
      const current = pairs.get(old)?.symbol;
      const holder = comparison.newSymbol(before.evaluator.holderOf(old.symbol));
      // With an overload or a constructor gone, its calls fall to the others.
      if (current === undefined) this.#reshapeMembers(holder, old.name);
      if (current === undefined && old.sort === 'constructor') this.#noteLostConstructor(old.symbol, holder);
      if (old.sort === 'callable' && pairs.get(old)?.name !== old.name) this.#noteLostOverload(old, holder);
      // The fields of a record or a data class are its parameters.
      if (old.sort === 'field' && old.text() !== pairs.get(old)?.text()) this.#reshapeType(holder);
      if (current === undefined || old.text() === pairs.get(old)!.text()) continue;
      if (parametersOf(before, old.symbol) !== parametersOf(after, current)) this.#reshape(current);
      if (isRetyped(before, old.symbol, after, current)) this.#retyped.add(current);
      const [was, is] = [arityOf(before, old.symbol), arityOf(after, current)];
      if (was && is && (is.least > was.least || is.most < was.most)) this.#tightened.add(current);
      if (narrowness(after, current) > narrowness(before, old.symbol)) this.#narrowed.add(current);
    }
    for (const { symbol } of news) if (comparison.oldSymbol(symbol) === NO_SYMBOL) this.#reshape(symbol);
  }

  /** Calls that do not fit and hidden symbols that are still used, unless that was so before. */
  missedIn(file: SourceFile): Missed[] {
    return [...this.#misfits(file), ...this.#hidden(file)];
  }

  /** Uses that the change did not touch, and that cannot be checked. */
  toReviewIn(file: SourceFile): Review[] {
    const { after, changed } = this.#comparison;
    const seen = new Set<SymbolId>();
    return [...(changed.has(file.path) ? [] : this.#usesIn(file, this.#retyped)), ...this.#uncounted(file)]
      .filter(({ symbol }) => !seen.has(symbol) && seen.add(symbol))
      .map(({ symbol, line }) => ({
        file: file.path,
        line,
        reason: `uses ${qualifiedName(after, symbol)}, whose signature changed`,
        cause: after.program.fileOf(symbol).path,
      }));
  }

  /** Of a function whose arity changed: as a value, in a macro, with a spread, or on a receiver of unknown type. */
  #uncounted(file: SourceFile): SymbolUse[] {
    if (this.#tightened.size === 0) return [];
    const { before, after } = this.#comparison;
    const { calls, references, definitions, lineStarts } = file.facts;
    const counted = new Set<string>();
    for (let at = 0; at < calls.count; at++)
      counted.add(`${file.expressions.callee(calls.expr(at))} ${lineOf(file, calls.offset(at))}`);
    const uses = this.#usesIn(file, this.#tightened).filter(
      (it) => !counted.has(`${references.expr(it.reference)} ${it.line}`),
    );
    for (const symbol of this.#tightenedIn(file)) {
      // With its parameters shifted, a call may fit by number and no longer by type.
      if (this.#retyped.has(symbol)) uses.push(...this.#callsOf(file, symbol));
      const { name } = after.program.definition(symbol);
      const { least, most } = arityOf(after, symbol)!;
      const loose = after.program.byName.get(name)!.length === 1 ? after.links(file).loose.get(name) : undefined;
      for (const reference of loose ?? []) {
        const count = file.expressions.want(references.expr(reference));
        const isCall = references.use(reference) === Use.Call;
        if (isCall && (count < least || count > most) && after.couldMean(file, reference, symbol))
          uses.push({ symbol, reference, line: lineOf(file, references.offset(reference)) });
      }
    }
    const old = uses.length > 0 ? this.#comparison.oldFile(file) : undefined;
    if (!old) return [];
    const [then, now] = [before.texts.read(old.path), after.texts.read(file.path)];
    return uses.filter(({ line, reference }) => {
      const owner = definitions[references.owner(reference)];
      return then.includes(
        owner ? now.slice(owner.start, owner.end) : now.slice(lineStarts[line - 1], lineStarts[line]),
      );
    });
  }

  /** Those that the file may use, so that a change of many functions does not try each in every file. */
  #tightenedIn(file: SourceFile): SymbolId[] {
    const { after } = this.#comparison;
    const { exact, loose } = after.links(file);
    const bound = [...new Set(exact.symbols)];
    this.#byCallee ??= groupBy(this.#tightened, (symbol) => this.#calleeOf(symbol));
    const named = [...loose.keys()].flatMap((name) => after.program.byName.get(name)?.[0] ?? []);
    const found = [
      ...bound.flatMap((it) => this.#byCallee!.get(it) ?? []),
      ...named.filter((it) => this.#tightened.has(it)),
    ];
    return [...new Set(found)].sort((a, b) => a - b);
  }

  /** A constructor is called by the name of its type. */
  #calleeOf(symbol: SymbolId): SymbolId {
    const { program, evaluator } = this.#comparison.after;
    return program.definition(symbol).kind === 'constructor' ? evaluator.holderOf(symbol) : symbol;
  }

  #callsOf(file: SourceFile, symbol: SymbolId): SymbolUse[] {
    const isCall = ({ reference }: SymbolUse) => file.facts.references.use(reference) === Use.Call;
    return this.#usesIn(file, new Set([this.#calleeOf(symbol)])).filter(isCall);
  }

  #misfits(file: SourceFile): Missed[] {
    const { before, after, changed } = this.#comparison;
    const isEdited = changed.has(file.path);
    if (!isEdited && this.#usesIn(file, this.#reshaped).length === 0) return [];
    const misfits = misfitsIn(after, file, (callee) => isEdited || this.#reshaped.has(callee));
    const old = misfits.length > 0 ? this.#comparison.oldFile(file) : undefined;
    const known = new Set(old && misfitsIn(before, old, () => true).map(({ shape }) => shape));
    return misfits.flatMap(({ offset, callee, signature, problem, shape, doubt }) => {
      // A doubtful call says something only if the signature changed under it.
      const isReshaped = this.#reshaped.has(callee) && this.#comparison.oldSymbol(callee) !== NO_SYMBOL;
      if (known.has(shape) || (doubt && !isReshaped)) return [];
      const symbol = qualifiedName(after, callee);
      const cause = after.program.fileOf(signature).path;
      const place = { file: file.path, line: lineOf(file, offset) };
      return { ...place, symbol, certainty: 'exact', reason: `${symbol} ${problem}`, cause, ...(doubt && { doubt }) };
    });
  }

  #hidden(file: SourceFile): Missed[] {
    const { after } = this.#comparison;
    return this.#usesIn(file, this.#narrowed).flatMap(({ symbol: id, line }) => {
      const home = after.program.fileOf(id);
      const { name, visibility } = after.program.definition(id);
      const isErased = rulesOf(file).erasesPrivacy && visibility === 'private' && after.isMemberLike(id);
      const isHidden = isErased ? home !== file : !after.canSee(file, id);
      // Only types tell overloads apart, so one that is still visible may be meant.
      const holder = after.evaluator.holderOf(id);
      const namesakes = holder === NO_SYMBOL ? [] : after.evaluator.ownMembers(holder, name);
      if (!isHidden || namesakes.some((it) => it !== id && after.canSee(file, it))) return [];
      const symbol = qualifiedName(after, id);
      const doubt = isErased && file.role === 'test' && { doubt: 'a test may cast that away' };
      const reason = `${symbol} is ${visibility} now`;
      return { file: file.path, line, symbol, certainty: 'exact', reason, cause: home.path, ...doubt };
    });
  }

  #usesIn(file: SourceFile, symbols: ReadonlySet<SymbolId>): SymbolUse[] {
    const { exact } = this.#comparison.after.links(file);
    const { references } = file.facts;
    const uses = [];
    for (let at = 0; symbols.size > 0 && at < exact.count; at++) {
      const [reference, symbol] = [exact.reference(at), exact.symbol(at)];
      const use = references.use(reference);
      if (symbols.has(symbol) && !isListing(use))
        uses.push({ symbol, reference, line: lineOf(file, references.offset(reference)) });
    }
    return uses;
  }

  #reshape(symbol: SymbolId): void {
    const { program, evaluator } = this.#comparison.after;
    const { kind } = program.definition(symbol);
    this.#reshaped.add(symbol);
    if (kind === 'constructor' || kind === 'field') this.#reshapeType(evaluator.holderOf(symbol));
  }

  #reshapeType(type: SymbolId): void {
    if (type === NO_SYMBOL) return;
    const pending = [type];
    for (const it of pending) {
      if (this.#reshapedLines.has(it)) continue;
      this.#reshapedLines.add(it);
      this.#reshaped.add(it);
      for (const heir of this.#comparison.after.hierarchy.children(it)) pending.push(heir);
    }
  }

  /** Its calls still fit an overload of the same length, but only by number. */
  #noteLostOverload({ symbol: old, name }: Entry, type: SymbolId): void {
    const { before, after } = this.#comparison;
    if (type === NO_SYMBOL || !after.evaluator.resolverOf(after.program.fileOf(type)).semantics.hasOverloads) return;
    this.#reshapeMembers(type, name);
    for (const other of after.evaluator.ownMembers(type, name))
      if (arityOf(after, other)?.count === arityOf(before, old)?.count) this.#retyped.add(other);
  }

  /** Its arguments now go to a constructor that may lie outside the repository. */
  #noteLostConstructor(old: SymbolId, type: SymbolId): void {
    const { before, after } = this.#comparison;
    if (type !== NO_SYMBOL && arityOf(before, old)?.count && formsOf(after, type).length === 0) this.#retyped.add(type);
  }

  #reshapeMembers(type: SymbolId, name: string): void {
    if (type === NO_SYMBOL) return;
    const { evaluator, hierarchy } = this.#comparison.after;
    this.#reshapeType(type);
    const pending = [type];
    for (const it of pending) {
      if (this.#reshapedNames.has(`${it} ${name}`)) continue;
      this.#reshapedNames.add(`${it} ${name}`);
      for (const member of evaluator.ownMembers(it, name)) this.#reshape(member);
      pending.push(...hierarchy.parents(it));
    }
  }
}

/** The names and flags of every form of a function. */
function parametersOf({ program }: Graph, symbol: SymbolId): string {
  const { expressions } = program.fileOf(symbol);
  const describe = (value: number): string => {
    if (expressions.op(value) === Op.Union)
      return `${describe(expressions.left(value))}|${describe(expressions.right(value))}`;
    const fields = expressions.op(value) === Op.Function ? expressions.parameters(value) : [];
    return fields.map((it) => `${expressions.name(it)} ${expressions.fieldFlags(it)}`).join();
  };
  return `${describe(program.definition(symbol).value)} ${program.definition(symbol).flags}`;
}

function narrowness({ program }: Graph, symbol: SymbolId): number {
  return VISIBILITIES.indexOf(program.definition(symbol).visibility);
}
