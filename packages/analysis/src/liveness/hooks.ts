// Which methods and classes outside code may be using, when nothing is known of the base or the library that has them.
import { DefinitionFlag, type Language, Op } from '@reforge/parser/internal';
import { append, derived, memoize, once } from '../base/collections.ts';
import { wordsIn } from '../base/words.ts';
import type { Graph } from '../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import { filesByUnboundName } from '../graph/users.ts';
import { isNamedInSource, namesakesOf } from './namesakes.ts';

const LIKE_A_HOOK = /^_?(?:on|before|after|pre|post|do|handle|visit|enter|exit)(?:[A-Z_]|$)/i;
/** Frameworks that ask a class for things, or make a method's name from that of a field or an action. */
const LIKE_A_CONVENTION =
  /^(?:_|(?:get|has|is|can|should|async|resolve|validate|clean|action|watch|compute|process|perform|render|test)_)|(?:Event|Changed|Callback|Hook|_hook|_callback)$|(?:Will|Did|On|After)[A-Z]/;
/** Marking overrides is a habit once so many are marked, and this share of all that are known. */
const MIN_MARKED = 10;
const MIN_MARKED_SHARE = 0.9;
/** A base finds no subtypes for itself if the code names so many of them, and this share of all. */
const MIN_NAMED = 3;
const MIN_NAMED_SHARE = 0.75;

/** Whether the code shows that a method is the repository's own idea. It is then only in doubt. */
export function isNoHook(graph: Graph, method: SymbolId): boolean {
  const { program, hierarchy } = graph;
  if (program.definition(method).kind !== 'method') return false;
  if (!hierarchy.isOverride(method)) return isOwnIdea(graph, method);
  // An override is what the method that it overrides is, unless it is named like the hook of another base.
  if (LIKE_A_HOOK.test(program.definition(method).name)) return false;
  return hierarchy.overridden(method).some((it) => !hierarchy.isOverride(it) && isOwnIdea(graph, it));
}

function isOwnIdea(graph: Graph, method: SymbolId): boolean {
  const { program, evaluator } = graph;
  const { name, flags } = program.definition(method);
  const type = evaluator.holderOf(method);
  if (flags & DefinitionFlag.Override) return false;
  if (wouldBeMarked(graph)(type)) return true;
  if (LIKE_A_HOOK.test(name)) return false;
  // An interface that nothing has to extend may well repeat an outside one's methods.
  const { embedsSupertypes } = evaluator.resolverOf(program.fileOf(method)).semantics;
  if (flags & DefinitionFlag.Abstract && program.definition(type).kind === 'interface' && !embedsSupertypes)
    return true;
  return (hasMarks(graph)(type) || namesakesOf(graph).isMostlyCalled(type)) && isUnlikeHooks(graph, method);
}

/** A hook is as a rule one word, follows a convention, recurs in other types, or calls its base's. */
function isUnlikeHooks(graph: Graph, method: SymbolId): boolean {
  const { program, evaluator, hierarchy } = graph;
  const { name, decorators } = program.definition(method);
  if (decorators.length > 0 || wordsIn(name).length < 2 || LIKE_A_CONVENTION.test(name)) return false;
  if (basesCalledIn(program.fileOf(method)).has(name)) return false;
  const kin = new Set([method, ...hierarchy.overrideLinks(method), ...hierarchy.satisfied(method)]);
  const isStranger = (it: SymbolId) =>
    !kin.has(it) && program.fileOf(it).role === 'source' && evaluator.holderOf(it) !== NO_SYMBOL;
  return !program.byName.get(name)!.some(isStranger);
}

/** The names that a file uses after `super`. */
const basesCalledIn = derived(({ expressions }: SourceFile) => {
  const names = new Set<string>();
  for (let expr = 0; expr < expressions.count; expr++)
    if (expressions.op(expr) === Op.Member && expressions.op(expressions.object(expr)) === Op.Super)
      names.add(expressions.name(expr));
  return names;
});

/** For a type: whether it marks any override as one. */
const hasMarks = derived(({ program }: Graph) =>
  memoize((type: SymbolId) =>
    program.children(type).some((it) => program.definition(it).flags & DefinitionFlag.Override),
  ),
);

/** For a type: whether an override in it would say so. One with no mark at all may have been copied from elsewhere. */
const wouldBeMarked = derived((graph: Graph) => {
  const { files, program, hierarchy } = graph;
  const isMarked = (it: SymbolId) => program.definition(it).flags & DefinitionFlag.Override;
  const isHabit = memoize((language: Language) => {
    const methods = files
      .filter((it) => it.language === language && it.role === 'source')
      .flatMap((it) => program.symbolsIn(it))
      .filter((it) => program.definition(it).kind === 'method');
    const marked = methods.filter(isMarked).length;
    if (marked < MIN_MARKED) return false;
    return marked >= MIN_MARKED_SHARE * methods.filter((it) => isMarked(it) || hierarchy.isOverride(it)).length;
  });
  return memoize((type: SymbolId) => {
    const file = program.fileOf(type);
    if (graph.isDynamic(file) || !isHabit(file.language)) return false;
    return !hierarchy.hasOutsideBase(type) || hasMarks(graph)(type);
  });
});

/** Tells whether a subtype of an outside base would be named in the code if it were in use, as most of the others are. */
export function namedSubtypesIn(
  graph: Graph,
  files: readonly SourceFile[],
  basesOf: (type: SymbolId) => readonly string[],
): (base: string, type: SymbolId) => boolean {
  const { program, hierarchy } = graph;
  const namedBases = once(() => {
    const subtypes = new Map<string, SymbolId[]>();
    for (const type of files.flatMap((it) => (it.role === 'source' ? program.symbolsIn(it) : []))) {
      // To be extended is no sign of use.
      const isLeaf = isTypeKind(program.definition(type).kind) && hierarchy.children(type).length === 0;
      for (const base of isLeaf ? basesOf(type) : []) append(subtypes, base, type);
    }
    const isMostlyNamed = (types: SymbolId[]) =>
      types.filter((it) => isNamedInSource(graph, it)).length >= Math.max(MIN_NAMED, MIN_NAMED_SHARE * types.length);
    return new Set([...subtypes].flatMap(([base, types]) => (isMostlyNamed(types) ? base : [])));
  });
  return (base, type) =>
    program.fileOf(type).role === 'source' &&
    program.parent(type) === NO_SYMBOL &&
    namedBases().has(base) &&
    !filesByUnboundName(graph).has(program.definition(type).name);
}
