// A file as the smallest pieces that can move apart, with what each needs of the others.
import { DefinitionFlag, dialectOf, isListing, readLayout, type Span, Use } from '@reforge/parser/internal';
import { groupBy, sum } from '../../../base/collections.ts';
import { baseName } from '../../../base/paths.ts';
import { wordsIn } from '../../../base/words.ts';
import { isCall, nameUses } from '../../../edit/move/selection.ts';
import { SourceText } from '../../../edit/text/source-text.ts';
import { contains, firstIndex } from '../../../edit/text/spans.ts';
import { components } from '../../../findings/cycles/knots.ts';
import { outsideUsers } from '../../../findings/god-files/parts.ts';
import { lineLimitOf } from '../../../findings/god-files/size.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import {
  isCallableKind,
  isTypeKind,
  NO_SYMBOL,
  type SourceFile,
  type SymbolId,
} from '../../../graph/resolve/program.ts';
import type { Splitting } from '../../../languages/contract/moving.ts';
import { supportOf } from '../../../languages/index.ts';
import { isUsedUnseen, whyFoundHere } from '../loading.ts';

export interface Piece {
  /** As `move_code` takes them. None for statements that declare nothing. */
  names: string[];
  spans: Span[];
  lines: number;
  /** `state` is a value that a call makes. */
  kind: 'type' | 'data' | 'state' | 'code';
  /** The pieces whose names it would have to import. */
  needs: Set<Piece>;
  /** The pieces that it refers to in any way. */
  uses: Set<Piece>;
  /** The other files that refer to it. */
  users: Set<SourceFile>;
  /** It would not work, or would not be found, in another file. */
  isPinned: boolean;
  /** The old file would have to import it, though none of the code there names it. */
  isLoadedByRest: boolean;
  /** It is one of the statements with which the file sets itself up. It leaves only if it must. */
  isSetUp: boolean;
}

/** In the file's order. */
export async function piecesOf(graph: Graph, file: SourceFile, rules: Splitting) {
  const text = graph.texts.read(file.path);
  const source = new SourceText(file.path, text, await readLayout({ dialect: dialectOf(file.path)!, text }));
  return { source, pieces: new PieceFinder(graph, file, source, rules).pieces() };
}

class PieceFinder {
  readonly #graph: Graph;
  readonly #file: SourceFile;
  readonly #source: SourceText;
  readonly #rules: Splitting;
  readonly #statements: readonly Span[];
  /** By the statement's index. */
  readonly #symbols: Map<number, SymbolId[]>;
  /** The statements that bind each bare name. */
  readonly #binders = new Map<string, number[]>();
  /** Files of one package see each other's names without imports. */
  readonly #sharesScope: boolean;

  constructor(graph: Graph, file: SourceFile, source: SourceText, rules: Splitting) {
    const { program, evaluator } = graph;
    this.#graph = graph;
    this.#file = file;
    this.#source = source;
    this.#rules = rules;
    this.#sharesScope = supportOf(file.language).loading.unit === 'package';
    this.#statements = source.statements.filter((it) => !rules.isBoilerplate(it, source));
    const own = program
      .symbolsIn(file)
      .filter((it) => program.parent(it) === NO_SYMBOL && !(program.definition(it).flags & DefinitionFlag.Local));
    this.#symbols = groupBy(own, (it) => this.#indexAt(program.definition(it).nameStart));
    const bindings = [
      ...own.filter((it) => evaluator.holderOf(it) === NO_SYMBOL).map((it) => program.definition(it)),
      // An import that the mover cannot copy, such as one under a condition, stays.
      ...file.facts.imports.map(({ alias, start }) => ({ name: alias, nameStart: start })),
    ];
    for (const [name, all] of groupBy(bindings, (it) => it.name)) {
      const places = all.map((it) => this.#indexAt(it.nameStart)).filter((it) => it >= 0);
      if (name && name !== '_' && places.length > 0) this.#binders.set(name, places);
    }
  }

  pieces(): Piece[] {
    const { program } = this.#graph;
    const groups = this.#inseparable()
      .map((it) => it.sort((a, b) => a - b))
      .sort((a, b) => a[0]! - b[0]!);
    const pieces = groups.map((it) => this.#pieceOf(it));
    const byStatement = new Map(groups.flatMap((group, at) => group.map((it) => [it, pieces[at]!] as const)));
    const join = (offset: number, statement: number, kind: 'needs' | 'uses') => {
      const [from, to] = [byStatement.get(this.#indexAt(offset)), byStatement.get(statement)];
      if (from && to && from !== to) from[kind].add(to);
    };
    for (const { name, offset, use } of this.#sharesScope ? [] : nameUses(this.#file))
      if (use !== Use.Export) for (const it of this.#binders.get(name) ?? []) join(offset, it, 'needs');
    for (const { symbol, offset, use } of boundReferences(this.#graph, this.#file))
      if (program.fileOf(symbol) === this.#file && !isListing(use))
        join(offset, this.#indexAt(program.definition(symbol).nameStart), 'uses');
    if (!this.#sharesScope) this.#markSetUp(pieces);
    return pieces;
  }

  /** Calls such as `load_dotenv()` above the first function may matter to every value that is made there. */
  #markSetUp(pieces: readonly Piece[]): void {
    const source = this.#source;
    const head = pieces.slice(
      0,
      Math.max(
        pieces.findIndex(({ names, kind }) => names.length > 0 && (kind === 'code' || kind === 'type')),
        0,
      ),
    );
    const calls = head.filter(({ names, spans }) => names.length === 0 && isCall(source.slice(spans[0]!)));
    const beginnings = calls.map(({ spans }) => source.slice(spans[0]!).split(/\r?\n/, 1)[0]!);
    const isNamed = (beginning: string) =>
      source.statements.filter((it) => source.slice(it).startsWith(beginning)).length === 1;
    if (calls.length === 0 || !beginnings.every(isNamed)) return;
    for (const [at, call] of calls.entries()) {
      call.names = [beginnings[at]!];
      call.isPinned = call.spans.length > 1 || this.#rules.staysPut(call.spans[0]!, source);
    }
    const setUp = head.filter((it) => calls.includes(it) || (it.kind === 'state' && it.names.length > 0));
    for (const [at, piece] of setUp.entries()) {
      for (const call of setUp.slice(0, at)) if (calls.includes(call)) piece.needs.add(call);
      piece.isSetUp = piece.isLoadedByRest = true;
    }
  }

  /** Overloads, a thing and its settings, a variable and the code that rebinds it, a small type and its methods. */
  #inseparable(): number[][] {
    const links = this.#statements.map((): number[] => []);
    const join = (all: readonly number[]) => {
      const [first, ...others] = new Set(all.filter((it) => it >= 0));
      for (const other of others) {
        links[first!]!.push(other);
        links[other]!.push(first!);
      }
    };
    for (const places of this.#binders.values()) join(places);
    for (const [at, statement] of this.#statements.entries()) {
      const owner = this.#binders.get(this.#rules.setting?.exec(this.#source.slice(statement))?.[1] ?? '');
      if (owner) join([at, ...owner]);
    }
    for (const [name, uses] of groupBy(this.#sharesScope ? [] : nameUses(this.#file), (it) => it.name))
      if (this.#binders.has(name) && uses.some(({ use }) => use === Use.Write))
        join([...this.#binders.get(name)!, ...uses.map(({ offset }) => this.#indexAt(offset))]);
    for (const { statements, isSmall } of this.#typesWithMethods()) if (isSmall) join(statements);
    return components(links);
  }

  /** Those whose methods are declared outside them. */
  #typesWithMethods(): { type: SymbolId; statements: number[]; isSmall: boolean }[] {
    const { program, evaluator } = this.#graph;
    const methods = [...this.#symbols.values()].flat().filter((it) => evaluator.holderOf(it) !== NO_SYMBOL);
    return [...groupBy(methods, (it) => evaluator.holderOf(it))]
      .filter(([type]) => program.fileOf(type) === this.#file)
      .map(([type, own]) => {
        const statements = [type, ...own].map((it) => this.#indexAt(program.definition(it).nameStart));
        return { type, statements, isSmall: this.#linesOf(statements) < 0.8 * lineLimitOf(this.#graph) };
      });
  }

  #pieceOf(indexes: readonly number[]): Piece {
    const graph = this.#graph;
    const { program, evaluator } = graph;
    const symbols = indexes.flatMap((it) => this.#symbols.get(it) ?? []);
    const spans = indexes.map((it) => this.#statements[it]!);
    const names = symbols.flatMap((symbol) => {
      const [holder, { name }] = [evaluator.holderOf(symbol), program.definition(symbol)];
      if (holder === NO_SYMBOL) return name === '_' ? [] : name;
      return symbols.includes(holder) ? [] : `${program.definition(holder).name}.${name}`;
    });
    const inside = program
      .symbolsIn(this.#file)
      .filter((it) => spans.some((span) => contains(span, program.definition(it).nameStart)));
    const hasFunction = this.#file.facts.functions.some(({ start }) => spans.some((it) => contains(it, start)));
    const kinds = symbols.map((it) => program.definition(it).kind);
    const isCode = kinds.some(isCallableKind) || (hasFunction && !kinds.every((it) => it === 'interface'));
    const makesCall = nameUses(this.#file).some(
      ({ offset, use }) => (use === Use.Call || use === Use.Qualifier) && spans.some((it) => contains(it, offset)),
    );
    const kind = isCode ? 'code' : kinds.length > 0 && kinds.every(isTypeKind) ? 'type' : makesCall ? 'state' : 'data';
    const isSought = symbols.some((it) => this.#isSought(it));
    // An application object is still found if the old file imports it.
    const mayLeave = kind === 'state' && supportOf(this.#file.language).moving?.exposesImports === true;
    const isLoose = (at: number) =>
      !this.#symbols.has(at) && !this.#rules.setting?.test(this.#source.slice(this.#statements[at]!));
    return {
      names: [...new Set(names)],
      spans,
      lines: this.#linesOf(indexes),
      kind,
      needs: new Set(),
      uses: new Set(),
      users: new Set(inside.flatMap((it) => outsideUsers(graph)[it] ?? [])),
      isPinned:
        names.length === 0 ||
        (isSought && !mayLeave) ||
        indexes.some(isLoose) ||
        spans.some((it) => this.#rules.staysPut(it, this.#source)) ||
        symbols.some((it) => this.#belongsHere(it, symbols)),
      isSetUp: isSought,
      isLoadedByRest: !this.#sharesScope && (isSought || symbols.some((it) => isUsedUnseen(graph, it))),
    };
  }

  /** The file is named for it, or a framework looks for it there. */
  #isSought(symbol: SymbolId): boolean {
    const { program, evaluator } = this.#graph;
    if (evaluator.holderOf(symbol) !== NO_SYMBOL) return false;
    const stem = baseName(this.#file.path).replace(/\.\w+$/, '');
    const isNamesake = wordsIn(program.definition(symbol).name).join() === wordsIn(stem).join();
    return isNamesake || (!this.#sharesScope && whyFoundHere(this.#graph, symbol) !== undefined);
  }

  /** It is what the file is for, or it would take along methods that are to be parted. */
  #belongsHere(symbol: SymbolId, company: readonly SymbolId[]): boolean {
    const { program, evaluator } = this.#graph;
    if (evaluator.holderOf(symbol) !== NO_SYMBOL) return false;
    const { name } = program.definition(symbol);
    const isMethodApart = (it: SymbolId) =>
      program.fileOf(it) === this.#file && program.parent(it) === NO_SYMBOL && !company.includes(it);
    return evaluator.ownMembers(symbol).some(isMethodApart) || this.#rules.isMain(name, this.#file);
  }

  /** With their comments, and a blank line after each. */
  #linesOf(indexes: readonly number[]): number {
    const source = this.#source;
    const spans = [...new Set(indexes)].flatMap((it) => (it < 0 ? [] : source.withComments(this.#statements[it]!)));
    return sum(spans.map(({ start, end }) => source.lineAt(end - 1) - source.lineAt(start) + 2));
  }

  /** -1 outside every statement. */
  #indexAt(offset: number): number {
    const at = firstIndex(this.#statements, ({ end }) => end > offset);
    return this.#statements[at] && contains(this.#statements[at], offset) ? at : -1;
  }
}

export function linesOf(pieces: Iterable<Piece>): number {
  return sum([...pieces].map(({ lines }) => lines));
}
