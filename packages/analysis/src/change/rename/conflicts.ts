// Refuses a name that is taken, or that would change what any reference means.
import { ReforgeError } from '@reforge/host';
import { DefinitionFlag } from '@reforge/parser';
import { folderOf } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { referencedName } from '../../graph/links.ts';
import {
  isCallableKind,
  isTypeKind,
  lineOf,
  NO_SYMBOL,
  type SourceFile,
  type SymbolId,
} from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { placeOf } from './family.ts';
import type { Subject } from './subject.ts';

const OTHER_NAME = 'choose another name';

/** Throws `NAME_COLLISION` if the scope of a definition, or a type that inherits it, has the new name. */
export function assertNameIsFree(view: View, { graph, family, newName }: Subject): void {
  for (const rival of graph.program.byName.get(newName) ?? []) {
    if ([...family].some((symbol) => shareScope(graph, symbol, rival)))
      throw new ReforgeError('NAME_COLLISION', `${placeOf(view, rival)} has that name already`, OTHER_NAME);
  }
}

/**
 * Compares the graph with the one that the edits would give. Every reference must be there still, and be bound to the
 * same definitions: a local that takes the new name makes one vanish, and a rename that hides something rebinds one.
 */
export function assertSameMeaning(
  view: View,
  subject: Subject,
  after: Graph,
  fileAfter: (file: SourceFile) => SourceFile | undefined,
): void {
  const { graph, newName } = subject;
  const refuse = (code: string, file: SourceFile, offset: number, problem: string): never => {
    throw new ReforgeError(code, `at ${view.show(file.path)}:${lineOf(file, offset)}, ${problem}`, OTHER_NAME);
  };
  for (const file of graph.files) {
    const next = fileAfter(file);
    if (next?.facts === file.facts && !file.facts.names.includes(newName) && !file.facts.names.includes(subject.name))
      continue;
    if (!next || next.facts.gaps.length > file.facts.gaps.length)
      throw new ReforgeError('INVALID_NAME', `with ${newName}, ${view.show(file.path)} does not parse`, OTHER_NAME);
    const clash = clashIn(subject, file, next);
    if (clash !== undefined) refuse('NAME_COLLISION', file, clash, `${newName} is declared or imported already`);
    const [then, now] = [meaningsIn(graph, file, fileAfter), meaningsIn(after, next, (it) => it)];
    const at = then.findIndex((it, index) => it.symbols !== now[index]?.symbols);
    const changed = at >= 0 ? then[at] : now.length > then.length ? then.at(-1) : undefined;
    if (changed)
      refuse(
        'NAME_CAPTURED',
        file,
        changed.offset,
        changed.name === newName
          ? `${newName} would come to mean the renamed symbol`
          : `${newName} would mean something else, or nothing`,
      );
    const hidden = hiddenUse(subject, after, file, next, fileAfter);
    if (hidden !== undefined) refuse('NAME_CAPTURED', file, hidden, `${newName} would not be visible`);
  }
}

function shareScope(graph: Graph, symbol: SymbolId, rival: SymbolId): boolean {
  const { program, evaluator, hierarchy } = graph;
  const [ours, theirs] = [program.fileOf(symbol), program.fileOf(rival)];
  const [one, other] = [program.definition(symbol), program.definition(rival)];
  const { separatesCallables } = evaluator.resolverOf(ours).semantics;
  const isMixed = isCallableKind(one.kind) !== isCallableKind(other.kind);
  if (
    ours.family !== theirs.family ||
    other.kind === 'impl' ||
    (isMixed && separatesCallables && ours.language !== 'go')
  )
    return false;
  const [holder, otherHolder] = [evaluator.holderOf(symbol), evaluator.holderOf(rival)];
  // A private member neither overrides nor is overridden, unless members are looked up at run time.
  const isPrivate = other.visibility === 'private' && !evaluator.resolverOf(ours).semantics.isDynamic;
  // On the JVM a nested type only hides its namesake, which is wrong only if some use changes its meaning.
  const isJvm = ours.language === 'java' || ours.language === 'kotlin';
  const onlyHides = isJvm && isTypeKind(one.kind) && isTypeKind(other.kind);
  if ((isPrivate || onlyHides) && holder !== otherHolder) return false;
  if (holder !== NO_SYMBOL || otherHolder !== NO_SYMBOL)
    return (
      holder === otherHolder ||
      (holder !== NO_SYMBOL && hierarchy.relatives(holder).includes(otherHolder) && other.kind !== 'constructor')
    );
  if (ours === theirs || (one.flags | other.flags) & DefinitionFlag.Local) return ours === theirs;
  const isSamePackage = ours.facts.packageName === theirs.facts.packageName;
  if (ours.language === 'go') return isSamePackage && folderOf(ours.path) === folderOf(theirs.path);
  return isJvm && isSamePackage && ours.project === theirs.project;
}

/** The offset of a binding of the new name that stands where the rename puts another. */
function clashIn({ graph, family, name, newName }: Subject, file: SourceFile, next: SourceFile): number | undefined {
  const aliases = ({ facts }: SourceFile) =>
    facts.imports.filter(
      ({ alias, specifier }) => (alias || (file.language === 'go' && specifier.split('/').at(-1))) === newName,
    );
  const offers = ({ facts }: SourceFile) => facts.exports.filter((it) => it.name === newName);
  const homes = [...family]
    .filter((it) => graph.evaluator.holderOf(it) === NO_SYMBOL)
    .map((it) => graph.program.fileOf(it));
  const isHome = homes.some(
    (it) => it === file || (file.language === 'go' && folderOf(it.path) === folderOf(file.path)),
  );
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

/** In Go, the name itself says who may use it. */
function hiddenUse(
  { graph, family }: Subject,
  after: Graph,
  file: SourceFile,
  next: SourceFile,
  fileAfter: (file: SourceFile) => SourceFile | undefined,
): number | undefined {
  const { exact } = graph.links(file);
  for (let at = 0; at < exact.count; at++) {
    const symbol = exact.symbol(at);
    if (!family.has(symbol) || !graph.canSee(file, symbol)) continue;
    const home = graph.program.fileOf(symbol);
    if (!after.canSee(next, fileAfter(home)!.firstSymbol + symbol - home.firstSymbol))
      return file.facts.references.offset(exact.reference(at));
  }
  return undefined;
}
