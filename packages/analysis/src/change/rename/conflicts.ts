// Refuses a rename of what must keep its name, to a name that is invalid or taken, or that changes what code means.

import { ReforgeError } from '@reforge/host/internal';
import { DefinitionFlag } from '@reforge/parser/internal';
import { bindingsOf } from '../../edit/references.ts';
import { OTHER_NAME, type Refusal, UNNAMED } from '../../edit/rename/refusals.ts';
import type { Rename } from '../../edit/rename/rename.ts';
import type { Subject } from '../../edit/rename/subject.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { referencedName } from '../../graph/links.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Renaming, ScopeRules } from '../../languages/contract/renaming.ts';

/** Throws `CANNOT_RENAME` if the name is not the repository's to choose. */
export function assertRenamable(view: View, rules: Renaming, { graph, symbols }: Subject): void {
  const whyFixed = (symbol: SymbolId): Refusal | undefined => {
    const { name, kind } = graph.program.definition(symbol);
    if (kind === 'constructor') return ['is a constructor', 'rename its class'];
    if (graph.program.fileOf(symbol).role === 'generated')
      return ['is in a generated file', 'rename it in what that is generated from'];
    return name === '' ? UNNAMED : rules.whyFixed(graph, symbol);
  };
  for (const symbol of symbols) {
    const refusal = whyFixed(symbol);
    if (refusal) throw new ReforgeError('CANNOT_RENAME', `${placeOf(view, symbol)} ${refusal[0]}`, refusal[1]);
  }
}

/** Throws `INVALID_NAME` unless the language of each file that has the name allows the new one. */
export function assertValidName(rules: Renaming, subject: Subject, files: Iterable<SourceFile>): void {
  const { name, newName } = subject;
  if (newName === name) throw new ReforgeError('INVALID_NAME', `it is called ${name} already`, OTHER_NAME);
  for (const { language } of files) {
    const problem = rules.whyInvalid(subject, language);
    if (problem)
      throw new ReforgeError('INVALID_NAME', `${JSON.stringify(newName)} is ${problem} in ${language}`, OTHER_NAME);
  }
}

/** Throws `NAME_COLLISION` if the scope of a definition, or a type that inherits it, has the new name. */
export function assertNameIsFree(view: View, { scopes }: Renaming, { graph, symbols, newName }: Subject): void {
  for (const rival of graph.program.byName.get(newName) ?? []) {
    if ([...symbols].some((symbol) => shareScope(graph, scopes, symbol, rival)))
      throw new ReforgeError('NAME_COLLISION', `${placeOf(view, rival)} has that name already`, OTHER_NAME);
  }
}

/**
 * Compares the graph with the one that the edits would give. Every reference must be there still, and be bound to the
 * same definitions: a local that takes the new name makes one vanish, and a rename that hides something rebinds one.
 */
export function assertSameMeaning(rename: Rename, rules: Renaming, after: Graph): void {
  const { subject, draft } = rename;
  const { view, moves } = draft;
  const { graph, newName } = subject;
  const fileAfter = ({ path }: SourceFile) => after.program.fileAt(moves.get(path) ?? path);
  const refuse = (code: string, file: SourceFile, offset: number, problem: string): never => {
    throw new ReforgeError(code, `at ${view.show(file.path)}:${lineOf(file, offset)}, ${problem}`, OTHER_NAME);
  };
  for (const file of graph.files) {
    const next = fileAfter(file);
    if (next?.facts === file.facts && !file.facts.names.includes(newName) && !file.facts.names.includes(subject.name))
      continue;
    if (!next || next.facts.gaps.length > file.facts.gaps.length)
      throw new ReforgeError('INVALID_NAME', `with ${newName}, ${view.show(file.path)} does not parse`, OTHER_NAME);
    const clash = rules.scopes.otherClashIn(subject, file) ?? clashIn(subject, file, next);
    if (clash !== undefined) refuse('NAME_COLLISION', file, clash, `${newName} is declared or imported already`);
    const [then, now] = [meaningsIn(graph, file, fileAfter), meaningsIn(after, next, (it) => it)];
    const at = then.findIndex((it, index) => it.symbols !== now[index]?.symbols);
    const changed = at >= 0 ? then[at] : now.length > then.length ? then.at(-1) : undefined;
    const problem = changed?.name === newName ? 'come to mean the renamed symbol' : 'mean something else, or nothing';
    if (changed) refuse('NAME_CAPTURED', file, changed.offset, `${newName} would ${problem}`);
    // In some languages, the name itself says who may use it.
    const isHidden = (it: SymbolId) => graph.canSee(file, it) && !after.canSee(next, symbolAfter(rename, after, it));
    for (const [offset, bound] of bindingsOf(graph, file))
      if (bound.some((it) => subject.symbols.has(it) && isHidden(it)))
        refuse('NAME_CAPTURED', file, offset, `${newName} would not be visible`);
  }
}

/** The same definition in the graph that the edits would give. */
export function symbolAfter({ subject, draft }: Rename, after: Graph, symbol: SymbolId): SymbolId {
  const { path, firstSymbol } = subject.graph.program.fileOf(symbol);
  return after.program.fileAt(draft.moves.get(path) ?? path)!.firstSymbol + symbol - firstSymbol;
}

/** Such as `Cart.add (src/cart.ts:4)`. */
function placeOf(view: View, symbol: SymbolId): string {
  const file = view.graph.program.fileOf(symbol);
  const line = lineOf(file, view.graph.program.definition(symbol).nameStart);
  return `${qualifiedName(view.graph, symbol)} (${view.show(file.path)}:${line})`;
}

function shareScope(graph: Graph, scopes: ScopeRules, symbol: SymbolId, rival: SymbolId): boolean {
  const { program, evaluator, hierarchy } = graph;
  const [ours, theirs] = [program.fileOf(symbol), program.fileOf(rival)];
  const [one, other] = [program.definition(symbol), program.definition(rival)];
  if (ours.family !== theirs.family || other.kind === 'impl') return false;
  const [holder, otherHolder] = [evaluator.holderOf(symbol), evaluator.holderOf(rival)];
  // A private member neither overrides nor is overridden, unless members are looked up at run time.
  const isPrivate = other.visibility === 'private' && !evaluator.resolverOf(ours).semantics.isDynamic;
  if ((isPrivate && holder !== otherHolder) || scopes.mayShareName(one, other, holder === otherHolder)) return false;
  if (holder !== NO_SYMBOL || otherHolder !== NO_SYMBOL)
    return (
      holder === otherHolder ||
      (holder !== NO_SYMBOL && hierarchy.relatives(holder).includes(otherHolder) && other.kind !== 'constructor')
    );
  return ours === theirs || (!((one.flags | other.flags) & DefinitionFlag.Local) && scopes.shareScope(ours, theirs));
}

/** The offset of a binding of the new name that stands where the rename puts another. */
function clashIn(subject: Subject, file: SourceFile, next: SourceFile): number | undefined {
  const { graph, name, newName } = subject;
  const aliases = ({ facts }: SourceFile) => facts.imports.filter(({ alias }) => alias === newName);
  const offers = ({ facts }: SourceFile) => facts.exports.filter((it) => it.name === newName);
  const isHome = subject.definedIn(file).some((it) => graph.evaluator.holderOf(it) === NO_SYMBOL);
  const isBoundHere = isHome || aliases(next).length > aliases(file).length;
  const [declared] = graph.program.topLevel(file, newName).map((it) => graph.program.definition(it).nameStart);
  if (isBoundHere && (aliases(file).length > 0 || declared !== undefined)) return aliases(file)[0]?.start ?? declared;
  if (offers(next).length > offers(file).length && offers(file).length > 0) return offers(file)[0]!.start;
  const isMerged = next.facts.definitions.length !== file.facts.definitions.length;
  return isMerged ? (file.facts.definitions.find((it) => it.name === name)?.nameStart ?? 0) : undefined;
}

/** Each reference, in order, with the definitions that it is bound to as they will be known afterwards. */
function meaningsIn(graph: Graph, file: SourceFile, fileAfter: (file: SourceFile) => SourceFile | undefined) {
  const { references } = file.facts;
  const meanings = Array.from({ length: references.count }, (_, row) => ({
    offset: references.offset(row),
    name: referencedName(file, row),
    symbols: '',
  }));
  const { exact } = graph.links(file);
  for (let at = 0; at < exact.count; at++) {
    const home = graph.program.fileOf(exact.symbol(at));
    meanings[exact.reference(at)]!.symbols += ` ${fileAfter(home)?.path}#${exact.symbol(at) - home.firstSymbol}`;
  }
  return meanings;
}
