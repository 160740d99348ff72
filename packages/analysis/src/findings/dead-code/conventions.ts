// How a convention looks from outside: many things that are alike and that nothing uses, or a name made from another.
import { groupBy, memoize, once } from '../../base/collections.ts';
import { baseName, folderOf } from '../../base/paths.ts';
import { wordsIn } from '../../base/words.ts';
import type { Graph } from '../../graph/graph.ts';
import { isOwn } from '../../graph/nodes.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { supertypeNames } from '../../liveness/framework-rules.ts';
import type { Liveness } from '../../liveness/liveness.ts';
import { importedIn, namesakesOf } from '../../liveness/namesakes.ts';
import { whyKept } from './comments.ts';

/** Look-alikes stand in at least so many files. An affix is shared by chance more often than a name is. */
const MIN_FILES = 3;
const MIN_FILES_WITH_AFFIX = 5;
/** Of all that are alike, this share at least is dead. Where many are called, the code is what calls them. */
const MIN_DEAD_SHARE = 0.8;
/** What is looked up beside a type, and beside a field. */
const TYPE_SUFFIX = /^(.+?)(?:Impl|Builder|BeanInfo|Editor|MX?Bean|JsonAdapter|Skin)$/;
const PROPERTY_SUFFIX = /^(.+)Property$/;

export function conventionsIn(graph: Graph, liveness: Liveness, unreferenced: readonly SymbolId[]) {
  const { program, hierarchy, evaluator, files, tree } = graph;
  const aboutFolder = memoize((folder: string) => sharedExport(byFolder.get(folder)!));
  const aboutFileName = memoize((name: string) => sharedFileName(name));
  const lookAlikes = once(findLookAlikes);
  const byFolder = groupBy(graph.files, ({ path }) => folderOf(path));

  function aboutSymbol(symbol: SymbolId): string | undefined {
    const kept = whyKept(graph, symbol, liveness.isBundled(program.fileOf(symbol)));
    if (kept !== undefined) return kept;
    if (!couldBeLookedUp(symbol)) return undefined;
    return aboutDerivedName(symbol) ?? aboutFormerName(symbol) ?? lookAlikes().get(symbol);
  }

  function aboutFile(file: SourceFile): string | undefined {
    if (!liveness.isInUnreachedFolder(file)) return undefined;
    const mayBeFound = !importedIn(graph).has(file) && !liveness.isBundled(file);
    return aboutFolder(folderOf(file.path)) ?? (mayBeFound ? aboutFileName(baseName(file.path)) : undefined);
  }

  function couldBeLookedUp(symbol: SymbolId): boolean {
    const file = program.fileOf(symbol);
    const support = supportOf(file.language);
    const isTopLevel = program.parent(symbol) === NO_SYMBOL;
    const isErased = ['interface', 'type'].includes(program.definition(symbol).kind) && graph.isDynamic(file);
    if (isErased || (isTopLevel && liveness.isBundled(file))) return false;
    return support.isReachableByName(graph, symbol) && !(isTopLevel && support.isSealed(graph, symbol));
  }

  /** Pickles, saved documents and queues hold the names of classes, so an old name is kept as an empty subclass. */
  function aboutFormerName(symbol: SymbolId): string | undefined {
    if (program.definition(symbol).kind !== 'class') return undefined;
    const isAlias =
      program.children(symbol).length === 0 &&
      !namesakesOf(graph).isError(symbol) &&
      hierarchy.parents(symbol).some((it) => liveness.reach.has(it) && program.definition(it).kind === 'class');
    return isAlias ? 'it looks kept for stored data that has its name' : undefined;
  }

  function aboutDerivedName(symbol: SymbolId): string | undefined {
    const { name, kind } = program.definition(symbol);
    const stem = (isTypeKind(kind) ? TYPE_SUFFIX : PROPERTY_SUFFIX).exec(name)?.[1];
    if (stem === undefined) return undefined;
    const holder = evaluator.holderOf(symbol);
    const { family } = program.fileOf(symbol);
    const isSource = (it: SymbolId) =>
      liveness.reach.has(it) && program.fileOf(it).family === family && isOwn(graph, it);
    const sources = isTypeKind(kind)
      ? (program.byName.get(stem) ?? []).filter((it) => isTypeKind(program.definition(it).kind))
      : holder === NO_SYMBOL
        ? []
        : evaluator.ownMembers(holder, stem);
    return sources.some(isSource) ? `its name is made from ${stem}, by which it may be looked up` : undefined;
  }

  function findLookAlikes(): Map<SymbolId, string> {
    const { reach } = liveness;
    const findable = unreferenced.filter((it) => couldBeLookedUp(it));
    const withTraits = (symbol: SymbolId) => traitsOf(symbol).map((trait) => ({ symbol, ...trait }));
    const candidates = new Map(
      [...groupBy(findable.flatMap(withTraits), ({ key }) => key)].filter(
        ([, all]) => new Set(all.map(({ symbol }) => program.fileOf(symbol))).size >= all[0]!.minFiles,
      ),
    );
    const found = new Map<SymbolId, string>();
    if (candidates.size === 0) return found;
    const reached = files.flatMap((file) => program.symbolsIn(file).filter((it) => reach.has(it)));
    const live = groupBy(reached.flatMap(traitsOf), ({ key }) => key);
    for (const [key, all] of candidates) {
      if (all.length < MIN_DEAD_SHARE * (all.length + (live.get(key)?.length ?? 0))) continue;
      for (const { symbol, words } of all)
        if (!found.has(symbol)) found.set(symbol, `${all.length} unused symbols ${words}, as if by a convention`);
    }
    return found;
  }

  function traitsOf(symbol: SymbolId): { key: string; words: string; minFiles: number }[] {
    const { name, kind } = program.definition(symbol);
    const trait = (words: string, minFiles: number) => ({
      key: `${program.fileOf(symbol).family} ${kind} ${words}`,
      words,
      minFiles,
    });
    const parts = wordsIn(name);
    const affixes = parts.length > 1 ? [`start with "${parts[0]}"`, `end in "${parts.at(-1)}"`] : [];
    return [
      ...(name === 'default' || name === '' ? [] : [trait(`are called ${name}`, MIN_FILES)]),
      ...(kind === 'class' ? supertypeNames(graph, symbol).map((it) => trait(`extend ${it}`, MIN_FILES)) : []),
      ...affixes.map((it) => trait(it, MIN_FILES_WITH_AFFIX)),
    ];
  }

  /** A file that only passes on the exports of others is none of a convention's. */
  function sharedFileName(name: string): string | undefined {
    const named = tree
      .named(name)
      .flatMap((it) => program.fileAt(it) ?? [])
      .filter(({ facts }) => facts.definitions.length > 0);
    const { length } = named.filter((it) => !importedIn(graph).has(it));
    const isConvention = length >= MIN_FILES && length >= MIN_DEAD_SHARE * named.length;
    return isConvention ? `nothing imports ${length} files that are called ${name}, as if by a convention` : undefined;
  }

  /** A component is as a rule a default export, so in a bundle that says nothing. */
  function sharedExport(files: readonly SourceFile[]): string | undefined {
    const alone = files.filter((it) => !importedIn(graph).has(it) && it.role === 'source');
    const exported = alone.flatMap((file) =>
      [...new Set(file.facts.exports.map(({ name }) => (name === '=' ? 'default' : name)))].filter(
        (name) => name !== '*' && !(name === 'default' && liveness.isBundled(file)),
      ),
    );
    const [name, all] = [...groupBy(exported, (it) => it)].find(([, { length }]) => length >= MIN_FILES) ?? [];
    return all && `nothing imports ${all.length} files of its folder that all export ${name}, as if by a convention`;
  }

  return { aboutSymbol, aboutFile };
}
