// Programs, public API, and the files that only a tool compiles.

import { isSideline } from '../../base/deployment.ts';
import { baseName } from '../../base/paths.ts';
import { CONFIGURED, mayBeImported } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Program, SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { apiTierOf, type LanguageContext, type Roots } from '../../graph/support.ts';
import { markTestedInterfaces } from './assertions.ts';
import { markGroups } from './groups.ts';
import { doubtEmbedded, doubtHostedCode } from './hosted-code.ts';
import type { GoModule } from './modules.ts';
import { markOutsideCalls } from './outside-calls.ts';
import { exportedBy, type GoPackage, isInternal, packagesOf } from './packages.ts';
import { type GoRule, LEFT_TO_TOOL } from './rule.ts';
import { markToolUses } from './tool-uses.ts';

export function findRoots(
  context: LanguageContext<GoModule>,
  graph: Graph,
  roots: Roots,
  rules: readonly GoRule[],
): void {
  const { program } = graph;
  for (const file of context.files) doubtEmbedded(file, graph, roots);
  const packages = packagesOf(program);
  const hasCommand = packages.all.some(({ name, built }) => name === 'main' && built.length > 0);
  const hasRootPackage = (packages.importedFrom('')?.name ?? 'main') !== 'main';
  const isLibrary = ({ project }: SourceFile) => (project ? mayBeImported(project) : hasRootPackage || !hasCommand);
  const built = packages.all.flatMap((home) => home.built);
  const imported = new Set(
    built.flatMap((file) => graph.importTargets(file)).flatMap((it) => ('files' in it ? it.files[0]! : [])),
  );
  const api: SymbolId[] = [];
  for (const home of packages.all) {
    if (home.name === 'main') markProgram(program, home, roots);
    for (const file of home.files) markToolInput(program, file, roots);
    if (home.name === 'main' || isInternal(home)) continue;
    const { project } = home.files[0]!;
    const isGuessed = project ? project.kindEvidence !== CONFIGURED : graph.settings.scan.kind === 'auto';
    const isOffered = isGuessed && isOfferedToOthers(context, home, imported);
    const tier = isOffered ? 'api' : apiTierOf(project);
    for (const file of home.built.filter((it) => isOffered || isLibrary(it))) {
      roots.run(file, 'other modules can import its package', tier);
      for (const symbol of exportedBy(program, file)) {
        roots.use(symbol, 'it is exported by a package that other modules can import', tier);
        api.push(symbol);
      }
    }
  }
  markOutsideCalls(graph, context.files, api, roots, rules);
  doubtHostedCode(context, graph, roots, rules);
  for (const file of context.files) markAliasMethods(graph, file, roots);
  markTestedInterfaces(graph, context.files, roots);
  markToolUses(context, graph, roots);
  markGroups(graph, context.files, new Set(api), roots);
}

/** An application may publish a client or an SDK: a documented package that none of its own code imports. */
function isOfferedToOthers(
  { tree }: LanguageContext,
  { folder, built }: GoPackage,
  imported: Set<SourceFile>,
): boolean {
  if (imported.has(built[0]!) || isSideline(folder)) return false;
  return tree.filesIn(folder).some((path) => /^(?:doc\.go$|readme)/i.test(baseName(path)));
}

function markProgram(program: Program, home: GoPackage, roots: Roots): void {
  for (const main of packagesOf(program).declared(home, 'main')) roots.use(main, 'it starts a program');
  const hasMain = home.built.some((file) => program.topLevel(file, 'main').length > 0);
  const isPlugin = home.built.some(({ path }) => /(?:^|\/)plugins?\//.test(path)) && hasEmptyMain(program, home);
  if (hasMain && !isPlugin) return;
  for (const file of home.built) roots.enter(file, 'its package is a plugin, whose exports are looked up by name');
}

/** A plugin may have an empty `main`, so that it passes `go build ./...`. */
function hasEmptyMain(program: Program, home: GoPackage): boolean {
  const mains = packagesOf(program).declared(home, 'main');
  return mains.some((main) => program.definition(main).end - program.definition(main).signatureEnd <= '{\n}'.length);
}

/** A file that no build has and that is no program is a generator's input, or is kept to be read. */
function markToolInput(program: Program, file: SourceFile, roots: Roots): void {
  const isProgram = program.topLevel(file, 'main').length > 0;
  if (!isProgram && packagesOf(program).isForTools(file)) roots.useAll(file, LEFT_TO_TOOL);
}

/** A method that is declared on an alias is called through the type behind it, which need not name the alias. */
function markAliasMethods({ program, evaluator }: Graph, file: SourceFile, roots: Roots): void {
  for (const symbol of program.symbolsIn(file)) {
    if (!program.definition(symbol).decorators.includes('alias')) continue;
    for (const method of evaluator.ownMembers(symbol)) roots.use(method, 'it is declared on an alias');
  }
}
