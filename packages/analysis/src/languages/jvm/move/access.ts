// Java's package-private and protected members, which a file loses sight of when it changes package.

import { DefinitionFlag, Op } from '@reforge/parser/internal';
import { baseName } from '../../../base/paths.ts';
import { listed, type Move, refuse } from '../../../edit/move/move.ts';
import { contains, spanFrom } from '../../../edit/text/spans.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import { qualifiedName } from '../../../graph/find-symbol.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { optionsOf } from '../../../graph/resolve/values.ts';
import { constructorsCalled } from './constructors.ts';

const READS_PROPERTIES =
  /jackson|^java\.beans|\.bind\.annotation\.(?:RestController|ResponseBody)|^jakarta\.(?:json|xml)\.bind/;

/** Makes public what the file and its old package use of each other, and reviews what they only may use. */
export async function widenAccess(move: Move, neighbours: readonly SourceFile[]): Promise<void> {
  const { graph } = move;
  const { program, hierarchy } = graph;
  const access = new Access(move, new Set(neighbours));
  for (const file of [move.from, ...neighbours]) access.read(file);
  const { widened, doubts } = access;
  // An override may not be less visible than what it overrides.
  for (const symbol of widened)
    for (const it of program.definition(symbol).kind === 'method' ? hierarchy.overriding(symbol) : [])
      if (program.definition(it).visibility !== 'public' && program.fileOf(it).language === 'java') widened.add(it);
  const done = new Set<string>();
  for (const symbol of widened) await makePublic(move, symbol, done);
  for (const { file, offset, symbol } of doubts.values())
    if (!widened.has(symbol))
      move.review(
        file.path,
        offset,
        `this may use ${qualifiedName(graph, symbol)}, which is visible in its package alone`,
      );
  reviewProperties(move, widened);
  reviewOverloads(move, widened, neighbours);
  const names = [...widened].map((it) => qualifiedName(graph, it));
  if (names.length > 0) move.draft.warn(`Now public, since they are used across the two packages: ${listed(names)}.`);
}

/** A call from another package may prefer an overload that it could not see. */
function reviewOverloads(move: Move, widened: ReadonlySet<SymbolId>, neighbours: readonly SourceFile[]): void {
  const { graph, from } = move;
  const { program } = graph;
  const arityOf = (symbol: SymbolId) => {
    const { expressions } = program.fileOf(symbol);
    return expressions.parameters(program.definition(symbol).value).length;
  };
  for (const symbol of [...widened].filter((it) => program.definition(it).kind === 'method')) {
    const { name } = program.definition(symbol);
    const rivals = program
      .children(program.parent(symbol), name)
      .filter((it) => program.definition(it).visibility === 'public' && arityOf(it) === arityOf(symbol));
    const calls = (file: SourceFile) => graph.links(file).exact.symbols.some((it) => rivals.includes(it));
    const caller = rivals.length > 0 && move.files.find((it) => it !== from && !neighbours.includes(it) && calls(it));
    if (caller)
      move.reviewSymbol(symbol, `${name} would be public, and ${move.show(caller.path)} may then call this overload`);
  }
}

/** A method overrides a package-private one only from inside that one's package. */
export function reviewNewOverrides(move: Move, home: string): void {
  const { program, hierarchy } = move.graph;
  const methodsOf = (type: SymbolId) => program.children(type).filter((it) => program.definition(it).kind === 'method');
  for (const type of program.symbolsIn(move.from).filter((it) => isTypeKind(program.definition(it).kind))) {
    const isThere = (it: SymbolId) =>
      program.fileOf(it).facts.packageName === home && program.fileOf(it).language === 'java';
    const bases = hierarchy.ancestors(type).filter(isThere);
    const heirs = hierarchy.descendants(type).filter(isThere);
    const pairs = [...bases.map((it) => [it, type] as const), ...heirs.map((it) => [type, it] as const)];
    for (const [base, heir] of pairs)
      for (const { name } of methodsOf(base)
        .map((it) => program.definition(it))
        .filter((it) => it.visibility === 'internal'))
        for (const it of program.children(heir, name))
          move.reviewSymbol(it, `this may now override ${qualifiedName(move.graph, base)}.${name}`);
  }
}

/** Jackson and JavaBeans take the public fields and getters of a class for its properties. */
function reviewProperties(move: Move, widened: ReadonlySet<SymbolId>): void {
  const { program } = move.graph;
  const isRead = move.files.some(({ facts }) =>
    facts.imports.some(({ specifier }) => READS_PROPERTIES.test(specifier)),
  );
  for (const symbol of isRead ? widened : []) {
    const { name, kind, flags } = program.definition(symbol);
    if (!(flags & DefinitionFlag.Static) && (kind === 'field' || (kind === 'method' && /^(?:get|is)[A-Z]/.test(name))))
      move.reviewSymbol(symbol, `${name} would be public, and so a property to a serialiser`);
  }
}

class Access {
  readonly widened = new Set<SymbolId>();
  /** One for each file and symbol. */
  readonly doubts = new Map<string, { file: SourceFile; offset: number; symbol: SymbolId }>();
  readonly #move: Move;
  readonly #neighbours: ReadonlySet<SourceFile>;

  constructor(move: Move, neighbours: ReadonlySet<SourceFile>) {
    this.#move = move;
    this.#neighbours = neighbours;
  }

  read(file: SourceFile): void {
    const { graph } = this.#move;
    const { program, hierarchy } = graph;
    const { exact, possible, loose } = graph.links(file);
    const text = graph.texts.read(file.path);
    for (let at = 0; at < exact.count; at++) this.#readUse(file, text, exact.reference(at), exact.symbol(at));
    for (let at = 0; at < possible.count; at++) this.#doubt(file, possible.reference(at), possible.symbol(at));
    for (const [name, references] of loose)
      for (const symbol of (program.byName.get(name) ?? []).filter((it) => this.#crosses(file, it)))
        for (const it of references)
          if (graph.couldMean(file, it, symbol) && !isLabel(file, text, it)) this.#doubt(file, it, symbol);
    for (const { symbol, offset, isSuper, isAnonymous } of constructorsCalled(this.#move, file, text)) {
      // An anonymous class is an heir. In Kotlin, the braces would be a lambda.
      const isInherited =
        isAnonymous && file.language === 'java' && program.definition(symbol).visibility === 'protected';
      if (!isInherited && this.#isHidden(file, symbol, offset, isSuper)) this.widened.add(symbol);
    }
    for (const member of program.symbolsIn(file).filter((it) => program.definition(it).kind === 'method'))
      for (const base of hierarchy.overridden(member))
        if (this.#crosses(file, base) && program.definition(base).visibility === 'internal') this.widened.add(base);
  }

  #readUse(file: SourceFile, text: string, reference: number, symbol: SymbolId): void {
    const { graph } = this.#move;
    const { program, evaluator, hierarchy } = graph;
    const home = program.fileOf(symbol);
    if (home.language !== 'java' || (home !== this.#move.from && !this.#neighbours.has(home))) return;
    const [expr, offset] = [file.facts.references.expr(reference), file.facts.references.offset(reference)];
    const isMember = file.expressions.op(expr) === Op.Member;
    // An heir may use a protected member of its own instance only.
    const isOwn = !isMember || /\b(?:this|super)\.\s*$/.test(text.slice(Math.max(offset - 40, 0), offset));
    if (this.#isHidden(file, symbol, offset, isOwn)) this.widened.add(symbol);

    const [holder, { visibility, start, signatureEnd }] = [program.parent(symbol), program.definition(symbol)];
    if (holder === NO_SYMBOL) return;
    const receiver = isMember && evaluator.dereference(evaluator.evaluate(file, file.expressions.object(expr)));
    const types = receiver
      ? optionsOf(receiver).flatMap((it) => (it.kind === 'object' ? it.symbol : []))
      : this.#typesAround(file, offset);
    // A member is out of reach while the class of the value that has it is.
    for (const type of isMember ? types : []) if (this.#isHidden(file, type, offset, true)) this.widened.add(type);
    // A class in another package inherits nothing that is package-private, and so passes none of it on.
    const between = types
      .flatMap((it) => [it, ...hierarchy.ancestors(it)])
      .filter((it) => hierarchy.ancestors(it).includes(holder));
    if (visibility === 'internal' && between.some((it) => this.#crosses(home, it))) this.widened.add(symbol);
    // A lambda implements an interface without naming it.
    if (!/^\w+\([^;]*?(?:->|::)/.test(text.slice(offset, offset + 400))) return;
    for (const { symbol: type, offset: at } of boundReferences(graph, home)) {
      const isParameter = contains({ start, end: signatureEnd }, at) && program.definition(type).kind === 'interface';
      if (isParameter && this.#isHidden(file, type, offset, true)) this.widened.add(type);
    }
  }

  #doubt(file: SourceFile, reference: number, symbol: SymbolId): void {
    const [offset, key] = [file.facts.references.offset(reference), `${file.id} ${symbol}`];
    if (!this.doubts.has(key) && this.#isHidden(file, symbol, offset, true) && !this.#isShutIn(symbol))
      this.doubts.set(key, { file, offset, symbol });
  }

  /** Another file reaches a member of a private class only through an heir that is not private. */
  #isShutIn(symbol: SymbolId): boolean {
    const { program, hierarchy } = this.#move.graph;
    const holder = program.parent(symbol);
    const isPrivate = (it: SymbolId) => program.definition(it).visibility === 'private';
    return holder !== NO_SYMBOL && isPrivate(holder) && hierarchy.descendants(holder).every(isPrivate);
  }

  /** Whether the move parts the file from the symbol. */
  #crosses(file: SourceFile, symbol: SymbolId): boolean {
    const { from, graph } = this.#move;
    const home = graph.program.fileOf(symbol);
    return file === from ? this.#neighbours.has(home) : home === from;
  }

  #isHidden(file: SourceFile, symbol: SymbolId, offset: number, mayInherit: boolean): boolean {
    const { program, hierarchy } = this.#move.graph;
    if (!this.#crosses(file, symbol) || program.fileOf(symbol).language !== 'java') return false;
    const { visibility } = program.definition(symbol);
    const isHeir = () =>
      this.#typesAround(file, offset).some((it) => hierarchy.ancestors(it).includes(program.parent(symbol)));
    return visibility === 'internal' || (visibility === 'protected' && !(mayInherit && isHeir()));
  }

  #typesAround(file: SourceFile, offset: number): SymbolId[] {
    return file.facts.definitions.flatMap((it, index) =>
      isTypeKind(it.kind) && contains(it, offset) ? file.firstSymbol + index : [],
    );
  }
}

/** A bare `case` label that nothing in scope declares is an enum's constant, and so public. */
function isLabel({ language, expressions, facts: { references } }: SourceFile, text: string, at: number): boolean {
  const offset = references.offset(at);
  const followsCase = /\bcase\s+$/.test(text.slice(Math.max(offset - 20, 0), offset));
  return language === 'java' && expressions.op(references.expr(at)) === Op.Name && followsCase;
}

async function makePublic(move: Move, symbol: SymbolId, done: Set<string>): Promise<void> {
  const { program } = move.graph;
  const { path } = program.fileOf(symbol);
  const { name, parent, start, nameStart } = program.definition(symbol);
  if (parent < 0 && baseName(path) !== `${name}.java`)
    refuse(
      `${name} would be used from another package, and cannot be public in ${move.show(path)}`,
      'give it a file of its own first',
    );
  const file = await move.open(path);
  // Of several fields in one declaration, each may start at its own name.
  const from =
    start < nameStart ? start : Math.max(...[';', '{', '}'].map((it) => file.code.lastIndexOf(it, start))) + 1;
  const head = file.code.slice(from, nameStart);
  const narrower = /\bprotected\b/.exec(head);
  const at = from + (narrower?.index ?? annotationsLength(head));
  if (done.has(`${path} ${at}`)) return;
  done.add(`${path} ${at}`);
  file.replace(spanFrom(at, narrower?.[0] ?? ''), narrower ? 'public' : 'public ');
}

function annotationsLength(head: string): number {
  let flat = head;
  while (/\([^()]*\)/.test(flat)) flat = flat.replace(/\([^()]*\)/g, (it) => ' '.repeat(it.length));
  return /^\s*(?:@(?!interface\b)[\w.]+\s*)*/.exec(flat)![0].length;
}
