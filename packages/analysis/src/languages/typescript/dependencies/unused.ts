// npm dependencies that no import, script, config or string uses.
import escapeRegExp from 'escape-string-regexp';
import { closure, derived, groupBy } from '../../../base/collections.ts';
import { globMatcher } from '../../../base/globs.ts';
import { baseName, folderOf, groupWithin } from '../../../base/paths.ts';
import { words } from '../../../graph/framework-rule.ts';
import type { Graph } from '../../../graph/graph.ts';
import { stringsIn } from '../../../graph/mentioned-names.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext, UnusedDependency } from '../../../graph/support.ts';
import { COMPONENT } from '../extensions.ts';
import { MARKDOWN, withoutSamples } from '../frameworks/finders/named-modules.ts';
import type { ScriptRule } from '../frameworks/script-rule.ts';
import { imports } from '../import-finder.ts';
import type { Package } from '../manifests.ts';
import { packageName } from '../module-locator.ts';
import { isNodeModule } from '../standard-names.ts';
import { dependencyDoubtFinder, peerSections } from './doubts.ts';
import { Mentions } from './mentions.ts';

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
const DEPENDENCY_LIST = /^(?:dependencies|devDependencies)$/;
const MIN_NAME_PART = 5;

export function findUnusedPackages(
  context: LanguageContext<Package>,
  graph: Graph,
  rules: readonly ScriptRule[],
): UnusedDependency[] {
  const isImplied = globMatcher(rules.flatMap(({ implies = [] }) => implies));
  const doubtAbout = dependencyDoubtFinder(context, graph, rules);
  return context.projects.flatMap((project) => {
    const peers = new Set(project.dependencies.filter(({ scope }) => scope === 'peer').map(({ name }) => name));
    const candidates = project.dependencies.filter(
      ({ name, scope }) => (scope === 'runtime' || scope === 'dev') && !peers.has(name),
    );
    if (candidates.length === 0) return [];
    const usage = usageIn(project, context, graph, isImplied);
    return candidates.flatMap((dependency): UnusedDependency | [] => {
      const { name } = dependency;
      if (usage.uses(name)) return [];
      const place = usage.mentions.placeOfWord(name);
      const doubt =
        doubtAbout(project, dependency, usage.files) ??
        (place && `${baseName(place)} has the word, and may load it by that name`);
      const fact = place ? 'no import, script or config uses it' : 'no import, script or config names it';
      return { dependency, confidence: doubt ? 'medium' : 'high', reason: doubt ? `${fact}, but ${doubt}` : fact };
    });
  });
}

/** The packages that Markdown pages import. */
const importedByPages = derived(({ tree, texts }: Graph) => {
  const pages = tree.paths.filter((it) => MARKDOWN.test(it)).map((it) => withoutSamples(texts.read(it)));
  return new Set(pages.flatMap(imports.find).map(({ specifier }) => packageName(specifier)));
});

/** The packages that a file imports, and those in its paths and chains of loaders. A bare word says too little. */
const namesIn = derived((facts: SourceFile['facts']) => {
  const specifiers = facts.imports.map(({ specifier }) => specifier);
  const names = new Set(specifiers);
  for (const text of [...specifiers, ...stringsIn(facts).filter((it) => /[!:]|node_modules/.test(it))]) {
    for (const part of text.split('!'))
      names.add(packageName(part.replace(/^.*node_modules\/(?:\.bin\/)?|^(?:plugin|npm):/, '')));
  }
  return names;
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
  /** The project's own files and those of the projects below it, which Node lets reach its dependencies. */
  const files = indexesOf(context).files.get(project.root) ?? [];
  const listReaders = files.filter(
    ({ facts }) =>
      facts.names.some((it) => DEPENDENCY_LIST.test(it)) && facts.names.some((it) => it.endsWith('package.json')),
  );
  // A bundler may copy a sibling's source into this package, which must then supply that source's dependencies.
  const bundled = closure(files, (file) => graph.importEdges(file).map(({ to }) => to));
  const paths = indexesOf(context).paths.get(project.root) ?? [];
  const projects = indexesOf(context).projects.get(project.root)!;
  const mentions = new Mentions(graph, project, { projects, paths, files: [...bundled] });

  function uses(name: string): boolean {
    if (isAlwaysImplied(name) || isImplied(name)) return true;
    if (name.startsWith('@types/'))
      return usesTypes(name.slice('@types/'.length).replace(/(.+)__/, '@$1/')) || isPeerOfAnother(name);
    for (const { facts } of bundled) if (namesIn(facts).has(name)) return true;
    if (isPeerOfAnother(name)) return true;
    if (Object.hasOwn(FOR_EXTENSION, name) && paths.some((path) => FOR_EXTENSION[name]!.test(path))) return true;
    return mentions.loads(name) || isPicked(name) || importedByPages(graph).has(name);
  }

  /** Types may describe a global, which no import shows. */
  function usesTypes(described: string): boolean {
    const isDeclared = indexesOf(context).declarations.has(described);
    return !isDeclared || isNodeModule(described) || uses(described) || !!mentions.placeOfWord(described);
  }

  /** A script that goes through the manifest's lists may pick packages by a part of their names. */
  function isPicked(name: string): boolean {
    const isPart = (text: string) => text.length >= MIN_NAME_PART && name.includes(text);
    return listReaders.some(({ facts }) => stringsIn(facts).some(isPart));
  }

  function isPeerOfAnother(name: string): boolean {
    const isLocalPeer = indexesOf(context)
      .declarations.get(name)
      ?.some((it) => it.project !== project && it.scope === 'peer');
    return (
      isLocalPeer ||
      new RegExp(`(?:^|[\\s"'])${escapeRegExp(name)}["']?:`).test(peerSections(context, project.manifest))
    );
  }

  return { files, mentions, uses };
}
