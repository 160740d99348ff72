// npm dependencies that no import, script, config or string uses.
import escapeRegExp from 'escape-string-regexp';
import { closure, derived, groupBy, once } from '../../../base/collections.ts';
import { globMatcher } from '../../../base/globs.ts';
import { textsIn } from '../../../base/loose-data.ts';
import { folderOf, groupWithin, isWithin } from '../../../base/paths.ts';
import { words } from '../../../graph/framework-rule.ts';
import type { Graph } from '../../../graph/graph.ts';
import { stringsIn } from '../../../graph/mentioned-names.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext, UnusedDependency } from '../../../graph/support.ts';
import { dependencyDoubtFinder, peerSections } from '../dependency-doubts.ts';
import { COMPONENT } from '../extensions.ts';
import { MARKDOWN, withoutSamples } from '../frameworks/finders/named-modules.ts';
import type { ScriptRule } from '../frameworks/script-rule.ts';
import { imports } from '../import-finder.ts';
import type { Package } from '../manifests.ts';
import { packageName } from '../module-locator.ts';
import { isNodeModule } from '../standard-names.ts';
import { mayBeConfig } from '../tool-configs.ts';

/** What compilers inject or look for, what clients load if it is there, and the drivers of database libraries. */
const isAlwaysImplied = globMatcher(
  words(`typescript tslib core-js regenerator-runtime reflect-metadata @tsconfig/* @types/{node,bun,deno,web} @iconify-json/*
    encoding @aws-sdk/signature-v4* sass sass-embedded less stylus postcss terser pg mysql mysql2 mariadb mssql tedious oracledb sqlite3 better-sqlite3`),
);
/** A compiler or a server picks these by the extension of a file. */
const FOR_EXTENSION: Record<string, RegExp> = {
  ...Object.fromEntries(words('react preact vue svelte solid-js').map((it) => [it, COMPONENT])),
  ejs: /\.ejs$/,
  pug: /\.(?:pug|jade)$/,
  hbs: /\.hbs$/,
  handlebars: /\.(?:hbs|handlebars)$/,
};
/** Commands whose name is not in their package's. */
const COMMANDS: Record<string, string[]> = {
  'npm-run-all': ['run-s', 'run-p'],
  'npm-run-all2': ['run-s', 'run-p', 'npm-run-all'],
  '@changesets/cli': ['changeset'],
  '@arethetypeswrong/cli': ['attw'],
  '@typescript/native-preview': ['tsgo'],
  'npm-check-updates': ['ncu'],
  'dependency-cruiser': ['depcruise'],
};
/** The parts of a plugin's name that its host lets a config leave out. */
const PLUGIN_AFFIX =
  /^(?:[a-z]+-)?(?:plugin|config|preset|environment|parser|adapter|resolver|import-resolver|reporter|transport)(?:-|$)|-(?:cli|bin|plugin|preset|js)$/g;
const DEPENDENCY_FIELDS =
  /^(?:(?:dev|peer|optional)?[dD]ependencies(?:Meta)?|name|description|keywords|overrides|resolutions|pnpm|repository|homepage|bugs)$/;
const DEPENDENCY_LIST = /^(?:dependencies|devDependencies)$/;
const MIN_NAME_PART = 5;

export function findUnusedPackages(
  context: LanguageContext<Package>,
  graph: Graph,
  rules: readonly ScriptRule[],
): UnusedDependency[] {
  const isImplied = globMatcher(rules.flatMap(({ implies = [] }) => implies));
  const doubtAbout = dependencyDoubtFinder(context, graph, rules);
  const fact = 'no import, script or config names it';
  return context.projects.flatMap((project) => {
    const peers = new Set(project.dependencies.filter(({ scope }) => scope === 'peer').map(({ name }) => name));
    const candidates = project.dependencies.filter(
      ({ name, scope }) => (scope === 'runtime' || scope === 'dev') && !peers.has(name),
    );
    if (candidates.length === 0) return [];
    const usage = usageIn(project, context, graph, isImplied);
    return candidates
      .filter(({ name }) => !usage.uses(name))
      .map((dependency): UnusedDependency => {
        const doubt = doubtAbout(project, dependency, usage.files);
        return { dependency, confidence: doubt ? 'medium' : 'high', reason: doubt ? `${fact}, but ${doubt}` : fact };
      });
  });
}

/** The packages that Markdown pages import. */
const importedByPages = derived(({ tree, texts }: Graph) => {
  const pages = tree.paths.filter((it) => MARKDOWN.test(it)).map((it) => withoutSamples(texts.read(it)));
  return new Set(pages.flatMap(imports.find).map(({ specifier }) => packageName(specifier)));
});

/** The packages that a file imports, and the package-like strings in it. */
const namesIn = derived((facts: SourceFile['facts']) => {
  const strings = new Set([...facts.imports.map(({ specifier }) => specifier), ...stringsIn(facts)]);
  for (const text of [...strings].filter((it) => /[/!:]/.test(it))) {
    for (const part of text.split('!'))
      strings.add(packageName(part.replace(/^.*node_modules\/(?:\.bin\/)?|^plugin:/, '')));
  }
  return strings;
});

/** What each project looks itself up in, so that none has to read through all the others. */
const indexesOf = derived(({ files, projects, tree }: LanguageContext<Package>) => ({
  files: groupWithin(files, ({ path }) => path),
  projects: groupWithin(projects, ({ root }) => root),
  paths: groupWithin(tree.paths, folderOf),
  declarations: groupBy(
    projects.flatMap((project) => project.dependencies.map(({ name, scope }) => ({ project, name, scope }))),
    ({ name }) => name,
  ),
}));

function usageIn(
  project: Package,
  context: LanguageContext<Package>,
  graph: Graph,
  isImplied: (name: string) => boolean,
) {
  const { texts } = graph;

  /** The project's own files and those of the projects below it, which Node lets reach its dependencies. */
  const files = indexesOf(context).files.get(project.root) ?? [];
  const configFiles = files.filter(({ path }) => mayBeConfig(path));
  const listReaders = files.filter(
    ({ facts }) =>
      facts.names.some((it) => DEPENDENCY_LIST.test(it)) && facts.names.some((it) => it.endsWith('package.json')),
  );
  // A bundler may copy a sibling's source into this package, which must then supply that source's dependencies.
  const bundled = closure(files, (file) => graph.importEdges(file).map(({ to }) => to));
  const sources = once(() => files.map(({ path }) => texts.read(path)));
  const paths = indexesOf(context).paths.get(project.root) ?? [];
  const sections = indexesOf(context)
    .projects.get(project.root)!
    .flatMap(({ data }) => Object.entries(data).filter(([key]) => !DEPENDENCY_FIELDS.test(key)));
  const settings = sections.flatMap(wordsOf).join('\n');

  function uses(name: string): boolean {
    if (isAlwaysImplied(name) || isImplied(name)) return true;
    if (name.startsWith('@types/'))
      return usesTypes(name.slice('@types/'.length).replace(/(.+)__/, '@$1/')) || isPeerOfAnother(name);
    for (const { facts } of bundled) if (namesIn(facts).has(name)) return true;
    if (isPeerOfAnother(name)) return true;
    if (Object.hasOwn(FOR_EXTENSION, name) && paths.some((path) => FOR_EXTENSION[name]!.test(path))) return true;
    const [scope = '', bare = scope] = name.startsWith('@') ? name.split('/') : [name];
    const short = bare.replace(PLUGIN_AFFIX, '');
    const isGeneric =
      short === '' ||
      /^(?:cli|core|test|js)$/.test(short) ||
      (scope !== bare && bare.startsWith('preset-') && scope !== '@babel');
    // `conventional-changelog -p angular` loads `conventional-changelog-angular`.
    const hosts = project.dependencies
      .map((it) => it.name.replace(/-cli$/, ''))
      .filter((it) => name.startsWith(`${it}-`));
    const spellings = [
      name,
      ...hosts.map((host) => name.slice(host.length + 1)),
      isGeneric ? scope.replace('@', '') : short,
      ...(COMMANDS[name] ?? []),
    ];
    return (
      spellings.some((word) => isInSettings(word)) ||
      isInCode(name) ||
      isPicked(name) ||
      importedByPages(graph).has(name)
    );
  }

  /** Types may describe a global, which no import shows. */
  function usesTypes(described: string): boolean {
    const isDeclared = indexesOf(context).declarations.has(described);
    return !isDeclared || isNodeModule(described) || uses(described);
  }

  function isInSettings(word: string): boolean {
    const pattern = wordPattern(word);
    if (pattern.test(settings)) return true;
    const isNear = (path: string) =>
      isWithin(project.root, path) || isWithin(folderOf(path), project.root) || path.startsWith('.');
    const configs = texts
      .filesWith(word)
      .filter(
        (path) =>
          isNear(path) && !/(?:^|\/)(?:package\.json|pnpm-workspace\.yaml|(?:renovate|dependabot)\.\w+)$/.test(path),
      );
    if (configs.some((path) => pattern.test(texts.read(path)))) return true;
    if (configFiles.some(({ path }) => pattern.test(texts.read(path)))) return true;
    const ownFile = new RegExp(`(?:^|/)\\.?${escapeRegExp(word)}(?:rc|\\.config|\\.json|\\.toml|/)`);
    return paths.some((path) => path.includes(word) && ownFile.test(path));
  }

  /** In a command that a script runs, or in a comment such as `/// <reference types>`. */
  function isInCode(name: string): boolean {
    const pattern = new RegExp(`(?:['"\`/@]|npx |exec )${escapeRegExp(name)}(?![\\w-])`);
    return sources().some((text) => text.includes(name) && pattern.test(text));
  }

  /** A script that goes through the manifest's lists may pick packages by a part of their names. */
  function isPicked(name: string): boolean {
    const isPart = (text: string) => text.length >= MIN_NAME_PART && name.includes(text);
    return listReaders.some(({ facts }) => [...namesIn(facts)].some(isPart));
  }

  function isPeerOfAnother(name: string): boolean {
    const isLocalPeer = indexesOf(context)
      .declarations.get(name)
      ?.some((it) => it.project !== project && it.scope === 'peer');
    return (
      isLocalPeer ||
      new RegExp(`(?:^|[\\s"'])${escapeRegExp(name)}["']?:`).test(peerSections(context.tree, project.manifest))
    );
  }

  return { files, uses };
}

/** Every key and string in a part of a manifest. */
function wordsOf(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return textsIn(value);
  return (Array.isArray(value) ? value : Object.entries(value)).flatMap(wordsOf);
}

function wordPattern(word: string): RegExp {
  return new RegExp(`(?<![\\w-])${escapeRegExp(word)}(?![\\w-])`);
}
