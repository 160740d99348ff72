// The top-level statements that a move takes out of a file, and the names that pass between them and the rest.
import { type Definition, Op, type Span, TOP_LEVEL, Use } from '@reforge/parser/internal';
import { derived, groupBy, memoize } from '../../base/collections.ts';
import { findSymbol, qualifiedName } from '../../graph/find-symbol.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { EditedFile } from '../text/edited-file.ts';
import { contains } from '../text/spans.ts';
import { listed, type Move, refuse } from './move.ts';

/** A bare name that no local binds. */
export interface NameUse {
  name: string;
  offset: number;
  use: Use;
}

export interface SelectionRules {
  /** A comment that speaks of the whole file, though it may stand directly above its first declaration. */
  pragma: RegExp | undefined;
  /** A method that is declared outside its type may move without it. */
  movesMethods: boolean;
  /** Uses that a compiler adds. */
  unwritten: readonly NameUse[];
}

const FILE_COMMENT = /^#!|copyright|\blicen[cs]e|SPDX|@file/i;

export class Selection {
  readonly file: EditedFile;
  readonly #move: Move;
  readonly #pragma: RegExp | undefined;
  readonly #statements = new Set<Span>();
  readonly #allUses: readonly NameUse[];

  /** Takes each named symbol, with the methods that the file attaches to it. */
  constructor(move: Move, file: EditedFile, names: readonly string[], rules: SelectionRules) {
    this.#pragma = rules.pragma;
    this.#allUses = [...nameUses(move.from), ...rules.unwritten];
    this.#move = move;
    this.file = file;
    const { program } = move.graph;
    for (const name of names.filter((it) => !isCall(it))) {
      const own = program.topLevel(move.from, name);
      for (const symbol of own.length > 0 ? own : findSymbol(move.view, { symbol: name, file: move.show(file.path) })) {
        const isMember = program.parent(symbol) !== NO_SYMBOL;
        if (isMember || (!rules.movesMethods && move.graph.evaluator.holderOf(symbol) !== NO_SYMBOL))
          refuse(
            `${qualifiedName(move.graph, symbol)} is not at the top level`,
            'move what holds it, or split that by hand',
          );
        this.take(symbol);
      }
    }
    for (const call of names.filter(isCall)) this.#takeCall(call);
  }

  /** In the file's order. */
  get statements(): Span[] {
    return [...this.#statements].sort((a, b) => a.start - b.start);
  }

  /** The text of each statement, and the same without comments and the contents of strings. */
  get texts(): string[] {
    return this.statements.map((it) => this.file.slice(it));
  }

  get codes(): string[] {
    return this.statements.map(({ start, end }) => this.file.code.slice(start, end));
  }

  /** The top-level definitions that move, and those that stay, by name. */
  get moving(): Map<string, Definition[]> {
    return this.#definitions(true);
  }

  get staying(): Map<string, Definition[]> {
    return this.#definitions(false);
  }

  statementAt(offset: number): Span {
    return this.file.statements.find((it) => contains(it, offset))!;
  }

  take(symbol: SymbolId): void {
    const { graph, from } = this.#move;
    const attached = graph.evaluator.ownMembers(symbol).filter((it) => graph.program.fileOf(it) === from);
    for (const { start, end } of [symbol, ...attached].map((it) => graph.program.definition(it)))
      for (const statement of this.file.statements)
        if (statement.start < end && start < statement.end) this.takeStatement(statement);
  }

  takeAll(test: (statement: Span) => boolean): void {
    for (const statement of this.file.statements.filter(test)) this.takeStatement(statement);
  }

  takeStatement(statement: Span): void {
    const { from, symbols } = this.#move;
    if (!this.file.standsAlone(statement))
      refuse(
        `${this.file.slice(statement).split('\n', 1)[0]} shares a line with other code`,
        'give it a line of its own',
      );
    this.#statements.add(statement);
    from.facts.definitions.forEach(({ nameStart }, index) => {
      if (contains(statement, nameStart)) symbols.add(from.firstSymbol + index);
    });
  }

  /** `Thing.setting = value` belongs with `Thing`. The pattern's first group is the name that a statement assigns to. */
  takeAssignments(pattern: RegExp): void {
    const { file, moving } = this;
    for (const statement of file.statements)
      if (moving.has(pattern.exec(file.slice(statement))?.[1] ?? '')) this.takeStatement(statement);
  }

  /** The first statement that declares a name which stays. */
  declarationOf(name: string): Span {
    return this.statementAt(this.staying.get(name)![0]!.nameStart);
  }

  /** A type in a doc comment counts with its declaration. */
  holds(offset: number): boolean {
    for (const statement of this.#statements) if (contains(this.#linesOf(statement), offset)) return true;
    return false;
  }

  /** The uses of bare names in the moving code, or in the rest, by name. */
  uses(isMoving: boolean): Map<string, NameUse[]> {
    return this.#usesAt(this.#statements.size)[Number(isMoving)]!;
  }

  /** The staying names that the moving code needs, and all that those need in turn. */
  neededInTurn(): string[] {
    const { staying } = this;
    const needed = new Set([...this.uses(true).keys()].filter((it) => staying.has(it)));
    for (const name of needed) {
      const spans = staying.get(name)!.map(({ nameStart }) => this.statementAt(nameStart));
      for (const it of this.#allUses)
        if (staying.has(it.name) && spans.some((span) => contains(span, it.offset))) needed.add(it.name);
    }
    return [...needed];
  }

  /** Takes the helpers that only the moving code uses, as far as `mayMove` lets them. */
  takeHelpers(mayMove: (name: string) => boolean): void {
    const { graph, from } = this.#move;
    const { staying } = this;
    const helpers = new Set(this.neededInTurn().filter(mayMove));
    const spansOf = (name: string) => staying.get(name)!.map(({ nameStart }) => this.statementAt(nameStart));
    const uses = this.uses(false);
    for (let count = -1; count !== helpers.size; ) {
      count = helpers.size;
      const spans = [...helpers].flatMap(spansOf);
      const isInHelper = (offset: number) => spans.some((it) => contains(it, offset));
      const isReached = (name: string) =>
        this.uses(true).has(name) ||
        uses.get(name)?.some(({ offset }) => !spansOf(name).some((it) => contains(it, offset)));
      const hasOthers = (name: string) =>
        [...staying].some(([other]) => !helpers.has(other) && spansOf(other).some((it) => spansOf(name).includes(it)));
      for (const name of helpers)
        if (uses.get(name)?.some(({ offset }) => !isInHelper(offset)) || !isReached(name) || hasOthers(name))
          helpers.delete(name);
    }
    for (const name of helpers) for (const symbol of graph.program.topLevel(from, name)) this.take(symbol);
  }

  /** Takes the statements out of the file. Neighbours keep the space between them, and others get `gap` blank lines. */
  cut(gap: number): string {
    const { file } = this;
    let end = -1;
    const parts = this.statements.map((statement) => {
      const lines = this.#linesOf(statement);
      const between = end < 0 ? '' : file.text.slice(end, lines.start);
      end = lines.end;
      return (between.trim() ? '\n'.repeat(gap) : between) + file.cutLines(lines);
    });
    return parts.join('');
  }

  /** Says what goes along unasked. */
  warnOfCompany(asked: readonly string[]): void {
    const others = [...this.moving.keys()].filter((it) => !asked.includes(it));
    if (others.length > 0 && !this.#move.isMerge)
      this.#move.draft.warn(`Also moved, since they belong with the rest: ${listed(others)}.`);
  }

  #takeCall(beginning: string): void {
    const { file } = this;
    const found = file.statements.filter((it) => file.slice(it).startsWith(beginning));
    if (found.length !== 1)
      refuse(
        `${found.length} top-level statements of ${this.#move.source} begin with ${beginning}`,
        'give the beginning of one',
      );
    if (this.#move.symbols.size === 0) refuse(`${beginning} declares nothing`, 'name a symbol for it to go with');
    this.takeStatement(found[0]!);
  }

  /** Statements are only ever added, so their number tells whether this still holds. */
  readonly #usesAt = memoize((_count: number) =>
    [false, true].map((isMoving) => {
      const uses = this.#allUses.filter(({ offset }) => this.holds(offset) === isMoving);
      return groupBy(uses, ({ name }) => name);
    }),
  );

  readonly #linesOf = derived((statement: Span): Span => {
    const { file } = this;
    const lines = file.withComments(statement);
    const above = file.layout.comments.filter((it) => contains(lines, it.start) && it.end <= statement.start);
    const isFirst = statement === file.statements[0];
    const isOfFile = (comment: string) => FILE_COMMENT.test(comment) || this.#pragma?.test(comment);
    const header = isFirst ? above.findLast((it) => isOfFile(file.slice(it))) : undefined;
    return header ? { ...lines, start: file.linesOf(header).end } : lines;
  });

  #definitions(isMoving: boolean): Map<string, Definition[]> {
    const { graph, from, symbols } = this.#move;
    const definitions = graph.program
      .topLevel(from)
      .filter((it) => symbols.has(it) === isMoving)
      .map((it) => graph.program.definition(it));
    const named = definitions.filter(({ parent, kind }) => parent === TOP_LEVEL && kind !== 'field');
    return groupBy(named, ({ name }) => name);
  }
}

/** A statement that declares nothing, such as `load_dotenv()`, is named by its beginning. */
export function isCall(name: string): boolean {
  return /^[\p{L}_$][\p{L}\d_$.]*\(/u.test(name);
}

export const nameUses = derived(({ facts: { references }, expressions }: SourceFile): NameUse[] => {
  const uses: NameUse[] = [];
  for (let at = 0; at < references.count; at++) {
    const [expr, offset, use] = [references.expr(at), references.offset(at), references.use(at) as Use];
    if (expressions.op(expr) === Op.Name && use !== Use.Import)
      uses.push({ name: expressions.name(expr), offset, use });
  }
  return uses;
});

/** The licence and the pragmas with which a file begins, which a file split from it needs too. */
export function headerOf(file: EditedFile, pragma?: RegExp): string {
  const top = file.statements[0]?.start ?? 0;
  const blocks = file.text
    .slice(0, file.lineStart(top))
    .replace(/^#!.*\n/, '')
    .split(/(?<=\n)\s*\n|(?<=\*\/\r?\n)/);
  return blocks.filter((it) => /copyright|\blicen[cs]e\b|SPDX/i.test(it) || pragma?.test(it)).join(file.eol);
}
