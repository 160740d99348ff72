// Code that looks written for a host or a generator, of which the repository shows nothing else.
import { Op } from '@reforge/parser/internal';
import { isSearchedForMentions, isUnsupportedSource } from '../../base/file-roles.ts';
import { globMatcher } from '../../base/globs.ts';
import { baseName, folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import { words } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { understoodBy } from '../../liveness/understood.ts';
import { isStandardPath, prefixesOf } from './import-paths.ts';
import { originOf } from './origins.ts';
import { placesOf, unnamedPackages, withImports } from './package-uses.ts';
import { type GoPackage, isInternal, packagesOf } from './packages.ts';
import { PLAIN_LOADERS } from './plain-loaders.ts';
import type { GoRule } from './rule.ts';
import { namedIn } from './tool-uses.ts';

/** No generator is known to turn one of these into Go. */
const HOLDS_NO_CODE =
  /\.(?:json\w?|ya?ml|toml|ini|cfg|conf|env|xml|mod|sum|work|md|txt|csv|sql|proto|graphqls?|html?|gohtml|tmpl|tpl|s?css|sh|ps1|bat|mk|nix|service|golden|\d)$|(?:^|\/)(?:\.[^/]*|[^./]*|Dockerfile.*)$/;

export function doubtHostedCode(context: LanguageContext, graph: Graph, roots: Roots, rules: readonly GoRule[]): void {
  doubtPackages(context, graph, roots);
  doubtGeneratorInputs(context, graph, roots);
  const isUnderstood = understoodBy(PLAIN_LOADERS, rules);
  const isKnown = (path: string) => isStandardPath(path) || prefixesOf(path).some(isUnderstood);
  const { program, evaluator } = graph;
  for (const file of context.files) {
    for (const symbol of program.symbolsIn(file)) {
      const { kind, name, decorators, supertypes } = program.definition(symbol);
      const annotation = decorators.find((it) => it.startsWith('@'));
      if (annotation) roots.doubt(symbol, `a generator may read its annotation ${annotation}`);
      if (kind === 'function' && /^Fuzz(?![a-z])/.test(name)) roots.doubt(symbol, 'a fuzzer may run it by its name');
      const bases = kind === 'class' ? file.expressions.items(supertypes) : [];
      const base = bases.map((it) => originOf(evaluator, file, it)).find((it) => it && !isKnown(it.path));
      if (!base) continue;
      const members = evaluator.ownMembers(symbol).filter((it) => program.definition(it).visibility === 'public');
      for (const it of [symbol, ...members])
        roots.doubt(it, `${name} embeds a type of ${base.path}, through which a framework may find it`);
    }
  }
}

function doubtPackages({ files }: LanguageContext, graph: Graph, roots: Roots): void {
  const unnamed = [...unnamedPackages(graph)];
  if (unnamed.length === 0) return;
  const namers = new Map(files.flatMap((file) => sourcesNamedBy(file).map((it) => [it, file] as const)));
  for (const home of unnamed) {
    const namer = home.built
      .flatMap(({ path }) => [path, ...foldersAbove(path).slice(0, -1)])
      .map((it) => namers.get(it))
      .find((it) => it && !home.files.includes(it));
    const doubt = namer ? `${baseName(namer.path)} takes its package's source as data` : aboutShape(graph, home);
    if (doubt === undefined) continue;
    for (const file of home.built) roots.doubt(file, doubt);
    for (const { built } of withImports(graph, [home])) for (const file of built) roots.doubtIfUnloaded(file, doubt);
  }
}

/** The files and folders that it embeds, and the Go files that its strings name. */
function sourcesNamedBy(file: SourceFile): string[] {
  const named = stringsIn(file.facts).filter((it) => it.endsWith('.go'));
  return [...embeddedBy(file), ...named].flatMap((it) => placesOf(file, it));
}

function embeddedBy({ facts }: SourceFile): string[] {
  const lists = facts.directives.filter((it) => it.startsWith('go:embed'));
  return lists.flatMap((it) => words(it.replace(/["`]|\ball:/g, ' ')).slice(1));
}

/** A server embeds its pages' scripts to serve them, so their files must stay. Embedded Go is judged by its package. */
export function doubtEmbedded(user: SourceFile, { files }: Graph, roots: Roots): void {
  const globs = embeddedBy(user).map((it) => joinPath(folderOf(user.path), it));
  if (globs.length === 0) return;
  const isEmbedded = globMatcher(globs.flatMap((it) => [it, `${it}/**`]));
  for (const file of files.filter(({ family, path }) => family !== user.family && isEmbedded(path)))
    roots.doubtIfUnloaded(file, `${baseName(user.path)} takes its file's text as data`);
}

/** A host that supplies `main` imports a module's root, or a package with a handler. */
function aboutShape(graph: Graph, home: GoPackage): string | undefined {
  if (isInternal(home)) return undefined;
  const module = home.built[0]!.project;
  if (!module) return 'its package is in no module, so a host may supply one';
  if (home.folder === module.root) return 'a host may import the root package of its module';
  const hasHandler = packagesOf(graph.program)
    .declared(home)
    .some((it) => isHandler(graph, it));
  return hasHandler ? 'its package exports an HTTP handler, which a host may serve' : undefined;
}

function isHandler({ program }: Graph, symbol: SymbolId): boolean {
  const { kind, visibility, value } = program.definition(symbol);
  const { expressions } = program.fileOf(symbol);
  if (kind !== 'function' || visibility !== 'public' || expressions.op(value) !== Op.Function) return false;
  const types = expressions.parameters(value).map((it) => expressions.path(expressions.fieldValue(it)));
  return types.join(' ').endsWith('http.ResponseWriter http.Request');
}

/** A file of an unknown sort among a package's files may become one of them. */
function doubtGeneratorInputs({ tree, files }: LanguageContext, graph: Graph, roots: Roots): void {
  for (const folder of new Set(files.map(({ path }) => folderOf(path)))) {
    for (const path of tree.filesIn(folder).filter(mayBecomeGo)) {
      for (const symbol of namedIn(graph, graph.texts.read(path), folder))
        roots.doubt(symbol, `${baseName(path)} has its name, and may become Go source`);
    }
  }
}

function mayBecomeGo(path: string): boolean {
  return (
    /\.go\.\w+$/.test(path) || (isSearchedForMentions(path) && !isUnsupportedSource(path) && !HOLDS_NO_CODE.test(path))
  );
}
