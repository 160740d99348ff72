// What the users of a library crate can reach.

import { isListing } from '@reforge/parser/internal';
import { append, groupBy } from '../../base/collections.ts';
import { mayBeImported } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { apiTierOf, type LanguageContext, type Roots } from '../../graph/support.ts';
import type { Package } from './manifests.ts';
import type { Crate } from './module-tree.ts';
import { resolverOf } from './resolver.ts';

/** What they can name, exported macros, and the `pub` types that any of those shows in its signature. */
export function addPublicApi({ files }: LanguageContext<Package>, graph: Graph, roots: Roots): void {
  const resolver = resolverOf(graph, files[0]!);
  const offering = resolver.tree.crates.filter(
    ({ kind, root }) => kind === 'lib' && (!root.project || mayBeImported(root.project)),
  );
  for (const [tier, crates] of groupBy(offering, ({ root }) => apiTierOf(root.project)))
    for (const symbol of apiOf(graph, files, new Set(crates)))
      roots.use(symbol, "it is part of a library's public API", tier);
}

function apiOf(graph: Graph, files: readonly SourceFile[], libraries: ReadonlySet<Crate>): Set<SymbolId> {
  const resolver = resolverOf(graph, files[0]!);
  const { program, evaluator } = graph;
  const api = new Set([...libraries].flatMap(({ root }) => [...resolver.moduleOf(root).exported()]));
  const shown = new Map<SymbolId, SymbolId[]>();
  for (const file of files) {
    if (!resolver.tree.cratesOf(file).some((crate) => libraries.has(crate))) continue;
    for (const symbol of program.symbolsIn(file)) {
      const { kind, visibility } = program.definition(symbol);
      // A type that a macro declares is no symbol, and may be public.
      const isOfHiddenType =
        kind !== 'impl' && evaluator.holderOf(symbol) === NO_SYMBOL && program.parent(symbol) !== NO_SYMBOL;
      if (visibility === 'public' && (kind === 'macro' || isOfHiddenType)) api.add(symbol);
    }
    findShownTypes(graph, file, (user, type) => (user === undefined ? api.add(type) : append(shown, user, type)));
  }
  for (const symbol of api) {
    for (const type of shown.get(symbol) ?? []) api.add(type);
    if (!isTypeKind(program.definition(symbol).kind)) continue;
    for (const member of evaluator.ownMembers(symbol))
      if (program.definition(member).visibility === 'public') api.add(member);
  }
  return api;
}

/** There is no `user` for a type that a macro is given or names, since what the macro declares may show it. */
function findShownTypes(
  graph: Graph,
  file: SourceFile,
  add: (user: SymbolId | undefined, type: SymbolId) => void,
): void {
  const { references, definitions } = file.facts;
  graph.links(file).exact.forEach((reference, type) => {
    const { kind, visibility } = graph.program.definition(type);
    if (!isTypeKind(kind) || visibility !== 'public' || isListing(references.use(reference))) return;
    const owner = definitions[references.owner(reference)];
    const isMacroInput =
      !owner || owner.kind === 'module' || (owner.kind === 'impl' && references.offset(reference) > owner.signatureEnd);
    if (isMacroInput || owner.kind === 'macro') add(undefined, type);
    else if (references.offset(reference) < owner.signatureEnd || owner.kind === 'field')
      add(file.firstSymbol + references.owner(reference), type);
  });
}
