// Uses of a symbol that is gone, or that they can no longer see.
import { type Expr, Op, Use, Want } from '@reforge/parser/internal';
import { memoize } from '../../base/collections.ts';
import type { Comparison, Fate } from '../../graph/comparison.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isOwn } from '../../graph/nodes.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { type Option, optionsOf, symbolsOf } from '../../graph/resolve/values.ts';
import type { Missed } from '../../languages/contract/faults.ts';
import { isOverride, whyMembersAreOpen, whyNamesAreOpen, whyScopeIsOpen } from './open-scopes.ts';
import { rulesOf } from './rules.ts';

type Loss = Omit<Missed, 'file' | 'line'>;

export function lostReferences(comparison: Comparison, file: SourceFile): Missed[] {
  const { references } = file.facts;
  const past = pastOf(comparison, file);
  const bound = boundReferences(comparison.after, file);
  const { writesDeclare, isFallback } = rulesOf(file);
  const isBoundByFallback = (expr: Expr, symbol: SymbolId) => {
    const name = isFallback && file.expressions.name(expr);
    return name && comparison.departed.has(name) && isFallback(comparison.after, file, name, symbol);
  };
  const losses = new Map<Expr, Loss | undefined>();
  const found: Missed[] = [];
  for (let at = 0; at < references.count; at++) {
    const expr = references.expr(at);
    const op = file.expressions.op(expr);
    const isBound = bound.has(at) && !isBoundByFallback(expr, bound.get(at)!);
    if (isBound || (op !== Op.Name && op !== Op.Member) || references.use(at) === Use.Import) continue;
    if (writesDeclare && references.use(at) === Use.Write) continue;
    if (!losses.has(expr)) losses.set(expr, (op === Op.Name ? lostName : lostMember)(comparison, file, at, past));
    const loss = losses.get(expr);
    if (loss) found.push({ file: file.path, line: lineOf(file, references.offset(at)), ...loss });
  }
  return found;
}

/** Whether an unchanged file has a reference that was bound and is not now, or could mean a symbol that left. */
export function mayHaveLost(comparison: Comparison, file: SourceFile, old: SourceFile): boolean {
  const [then, now] = [comparison.before.links(old), comparison.after.links(file)];
  if (rulesOf(file).isFallback && file.facts.names.some((it) => comparison.departed.has(it))) return true;
  if (then.exact.count !== now.exact.count) return true;
  if (then !== now && now.exact.references.some((it, at) => it !== then.exact.reference(at))) return true;
  for (const name of comparison.departed.keys()) if (now.loose.has(name) || then.loose.has(name)) return true;
  return false;
}

/** What each way of writing a reference meant in the file's old version. */
interface PastOfFile {
  file: SourceFile | undefined;
  /** The symbol that it was bound to, `NO_SYMBOL` if it was bound to none, or undefined if it was not there. */
  meaningOf(reference: number): SymbolId | undefined;
}

function pastOf(comparison: Comparison, current: SourceFile): PastOfFile {
  const file = comparison.oldFile(current);
  const keyOf = ({ facts, expressions }: SourceFile, reference: number) => {
    const expr = facts.references.expr(reference);
    return file?.facts === current.facts ? String(expr) : `${expressions.op(expr)} ${expressions.path(expr)}`;
  };
  const meaningsIn = memoize((old: SourceFile) => {
    const bound = boundReferences(comparison.before, old);
    const meanings = new Map<string, SymbolId>();
    for (let at = 0; at < old.facts.references.count; at++) {
      const key = keyOf(old, at);
      const symbol = bound.get(at) ?? NO_SYMBOL;
      // If it was ever written so and meant nothing here, it may mean nothing now.
      if (meanings.get(key) !== NO_SYMBOL) meanings.set(key, isOwn(comparison.before, symbol) ? symbol : NO_SYMBOL);
    }
    return meanings;
  });
  return { file, meaningOf: (reference) => file && meaningsIn(file).get(keyOf(current, reference)) };
}

function boundReferences(graph: Graph, file: SourceFile): Map<number, SymbolId> {
  const bound = new Map<number, SymbolId>();
  graph.links(file).exact.forEach((reference, symbol) => void bound.set(reference, symbol));
  return bound;
}

function lostName(comparison: Comparison, file: SourceFile, reference: number, past: PastOfFile): Loss | undefined {
  const { before, after } = comparison;
  const expr = file.facts.references.expr(reference);
  const name = file.expressions.name(expr);
  // If an import of that name is broken, the import is the fault.
  if (file.facts.imports.some(({ alias }) => alias === name)) return undefined;
  if (optionsOf(after.evaluator.evaluate(file, expr)).some(isKnown)) return undefined;
  const wasImported = past.file?.facts.imports.some(({ alias }) => alias === name);
  const meant = past.meaningOf(reference);
  const witness = meant ?? departedNamesake(comparison, (old) => couldSee(before, file, past, old), name);
  if (!wasImported && witness === NO_SYMBOL) return lostLabel(comparison, name, past);
  const fate = witness === NO_SYMBOL ? undefined : comparison.fateOf(witness);
  if (witness !== NO_SYMBOL && isOverride(before, witness) && !fate?.renamed_to) return undefined;
  const doubt = fate?.renamed_to ? undefined : whyScopeIsOpen(before, after, file, expr);
  const isOverloaded = file.expressions.want(expr) >= 0 && after.evaluator.resolverOf(file).semantics.hasOverloads;
  const lack = isOverloaded ? `no ${name} in scope takes these arguments` : `${name} is no longer in scope`;
  const reason = wasImported ? `${name} is no longer imported` : lack;
  if (doubt && !fate && witness === NO_SYMBOL) return undefined;
  const guess = meant === undefined && !wasImported ? 'this use is new, and may mean something else' : undefined;
  return lossOf(fate ?? { symbol: name, reason, cause: homeOf(before, witness) }, doubt ?? guess);
}

/** The constant in a `case` may be known by its name alone. */
function lostLabel(comparison: Comparison, name: string, { file }: PastOfFile): Loss | undefined {
  const { before, after } = comparison;
  if (!file || !rulesOf(file).hasBareCaseLabels) return undefined;
  if (after.program.byName.has(name) || !before.links(file).loose.has(name)) return undefined;
  const fate = comparison.fateOf(departedNamesake(comparison, (it) => before.isMemberLike(it), name));
  return fate && lossOf(fate, 'only the name matches');
}

function lostMember(comparison: Comparison, file: SourceFile, reference: number, past: PastOfFile): Loss | undefined {
  const { before, after } = comparison;
  const { expressions } = file;
  const expr = file.facts.references.expr(reference);
  const name = expressions.name(expr);
  const meant = past.meaningOf(reference) ?? NO_SYMBOL;
  if (meant === NO_SYMBOL && !comparison.departed.has(name)) return undefined;
  if (optionsOf(after.evaluator.evaluate(file, expr)).some(isKnown)) return undefined;
  const options = optionsOf(after.evaluator.dereference(after.evaluator.evaluate(file, expressions.object(expr))));
  const { modulesAreSymbols, narrowsTypes } = rulesOf(file);
  const isPath = modulesAreSymbols && options.some(({ kind }) => kind === 'module');
  const receivers = isPath ? options.filter(({ kind }) => kind !== 'object') : options;
  const types = receivers.flatMap((it) => (it.kind === 'object' && isOwn(after, it.symbol) ? it.symbol : []));
  const isModule = receivers.length === 1 && receivers[0]!.kind === 'module';
  const isSure = isModule || (types.length > 0 && types.length === receivers.length);
  const isMissing =
    !isSure || receivers.every((it) => !after.evaluator.declaredMember(it, name, expressions.want(expr), file));
  if (!isMissing) return undefined;

  const former = types.flatMap((type) => formerMember(comparison, type, name, past.file));
  const witness = former[0] ?? (isModule ? moduleWitness(comparison, file, name, meant) : NO_SYMBOL);
  if (witness === NO_SYMBOL)
    return isSure && meant === NO_SYMBOL ? undefined : namesakeLoss(comparison, file, reference, meant, past);
  const fate = comparison.fateOf(witness);
  if (isOverride(before, witness) && !fate?.renamed_to) return undefined;
  const home = after.program.fileAt(homeOf(before, witness));
  const receiverOp = expressions.op(expressions.object(expr));
  const isDeclared = !narrowsTypes && (receiverOp === Op.Instance || receiverOp === Op.Name);
  const doubts = isModule
    ? [whyNamesAreOpen(home ? [home] : [], true)]
    : types.map((type) => whyMembersAreOpen(after, type, name, !isDeclared));
  const doubt = !isSure ? 'the receiver may be of another type' : fate?.renamed_to ? undefined : doubts.find(Boolean);
  const symbol = qualifiedName(before, witness);
  const reason = `${symbol} can no longer be reached this way`;
  return lossOf(fate ?? { symbol, reason, cause: homeOf(before, witness) }, doubt);
}

/** The member that the type's old self had. */
function formerMember(comparison: Comparison, type: SymbolId, name: string, from: SourceFile | undefined): SymbolId[] {
  const { evaluator, program } = comparison.before;
  const old = comparison.oldSymbol(type);
  if (old === NO_SYMBOL) return [];
  const found = evaluator.findMember(evaluator.objectOf(old, [], false), name, Want.Any, from ?? program.fileOf(old));
  return symbolsOf(found).filter((it) => isOwn(comparison.before, it));
}

function moduleWitness(comparison: Comparison, file: SourceFile, name: string, meant: SymbolId): SymbolId {
  if (meant !== NO_SYMBOL) return meant;
  const { before, after } = comparison;
  const imported = new Set(after.importEdges(file).map(({ to }) => to.path));
  const isImported = (old: SymbolId) => before.program.parent(old) === NO_SYMBOL && imported.has(homeOf(before, old));
  return departedNamesake(comparison, isImported, name);
}

/** The receiver is unknown, or has become so. */
function namesakeLoss(comparison: Comparison, file: SourceFile, reference: number, meant: SymbolId, past: PastOfFile) {
  const { before, after } = comparison;
  const name = file.expressions.name(file.facts.references.expr(reference));
  if (!after.links(file).loose.get(name)?.includes(reference)) return undefined;
  // The members of a type that went are no news beside the type.
  const isGone = (old: SymbolId) => {
    const holder = before.evaluator.holderOf(old);
    const current = comparison.newSymbol(old);
    const hasLeft = current === NO_SYMBOL || after.program.definition(current).name !== name;
    return hasLeft && (holder === NO_SYMBOL || comparison.newSymbol(holder) !== NO_SYMBOL);
  };
  const from = past.file ?? file;
  // A name that other things have too says something only in a file that deals with its type.
  const isTelling = !after.program.byName.has(name) && !isStandardName(after, file, name);
  const isNear = (home: SourceFile) =>
    home === from || (past.file && before.importEdges(from).some(({ to }) => to === home));
  const couldMean = (old: SymbolId) =>
    before.isMemberLike(old) &&
    before.program.definition(old).kind !== 'constructor' &&
    couldSee(before, file, past, old) &&
    (isTelling || Boolean(isNear(before.program.fileOf(old))));
  const witness = meant !== NO_SYMBOL ? meant : departedNamesake(comparison, (it) => isGone(it) && couldMean(it), name);
  const fate = witness !== NO_SYMBOL && isGone(witness) ? comparison.fateOf(witness) : undefined;
  if (!fate || (isOverride(before, witness) && !fate.renamed_to)) return undefined;
  return lossOf(fate, 'the type of the receiver is not known');
}

/** A new file is no part of the base's graph, so no resolver there can be asked about it. */
function couldSee(before: Graph, file: SourceFile, past: PastOfFile, old: SymbolId): boolean {
  if (past.file) return before.canSee(past.file, old);
  return before.program.fileOf(old).family === file.family && before.program.definition(old).visibility !== 'private';
}

function isStandardName({ program }: Graph, { family }: SourceFile, name: string): boolean {
  const preludes = program.files.filter((it) => it.role === 'prelude' && it.family === family);
  return preludes.some(({ facts }) => facts.definitions.some((it) => it.name === name));
}

function departedNamesake(comparison: Comparison, isWanted: (old: SymbolId) => boolean, name: string): SymbolId {
  return comparison.departed.get(name)?.find(({ symbol }) => isWanted(symbol))?.symbol ?? NO_SYMBOL;
}

function lossOf(fate: Fate, doubt: string | undefined): Loss {
  return doubt ? { ...fate, certainty: 'name', doubt } : { ...fate, certainty: 'exact' };
}

function isKnown({ kind }: Option): boolean {
  return kind === 'module' || kind === 'object' || kind === 'function' || kind === 'record';
}

function homeOf({ program }: Graph, symbol: SymbolId): string {
  return symbol === NO_SYMBOL ? '' : program.fileOf(symbol).path;
}
