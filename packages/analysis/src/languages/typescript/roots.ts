// What package.json, compiler settings and computed imports put to use.

import { DefinitionFlag, FileFlag } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { globMatcher } from '../../base/globs.ts';
import { parseJson } from '../../base/json.ts';
import { textsIn } from '../../base/loose-data.ts';
import { baseName, isWithin, joinPath } from '../../base/paths.ts';
import { CONFIGURED, mayBeImported } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { apiTierOf, type LanguageContext, type Roots } from '../../graph/support.ts';
import { fileMatcher } from '../../liveness/framework-rules.ts';
import { PLAIN_FLAG } from '../../liveness/named-files.ts';
import { importedIn } from '../../liveness/namesakes.ts';
import { MARKUP, PLAIN_RUNTIMES } from './extensions.ts';
import { probe } from './file-probe.ts';
import { SERVED } from './frameworks/places.ts';
import { doubtLentMembers } from './lent-members.ts';
import { doubtComputedLoads } from './load-doubts.ts';
import type { Package } from './manifests.ts';
import type { ModuleLocator } from './module-locator.ts';
import { locatorOf } from './resolver.ts';

/** Where a tool starts when it is told nothing else. */
const DEFAULT_ENTRIES = ['', 'src/'].flatMap((folder) =>
  ['index', 'main', 'cli', 'server', 'app', 'App'].map((name) => folder + name),
);
const MIN_READ_FILES = 5;
/** Commands that check, copy or delete the files that they are given. */
const FILE_TOOL = /(?:^|\s)(?:\w*lint|prettier|biome|rimraf|rm|cp|copy\w*|tsc)\s/;
const OUTPUT_OPTION = /^(?:-o|>|--(?:out|output|dest)(?:-?(?:dir|directory|file|folder|path))?)$/i;
const JSR_MANIFESTS = ['jsr.json', 'jsr.jsonc', 'deno.json', 'deno.jsonc'];
const DECLARATION_FILE = /\.d\.(?:[cm]?ts|\w+\.ts)$/;
const TYPE_TEST_FILE = /[.-](?:test|spec)-d\.|(?:^|\/)(?:test-d|type-?tests?|dts-test)\//;
const AS_TEXT = /[?&](?:raw|source)\b|raw-loader!/;

export function findScriptRoots(context: LanguageContext<Package>, graph: Graph, roots: Roots): void {
  const locator = locatorOf(context);
  const filesAt = (paths: string[]) => paths.flatMap((path) => graph.program.fileAt(path) ?? []);
  const importedAcross = new Set(
    context.files.flatMap((file) =>
      graph.importEdges(file).flatMap(({ to }) => (to.project === file.project ? [] : to)),
    ),
  );
  for (const file of context.files) doubtImportedAsText(file, graph, roots);
  const byProject = groupBy(context.files, ({ project }) => project);
  const around = { context, locator, roots, importedAcross, filesAt };
  for (const project of context.projects) addEntries(project, byProject.get(project) ?? [], around);
  for (const file of context.files) {
    addFileRoots(file, graph, roots);
    for (const runtime of filesAt(jsxRuntimes(file, locator))) roots.enter(runtime, 'JSX compiles to calls of it');
  }
  doubtComputedLoads(context, graph, roots);
  doubtLentMembers(context.files, graph, roots);
  for (const file of context.files.filter(fileMatcher(SERVED)).filter((it) => importedIn(graph).has(it)))
    roots.limitEntry(file, () => false, 'it is served, so a page may import it by its address');
}

interface Surroundings {
  context: LanguageContext<Package>;
  locator: ModuleLocator;
  roots: Roots;
  /** The files that another project imports. */
  importedAcross: ReadonlySet<SourceFile>;
  filesAt(paths: string[]): SourceFile[];
}

function addEntries(project: Package, files: readonly SourceFile[], around: Surroundings): void {
  const { context, locator, roots, importedAcross, filesAt } = around;
  const isUnpublished = !mayBeImported(project) && Boolean(project.data.private || project.kindEvidence === CONFIGURED);
  addOffered();
  addOfferedToJsr();
  addCommands();
  addDefaults();

  function addOffered(): void {
    const { files: offered, unmapped } = locator.entries.offered(project);
    const isLibrary = mayBeImported(project);
    const isShared = isUnpublished && files.some((it) => importedAcross.has(it));
    const main = locator.entries.resolve(project, '.');
    // Tools load JavaScript by its package's name, as a preset. They seldom load what must first be compiled.
    const isSpare = (file: SourceFile) =>
      isShared && !importedAcross.has(file) && !main.includes(file.path) && !/\.[cm]?js$/.test(file.path);
    for (const file of filesAt(offered)) {
      if (isSpare(file)) roots.doubt(file, `${project.manifest} exports its file`);
      else if (isLibrary) roots.enter(file, `it is public API of ${project.name || 'the package'}`, apiTierOf(project));
      else {
        if (isGuessedProgram(file)) roots.limitEntry(file, isHandler, 'tools start at a file of its name');
        enter(file, `${project.manifest} names its file`);
      }
    }
    if (!isLibrary) return;
    const doubt = unmapped[0]
      ? `the source of the published ${unmapped[0]} was not found`
      : offered.length === 0 && 'the library has no entry file that could be found';
    const isShipped = shippedMatcher();
    for (const file of files) {
      if (doubt) roots.doubt(file, doubt);
      else if (isShipped(file.path))
        roots.doubt(file, 'package.json has no "exports", so users may import its file by path');
    }
  }

  /** A package may publish other modules to JSR than to npm. */
  function addOfferedToJsr(): void {
    const { root } = project;
    for (const manifest of JSR_MANIFESTS.map((it) => joinPath(root, it)).filter((it) => context.tree.has(it))) {
      const targets = textsIn(context.tree.parse(manifest, parseJson)?.exports).map((it) => joinPath(root, it));
      for (const file of filesAt(targets)) roots.enter(file, `${manifest} exports its file`, 'api');
    }
  }

  /** `bin`, and the files and globs in scripts and in tools' sections. */
  function addCommands(): void {
    const { bin, scripts, directories, ava, mocha, nodemonConfig, prisma } = project.data;
    const runners = textsIn(scripts)
      .flatMap((script) => script.split(/&&|;|\|/))
      .filter((it) => !FILE_TOOL.test(it));
    const words = [...runners, ...textsIn([ava, mocha, nodemonConfig, prisma])]
      .flatMap((it) => it.split(/[\s=;&|'"]+/))
      .filter((it) => !PLAIN_FLAG.test(it));
    const isPath = (word: string) => /^[^-].*(?:\/|\.[cm]?[jt]sx?$)/.test(word) && !/\*|:\/\//.test(word);
    const isOutput = (at: number) => OUTPUT_OPTION.test(words[at - 1] ?? '');
    const paths = words.filter((word, at) => isPath(word) && !isOutput(at));
    doubtOutputs(words.filter((word, at) => isPath(word) && isOutput(at)));
    const isLaunched = (path: string) =>
      words.every((word, at) => word !== path || PLAIN_RUNTIMES.includes(words[at - 1] ?? ''));
    for (const target of [...textsIn(bin), ...paths]) {
      for (const file of filesAt(locator.entries.sourcesOf(project, target))) {
        const isProgram = paths.includes(target) && isLaunched(target) && file.facts.flags & FileFlag.RunsCode;
        if (isProgram) roots.run(file, `${project.manifest} runs its file`);
        else roots.enter(file, `${project.manifest} runs its file`);
      }
    }
    const globsOf = (runner: string) =>
      runner
        .split(/[\s='"]+/)
        .filter((it) => /\*.*[jt]s/.test(it))
        .map((it) => joinPath(project.root, it));
    const given = runners.filter((it) => !/watch|nodemon/.test(it)).map(globsOf);
    const sources = files.filter(({ role }) => role === 'source');
    const runGlobs: string[] = [];
    for (const globs of given.filter((it) => it.length > 0)) {
      const matches = globMatcher(globs);
      const matched = sources.filter(({ path }) => matches(path));
      // What is given most of the sources reads them, as a formatter does.
      if (matched.length <= Math.max(MIN_READ_FILES, sources.length / 2)) runGlobs.push(...globs);
      else for (const file of matched) roots.doubt(file, `a script of ${project.manifest} is given its file`);
    }
    const isRun = globMatcher([
      ...runGlobs,
      ...textsIn(directories)
        .filter((it) => baseName(it) === 'bin')
        .map((it) => joinPath(project.root, it, '*')),
    ]);
    for (const file of files) if (isRun(file.path)) roots.enter(file, `${project.manifest} runs its file`);
  }

  /** What is deleted from a generator's output comes back with its next run. */
  function doubtOutputs(outputs: readonly string[]): void {
    for (const output of outputs.map((it) => joinPath(project.root, it)).filter((it) => it !== project.root)) {
      for (const file of files.filter(({ path }) => isWithin(output, path)))
        roots.doubt(file, `a script of ${project.manifest} may write its file again`);
    }
  }

  function addDefaults(): void {
    const { root, data } = project;
    if (mayBeImported(project) && (data.exports || data.main)) return;
    for (const file of filesAt(DEFAULT_ENTRIES.flatMap((stem) => probe(context.tree, joinPath(root, stem))))) {
      roots.run(file, 'tools start at a file of its name');
      const exported = file.facts.exports.some(({ name }) => name === 'default' || name === '=');
      if (exported || baseName(file.path).startsWith('index.')) enter(file, 'tools start at a file of its name');
    }
  }

  /** Where a manifest names no entry, a `main` file that runs code is the program, and nothing imports that. */
  function isGuessedProgram({ path, facts }: SourceFile): boolean {
    const { main, module, exports } = project.data;
    return (
      !(main || module || exports) && baseName(path).startsWith('main.') && (facts.flags & FileFlag.RunsCode) !== 0
    );
  }

  /** An unpublished package that its siblings import offers nothing beyond what they take. */
  function enter(file: SourceFile, reason: string): void {
    if (importedAcross.has(file) && isUnpublished) roots.useDefault(file, reason);
    else roots.enter(file, reason);
  }

  /** Without `exports`, every published JavaScript file is there to be imported. */
  function shippedMatcher(): (path: string) => boolean {
    const { root, data } = project;
    const listed = textsIn(data.files).map((it) => joinPath(root, it));
    return (path) =>
      !data.exports && /\.[cm]?js$/.test(path) && (listed.length === 0 || listed.some((it) => isWithin(it, path)));
  }
}

/** What a host of functions or a server-side renderer asks a program for. */
function isHandler(name: string): boolean {
  return /^(?:default|main|app|createApp|bootstrap|mount|unmount)$|handler$/i.test(name);
}

function addFileRoots(file: SourceFile, { program, evaluator }: Graph, roots: Roots): void {
  const augments = file.facts.definitions.some(
    ({ kind, flags }) => kind === 'module' && flags & DefinitionFlag.Implicit,
  );
  if (augments) roots.run(file, 'it declares globals');
  if (DECLARATION_FILE.test(file.path) || TYPE_TEST_FILE.test(file.path))
    roots.useAll(file, 'the compiler reads its file unasked');
  if (file.language === 'typescript') for (const symbol of program.topLevel(file)) addTypeCheck(file, symbol, roots);
  if (MARKUP.test(file.path)) {
    for (const symbol of evaluator.resolverOf(file).moduleOf(file).exported())
      roots.callBack(symbol, 'it is part of its component');
  }
}

function doubtImportedAsText(user: SourceFile, graph: Graph, roots: Roots): void {
  graph.importTargets(user).forEach((target, at) => {
    if (target.kind !== 'files' || !AS_TEXT.test(user.facts.imports[at]!.specifier)) return;
    const doubt = `${baseName(user.path)} takes its file's text as data`;
    for (const file of target.files) {
      if (file.family !== user.family) roots.doubtIfUnloaded(file, doubt);
      else for (const subject of [file, ...graph.program.symbolsIn(file)]) roots.doubt(subject, doubt);
    }
  });
}

/** A declaration may be there only to be type-checked. */
function addTypeCheck(file: SourceFile, symbol: SymbolId, roots: Roots): void {
  const { name, kind, visibility } = file.facts.definitions[symbol - file.firstSymbol]!;
  if (visibility !== 'private') return;
  const isMarked = kind === 'type' ? name.startsWith('_') : /^_+(?:$|assert|check|test|type)/i.test(name);
  const isCheck = (kind === 'type' || kind === 'variable') && (file.role === 'test' || isMarked);
  if (isCheck) roots.callBack(symbol, 'it is a check for the compiler');
  else if (file.role === 'test') roots.doubt(symbol, 'it may be there for the compiler to check');
}

function jsxRuntimes(file: SourceFile, locator: ModuleLocator): string[] {
  const source = file.path.endsWith('x') ? locator.configs.governing(file.path)[0]?.jsxImportSource : undefined;
  const locations = source
    ? ['jsx-runtime', 'jsx-dev-runtime'].map((it) => locator.locate(`${source}/${it}`, file.path))
    : [];
  return locations.flatMap((location) => ('paths' in location ? location.paths : []));
}
