// The definitions that must share one name: overrides, variants, and whatever one reference is bound to at once.
import { ReforgeError } from '@reforge/host';
import { DefinitionFlag, Op, Use } from '@reforge/parser';
import { append, derived, groupBy } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { positionalParameters } from '../../graph/resolve/selection.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import type { View } from '../../graph/view.ts';

export function familyOf(graph: Graph, symbols: readonly SymbolId[]): Set<SymbolId> {
  const { program } = graph;
  const { name } = program.definition(symbols[0]!);
  const namesakes = program.byName.get(name) ?? [];
  const byQualifiedName = groupBy(namesakes, (it) => qualifiedName(graph, it));
  const implementing = new Map<SymbolId, SymbolId[]>();
  for (const member of namesakes) for (const it of implementedBy(graph, member)) append(implementing, it, member);
  const family = new Set(symbols);
  for (const symbol of family) {
    const variants = (byQualifiedName.get(qualifiedName(graph, symbol)) ?? []).filter((it) =>
      areVariants(graph, symbol, it),
    );
    const overrides = program.fileOf(symbol).language === 'rust' ? [] : graph.hierarchy.overrideLinks(symbol);
    const related = [...variants, ...overrides, ...implementedBy(graph, symbol), ...(implementing.get(symbol) ?? [])];
    for (const other of [...related, ...boundAlike(graph, symbol)])
      if (program.definition(other).name === name && program.fileOf(other).role !== 'prelude') family.add(other);
  }
  return family;
}

/** Throws `CANNOT_RENAME` if the name is not the repository's to choose. */
export function assertRenamable(view: View, family: ReadonlySet<SymbolId>): void {
  for (const symbol of family) {
    const reason = whyPinned(view.graph, symbol);
    if (reason) throw new ReforgeError('CANNOT_RENAME', `${placeOf(view, symbol)} ${reason[0]}`, reason[1]);
  }
}

/** Such as `Cart.add (src/cart.ts:4)`. */
export function placeOf(view: View, symbol: SymbolId): string {
  const file = view.graph.program.fileOf(symbol);
  const line = lineOf(file, view.graph.program.definition(symbol).nameStart);
  return `${qualifiedName(view.graph, symbol)} (${view.show(file.path)}:${line})`;
}

/** For each offset at which a file has references: the symbols that they are bound to. */
export const bindingsOf = boundSymbolsBy((file, reference) => file.facts.references.offset(reference));

function whyPinned(graph: Graph, symbol: SymbolId): [string, string] | undefined {
  const { program, hierarchy, evaluator } = graph;
  const file = program.fileOf(symbol);
  const { name, kind, flags, nameStart, start } = program.definition(symbol);
  const keep = 'leave it as it is';
  if (kind === 'constructor') return ['is a constructor', 'rename its class'];
  if (file.role === 'generated') return ['is in a generated file', 'rename it in what that is generated from'];
  if (
    name === '' ||
    (name === 'default' && nameStart === start && file.language !== 'python' && kind !== 'method' && kind !== 'field')
  )
    return ['has no name of its own', 'give it one'];
  if (kind === 'module' && file.facts.imports.some((it) => it.alias === name && it.specifier.startsWith('mod ')))
    return ['is named after its file', 'rename the file and its uses yourself'];
  const isAnnotationValue =
    file.language === 'java' &&
    name === 'value' &&
    kind === 'field' &&
    program.definition(program.parent(symbol)).kind === 'interface';
  if (isAnnotationValue) return ['is the element that an annotation may leave unnamed', keep];
  const isOwnOverride =
    file.language === 'rust' ? traitItemsOf(graph, symbol).length > 0 : hierarchy.isOverride(symbol);
  if (flags & DefinitionFlag.Override && !isOwnOverride)
    return ['overrides a member from outside the repository', keep];
  const parent = program.parent(symbol);
  const isInTrait = parent !== NO_SYMBOL && program.definition(parent).kind === 'interface';
  const isOwnAssociatedType = file.language === 'rust' && (isOwnOverride || isInTrait);
  const isScript = file.language === 'typescript' || file.language === 'javascript';
  // In Python the flag is also on a name that shares its statement with others.
  const isOrdinary = isScript || (file.language === 'python' && !/^_.*_$/.test(name));
  if (flags & DefinitionFlag.Implicit && !isOrdinary && kind !== 'class' && !isOwnAssociatedType)
    return ['is found by its name, by the language itself', keep];
  const isMain = name === 'main' && isCallableKind(kind) && !evaluator.resolverOf(file).semantics.isDynamic;
  if (isMain) return ['is where a program starts', keep];
  const isEmbedded = file.language === 'go' && kind === 'field' && referencesAt(file, nameStart).length > 0;
  return isEmbedded &&
    !bindingsOf(graph)(file)
      .get(nameStart)
      ?.some((it) => program.fileOf(it).role !== 'prelude')
    ? ['is named after a type from outside the repository', keep]
    : undefined;
}

function referencesAt({ facts: { references } }: SourceFile, offset: number): number[] {
  return Array.from({ length: references.count }, (_, it) => it).filter((it) => references.offset(it) === offset);
}

/** Of two with one qualified name: one declaration for each platform, a stub beside its module, or overloads in one package. */
function areVariants(graph: Graph, a: SymbolId, b: SymbolId): boolean {
  const { program } = graph;
  const [ours, theirs] = [program.fileOf(a), program.fileOf(b)];
  const [one, other] = [program.definition(a), program.definition(b)];
  if (ours.family !== theirs.family || (one.flags | other.flags) & DefinitionFlag.Local) return false;
  const { separatesCallables } = graph.evaluator.resolverOf(ours).semantics;
  if (separatesCallables && isCallableKind(one.kind) !== isCallableKind(other.kind)) return false;
  const isSamePackage = ours.facts.packageName === theirs.facts.packageName;
  if (ours.language === 'go') return isSamePackage && folderOf(ours.path) === folderOf(theirs.path);
  if (ours.language === 'rust') {
    const isInherent = !((one.flags | other.flags) & DefinitionFlag.Override);
    const holder = graph.evaluator.holderOf(a);
    const isSameScope =
      program.parent(a) === program.parent(b) ||
      (isInherent && holder !== NO_SYMBOL && holder === graph.evaluator.holderOf(b));
    return ours === theirs && isSameScope;
  }
  if (ours.language === 'kotlin' && theirs.language === 'kotlin' && ours !== theirs)
    return (
      isSamePackage && ours.project === theirs.project && one.visibility !== 'private' && other.visibility !== 'private'
    );
  if (ours === theirs)
    return program.parent(a) === program.parent(b) || graph.evaluator.holderOf(a) === graph.evaluator.holderOf(b);
  const stem = ({ path }: SourceFile) => path.replace(/\.pyi?$|\.d\.[cm]?ts$|\.[cm]?js$/, '');
  return stem(ours) === stem(theirs);
}

/** The items of Rust traits and Go interfaces that a member stands for. */
function implementedBy(graph: Graph, member: SymbolId): SymbolId[] {
  const { program } = graph;
  const { language } = program.fileOf(member);
  if (language === 'rust') return traitItemsOf(graph, member);
  const isMethod = (it: SymbolId) => program.definition(it).kind === 'method';
  // Go declares no implementations, so whatever fits an interface may be one.
  const asked = language === 'go' && isMethod(member) ? satisfiedBy(graph)(member) : [];
  return asked.filter((it) => isMethod(it) && parameterCount(graph, it) === parameterCount(graph, member));
}

/** What an item of a Rust `impl` implements. The block says so itself, even where it is for `&T` or `Box<T>`. */
function traitItemsOf({ program, evaluator }: Graph, item: SymbolId): SymbolId[] {
  const block = program.parent(item);
  if (block === NO_SYMBOL || program.definition(block).kind !== 'impl') return [];
  const file = program.fileOf(block);
  const traits = file.expressions
    .items(program.definition(block).supertypes)
    .flatMap((it) => optionsOf(evaluator.evaluate(file, it)));
  const own = traits.flatMap((it) =>
    it.kind === 'object' && program.fileOf(it.symbol).role !== 'prelude' ? it.symbol : [],
  );
  return own.flatMap((trait) => program.children(trait, program.definition(item).name));
}

export const satisfiedBy = derived((graph: Graph) => {
  const known = new Map<SymbolId, SymbolId[]>();
  return (member: SymbolId) => known.get(member) ?? known.set(member, graph.hierarchy.satisfied(member)).get(member)!;
});

function parameterCount({ program }: Graph, symbol: SymbolId): number {
  const { expressions } = program.fileOf(symbol);
  const { value } = program.definition(symbol);
  return expressions.op(value) === Op.Function ? positionalParameters(expressions, value).length : -1;
}

const symbolsByReference = boundSymbolsBy((_file, reference) => reference);

function boundSymbolsBy(keyOf: (file: SourceFile, reference: number) => number) {
  return derived((graph: Graph) =>
    derived((file: SourceFile) => {
      const { exact } = graph.links(file);
      const symbols = new Map<number, SymbolId[]>();
      for (let at = 0; at < exact.count; at++) append(symbols, keyOf(file, exact.reference(at)), exact.symbol(at));
      return symbols;
    }),
  );
}

/** What else each reference to the symbol means. A Go field that embeds a type is named by a reference to it. */
function boundAlike(graph: Graph, symbol: SymbolId): SymbolId[] {
  const { program } = graph;
  const home = program.fileOf(symbol);
  const { nameStart, kind } = program.definition(symbol);
  const alike = home.language === 'go' && kind === 'field' ? [...(bindingsOf(graph)(home).get(nameStart) ?? [])] : [];
  usesBySymbol(graph).exact.forEachUse(symbol, (file, reference) => {
    const { references, definitions } = file.facts;
    alike.push(...symbolsByReference(graph)(file).get(reference)!);
    if (file.language !== 'go' || references.use(reference) !== Use.Supertype) return;
    const field = definitions.findIndex((it) => it.nameStart === references.offset(reference));
    if (field >= 0) alike.push(file.firstSymbol + field);
  });
  return alike;
}
