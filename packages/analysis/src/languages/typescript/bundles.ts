// Which files run only inside a bundle, where no path that is made at run time can lead to them.
import { derived, memoize } from '../../base/collections.ts';
import { globMatcher } from '../../base/globs.ts';
import { textsIn } from '../../base/loose-data.ts';
import { baseName, folderOf, foldersAbove, joinPath, relativeTo } from '../../base/paths.ts';
import { isInSrc, projectFinder } from '../../base/project.ts';
import type { FrameworkRule } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Bundling, LanguageContext } from '../../graph/support.ts';
import { commandsOf } from '../../liveness/commands/find-commands.ts';
import { COMPONENT, RUNTIME } from './extensions.ts';
import type { Package } from './manifests.ts';
import { locatorOf } from './resolver.ts';

/** A development server gives out what lies below `/src` by its address. */
const ADDRESS = /^\/(?!src\/)[^.*]*$/;
const MAKES_PATHS = /^(?:__dirname|dirname|cwd|Worker|SharedWorker|serviceWorker|importScripts)$/;
const PATH_MODULE = /^(?:node:)?(?:fs|path|pathe|child_process)(?:$|[/-])/;
/** These build a page's script, unless they are told to build something else. */
const PAGE_BUNDLER = /(?:^|\/)(?:vite|webpack|rspack)\.[\w.-]*[jt]s$/;
const BUILDS_MODULES = /\b(?:lib|library\w*|exposes|ssr|preserveEntrySignatures|globalSetup)\b\s*[:.]/;
const MIN_OUTPUT_LINE = 1000;

export const bundling: Bundling<Package> = {
  findBundled,
  isAddress: (graph, text, file) => ADDRESS.test(text) && isInSrc(file) && !makingPaths(graph).has(file.project),
  buildsPages: ({ texts }, path) => PAGE_BUNDLER.test(path) && !BUILDS_MODULES.test(texts.read(path)),
  isOutput({ texts }, path) {
    if (!/\.[cm]?js$/.test(path)) return false;
    const isMinified = (line: string) => line.length >= MIN_OUTPUT_LINE && line.includes('){');
    return /[.-](?:min|bundle)\./.test(baseName(path)) || texts.read(path).split('\n').some(isMinified);
  },
};

/** The projects whose `src` has code that could turn an address into a path. */
const makingPaths = derived(({ files }: Graph) => {
  const makesPaths = (file: SourceFile) =>
    file.facts.names.some((it) => MAKES_PATHS.test(it)) ||
    file.facts.imports.some(({ specifier }, at) => isPattern(file, at) || PATH_MODULE.test(specifier));
  return new Set(files.filter((it) => it.role === 'source' && isInSrc(it) && makesPaths(it)).map((it) => it.project));
});

/** In a package that has a bundler, that is all but the code beside and below a program that a runtime starts. */
function findBundled(
  context: LanguageContext<Package>,
  rules: readonly FrameworkRule[],
): (file: SourceFile) => boolean {
  const isBundler = globMatcher(rules.flatMap(({ bundles, enabledBy }) => (bundles && enabledBy?.packages) || []));
  const bundled = new Set<unknown>(
    context.projects.filter(({ dependencies }) => dependencies.some(({ name }) => isBundler(name))),
  );
  if (bundled.size === 0) return () => false;
  const { entries } = locatorOf(context);
  const projectAt = projectFinder(context.projects);
  const started = commandsOf(context).flatMap(({ program, args, folder }) => {
    const project = RUNTIME.test(program) ? projectAt(joinPath(folder, 'package.json')) : undefined;
    const paths = args.filter((it) => /^[^-].*(?:\/|\.[cm]?[jt]s$)/.test(it)).map((it) => joinPath(folder, it));
    return project ? paths.flatMap((it) => entries.sourcesOf(project, relativeTo(project.root, it))) : [];
  });
  const declared = context.projects.flatMap((it) =>
    textsIn([it.data.bin, it.data.main]).flatMap((path) => entries.sourcesOf(it, path)),
  );
  const homes = new Set([...started, ...declared].map(folderOf));
  const hasProgramAbove = memoize((file: SourceFile) =>
    foldersAbove(file.path).some((it) => it.length >= file.project!.root.length && homes.has(it)),
  );
  return (file) => bundled.has(file.project) && (COMPONENT.test(file.path) || !hasProgramAbove(file));
}
