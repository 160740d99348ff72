// Which projects a bundling framework builds. A server beside a Nuxt client has folders of the same names.
import { globMatcher } from '../base/globs.ts';
import { foldersAbove } from '../base/paths.ts';
import { projectFinder } from '../base/project.ts';
import type { FrameworkRule } from '../graph/framework-rule.ts';
import type { SourceFile } from '../graph/resolve/program.ts';
import type { LanguageContext } from '../graph/support.ts';
import { commandsOf } from './commands/find-commands.ts';

/** Whether the file's project, or one around it, shows any sign of the rule's framework. */
export function scopeOf(
  { bundles, enabledBy }: FrameworkRule,
  context: LanguageContext,
): (file: SourceFile) => boolean {
  const { projects, files, tree } = context;
  if (!bundles || !enabledBy || enabledBy.when || projects.length < 2) return () => true;
  const isPackage = globMatcher(enabledBy.packages ?? []);
  const isConfig = globMatcher((enabledBy.files ?? []).map((it) => `**/${it}`));
  const projectOf = projectFinder(projects);
  const rootAbove = (path: string) => projectOf(path)?.root ?? '';
  const users = new Set([
    ...projects.filter(({ dependencies }) => dependencies.some(({ name }) => isPackage(name))).map(({ root }) => root),
    ...files.filter(({ facts }) => facts.imports.some((it) => isPackage(it.specifier))).map((it) => rootAbove(it.path)),
    ...commandsOf(context).flatMap(({ program, folder }) => (isPackage(program) ? rootAbove(`${folder}/_`) : [])),
    ...tree.paths.filter(isConfig).map(rootAbove),
  ]);
  return ({ path, project }) => !project || foldersAbove(path).some((it) => users.has(it));
}
