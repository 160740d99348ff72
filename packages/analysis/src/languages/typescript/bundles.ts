// Which files run only inside a bundle, where no path that is made at run time can lead to them.
import { memoize } from '../../base/collections.ts';
import { globMatcher } from '../../base/globs.ts';
import { textsIn } from '../../base/loose-data.ts';
import { folderOf, foldersAbove, joinPath, relativeTo } from '../../base/paths.ts';
import { projectFinder } from '../../base/project.ts';
import type { FrameworkRule } from '../../graph/framework-rule.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { commandsOf } from '../../liveness/commands/find-commands.ts';
import type { Package } from './manifests.ts';
import { locatorOf } from './resolver.ts';

const RUNTIME = /^(?:node|nodemon|tsx|ts-node(?:-\w+)?|bun|deno|babel-node|vite-node|esno|jiti|pm2(?:-\w+)?|electron)$/;
/** Only a bundler can load these. */
const COMPONENT = /\.(?:[jt]sx|vue|svelte|astro)$/;

/** In a package that has a bundler, that is all but the code beside and below a program that a runtime starts. */
export function findBundled(
  context: LanguageContext<Package>,
  rules: readonly FrameworkRule[],
): (file: SourceFile) => boolean {
  const isBundler = globMatcher(rules.flatMap(({ bundles, enabledBy }) => (bundles && enabledBy?.packages) || []));
  const bundling = new Set<unknown>(
    context.projects.filter(({ dependencies }) => dependencies.some(({ name }) => isBundler(name))),
  );
  if (bundling.size === 0) return () => false;
  const { entries } = locatorOf(context);
  const projectAt = projectFinder(context.projects);
  const started = commandsOf(context.tree).flatMap(({ program, args, folder }) => {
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
  return (file) => bundling.has(file.project) && (COMPONENT.test(file.path) || !hasProgramAbove(file));
}
