// What the macros of a crate that is not understood may use without being given its name.
import { TOP_LEVEL } from '@reforge/parser';
import type { Graph } from '../../graph/graph.ts';
import { understoodBy } from '../../liveness/loaders/understood.ts';
import { isUnsupportedSource } from '../../repository/file-roles.ts';
import { globMatcher } from '../../repository/globs.ts';
import { baseName, isWithin } from '../../repository/paths.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../resolve/program.ts';
import type { FrameworkRule } from '../framework-rule.ts';
import type { LanguageContext, Roots } from '../support.ts';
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
  const isFamiliar = globMatcher(rules.flatMap((it) => it.inertDecorators ?? []));
  for (const [owner, files] of filesByPackage(context, graph)) {
    const writers = new Set<string>();
    for (const call of macroCallsIn(graph, files)) {
      // Among several crates that may provide it, a familiar attribute comes from one that is understood.
      if (call.crates.length > 1 && isFamiliar(call.name) && call.crates.some(isUnderstood)) continue;
      const crate = call.crates.find((it) => !isUnderstood(it));
      const symbols = crate === undefined ? undefined : besideCall(graph, call);
      if (!symbols) continue;
      const doubt = `what ${call.name} of ${crate} writes is not known, and may use it`;
      for (const symbol of symbols) roots.doubt(symbol, doubt);
      if (!writers.has(crate!) && !call.isAttribute) for (const file of files) roots.doubtIfUnloaded(file, doubt);
      writers.add(crate!);
    }
    const generators = files.some(includesBuildOutput)
      ? owner?.dependencies.filter(({ scope }) => scope === 'build')
      : [];
    const writer = [...writers, ...(generators ?? []).map((it) => it.packageName)].find((it) => !isUnderstood(it));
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

/**
 * A macro on a type or an impl writes code around the type's methods. One that stands among items writes code around
 * those, and around the methods of their types. Undefined for a call that writes no item.
 */
function besideCall({ program, evaluator }: Graph, { file, owner, isAttribute }: MacroCall): SymbolId[] | undefined {
  const symbol = owner === TOP_LEVEL ? NO_SYMBOL : file.firstSymbol + owner;
  const kind = file.facts.definitions[owner]?.kind;
  if (kind === undefined || kind === 'module') {
    const items = kind ? program.children(symbol) : program.topLevel(file);
    return isAttribute && !kind ? undefined : items.flatMap((it) => [it, ...program.children(it)]);
  }
  if (kind !== 'impl' && !(isAttribute && isTypeKind(kind))) return undefined;
  const type = kind === 'impl' ? evaluator.holderOf(symbol) : symbol;
  return type === NO_SYMBOL ? [] : [...evaluator.ownMembers(type)];
}

function mayHoldCode(path: string): boolean {
  if (PROSE.test(path)) return /(?:^|\/)(?:templates?|views?)\//.test(path);
  return !HOLDS_NO_CODE.test(path) && !isUnsupportedSource(path);
}
