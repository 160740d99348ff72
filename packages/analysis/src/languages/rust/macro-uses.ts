// What the macros of a crate that is not understood may use without being given its name.
import { isListing, TOP_LEVEL } from '@reforge/parser/internal';
import { groupBy, memoize } from '../../base/collections.ts';
import { isUnsupportedSource } from '../../base/file-roles.ts';
import { baseName, isWithin, joinPath } from '../../base/paths.ts';
import { type FrameworkRule, matchersOf } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { understoodBy } from '../../liveness/understood.ts';
import { filesByPackage, includesBuildOutput, symbolsNamedIn } from './generated-uses.ts';
import { type MacroCall, macroCallsIn } from './macro-calls.ts';
import type { Package } from './manifests.ts';
import { PLAIN_LOADERS } from './plain-loaders.ts';

/** No macro is known to compile one of these into calls. */
const HOLDS_NO_CODE =
  /\.(?:json\w?|ya?ml|toml|lock|ini|cfg|conf|s?css|sh|ps1|bat|nix|sql|ftl|pot?|csv|log|snap|png|jpe?g|gif|webp|ico|icns|[ot]tf|woff2?|wasm|zip|gz|pdf)$|(?:^|\/)(?:\.[^/]*(?:\/.*)?|[^./]*|Dockerfile.*)$/;
const PROSE = /\.(?:md|txt|svg|xml)$/;

export function doubtMacroUses(
  context: LanguageContext<Package>,
  graph: Graph,
  roots: Roots,
  rules: readonly FrameworkRule[],
): void {
  const isUnderstood = understoodBy(PLAIN_LOADERS, rules);
  for (const [owner, files] of filesByPackage(context, graph)) {
    const calls = macroCallsIn(graph, files).flatMap((call) => {
      const crate = call.crates.find((it) => !isUnderstood(it));
      // Among several crates that may provide it, a familiar attribute comes from one that is understood.
      const isKnown = matchersOf(rules).isInertDecorator(call.name) && call.crates.some(isUnderstood);
      const doubt = `what ${call.name} of ${crate} writes is not known, and may use it`;
      return crate === undefined || isKnown ? [] : { ...call, crate, doubt };
    });
    const writing = calls.filter(writesItems);
    for (const [file, own] of groupBy(writing, (it) => it.file)) doubtBeside(graph, file, own, roots);
    const hasFolder = memoize((file: SourceFile) =>
      stringsIn(file.facts).some((it) => /^[\w.]/.test(it) && context.tree.hasFolder(joinPath(owner?.root ?? '', it))),
    );
    const declarer = calls.find((it) => !it.isAttribute && (writesItems(it) || hasFolder(it.file)));
    if (declarer) for (const file of files) roots.doubtIfUnloaded(file, declarer.doubt);
    const generator = owner?.dependencies.find((it) => it.scope === 'build' && !isUnderstood(it.packageName));
    const writer = writing[0]?.crate ?? (files.some(includesBuildOutput) ? generator?.packageName : undefined);
    if (!owner || writer === undefined) continue;
    for (const path of context.tree.paths.filter((it) => isWithin(owner.root, it) && mayHoldCode(it))) {
      for (const symbol of symbolsNamedIn(graph, files, [path]))
        roots.doubt(symbol, `${baseName(path)} has its name, and ${writer} may compile that into its crate`);
    }
  }
}

/** A crate that is not understood, and whose macros the files of a package call. */
export function unknownMacroCrate(
  graph: Graph,
  files: readonly SourceFile[],
  rules: readonly FrameworkRule[],
): string | undefined {
  const isUnderstood = understoodBy(PLAIN_LOADERS, rules);
  return macroCallsIn(graph, files)
    .flatMap(({ crates }) => crates)
    .find((it) => !isUnderstood(it));
}

/** Whether it stands on an item, or among items. In a body, what a macro writes names only what it is given. */
function writesItems({ file, owner, isAttribute }: MacroCall): boolean {
  const kind = file.facts.definitions[owner]?.kind;
  if (isAttribute) return kind !== undefined && kind !== 'field';
  return kind === undefined || kind === 'module' || kind === 'impl';
}

/** The items of the module that a macro writes into, and the members of the types that it is on, in or may be given. */
function doubtBeside(
  graph: Graph,
  file: SourceFile,
  calls: readonly (MacroCall & { doubt: string })[],
  roots: Roots,
): void {
  const { program, evaluator } = graph;
  const kindOf = (it: SymbolId) => (it === NO_SYMBOL ? 'module' : program.definition(it).kind);
  const holders = new Map<SymbolId, string>();
  const invoking = new Map<number, string>();
  for (const { owner, isAttribute, doubt } of calls) {
    let at = owner === TOP_LEVEL ? NO_SYMBOL : file.firstSymbol + owner;
    for (; kindOf(at) !== 'module'; at = program.parent(at))
      holders.set(kindOf(at) === 'impl' ? evaluator.holderOf(at) : at, doubt);
    holders.set(at, doubt);
    if (!isAttribute) invoking.set(owner, doubt);
  }
  const { references } = file.facts;
  graph.links(file).exact.forEach((reference, symbol) => {
    const doubt = !isListing(references.use(reference)) && invoking.get(references.owner(reference));
    if (doubt && isTypeKind(kindOf(symbol))) holders.set(symbol, doubt);
  });
  for (const [holder, doubt] of holders) {
    const members = holder === NO_SYMBOL ? program.topLevel(file) : evaluator.ownMembers(holder);
    for (const symbol of members) roots.doubt(symbol, doubt);
  }
}

function mayHoldCode(path: string): boolean {
  if (PROSE.test(path)) return /(?:^|\/)(?:templates?|views?)\//.test(path);
  return !HOLDS_NO_CODE.test(path) && !isUnsupportedSource(path);
}
