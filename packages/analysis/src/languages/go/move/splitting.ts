// What stays in a Go file that is split, and what the new files are called.
import { baseName } from '../../../base/paths.ts';
import type { Splitting } from '../../contract/moving.ts';
import { buildSuffixOf } from '../constraints.ts';

export const splitting: Splitting = {
  obstacle: () => undefined,
  isBoilerplate: (statement, source) => /^(?:package|import)\b/.test(source.slice(statement)),
  staysPut: () => false,
  // The order in which a package's `init` functions run is that of their files' names.
  isMain: (name) => name === 'main' || name === 'init',
  setting: undefined,
  plainFolders: () => [],
  fileName({ graph, from, folder, words }) {
    const stems = graph.tree.filesIn(folder).map((it) => baseName(it).replace(`${buildSuffixOf(it)}.go`, ''));
    const count = (separator: string) => stems.filter((it) => !it.includes('.') && it.includes(separator)).length;
    const own = words.filter((it) => !buildSuffixOf(from.path).split('_').includes(it));
    const name = `${own.join(count('-') > count('_') ? '-' : '_')}${buildSuffixOf(from.path)}.go`;
    return buildSuffixOf(name) === buildSuffixOf(from.path) ? name : undefined;
  },
};
