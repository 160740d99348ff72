// Settings modules, of which a framework reads every name in capitals.
import { globMatcher } from '../../../base/globs.ts';
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { importsOf } from '../imported-files.ts';
import { SETTING, SETTINGS_FILES } from './patterns.ts';

/** One is known by its path, by one of the `telling` settings, or by a star import that ties it to another. */
export function settingsFinder(framework: string, telling: readonly string[]): NonNullable<FrameworkRule['findRoots']> {
  return ({ files }, graph, roots) => {
    const { program } = graph;
    const [isSetting, hasSettingsPath] = [globMatcher([SETTING]), globMatcher(SETTINGS_FILES)];
    const starred = (file: SourceFile) => importsOf(graph, file, ({ name }) => name === '*');
    const modules = new Set(
      files.filter((file) => hasSettingsPath(file.path) || telling.some((it) => program.topLevel(file, it).length > 0)),
    );
    for (const file of files) if (starred(file).some((it) => modules.has(it))) modules.add(file);
    for (const file of modules) {
      for (const it of starred(file)) modules.add(it);
      for (const symbol of program.topLevel(file)) {
        const { kind, name } = program.definition(symbol);
        if (kind !== 'class' && isSetting(name))
          roots.use(symbol, `${framework} uses it`, file.role === 'test' ? 'test' : 'entry');
      }
    }
  };
}
