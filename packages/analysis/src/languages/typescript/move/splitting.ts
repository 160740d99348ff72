// What stays in a script that is split, and what the new files are called.
import { FileFlag } from '@reforge/parser/internal';
import { groupBy } from '../../../base/collections.ts';
import { baseName, extensionOf } from '../../../base/paths.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { NewFile, Splitting } from '../../contract/moving.ts';
import { SCRIPT } from '../extensions.ts';
import { jsxIn } from './dialects.ts';
import { exportedAs } from './exports.ts';
import { isImport } from './imports.ts';
import { SETTING } from './move-symbols.ts';

const STAYS =
  /^(?:export\s+default\b|module\.exports\s*=|export\s*=|declare\s+(?:global|module)\b)|.(?<![\w$.])(?:module\.exports|exports(?=[.[])|__filename|require\.main|import\.meta\.(?:main|hot))/s;
/** Suffixes that tell a bundler where, or how, a file is built. */
const BUILD_SUFFIX = /\.(?:server|client|svelte|native|web|ios|android|d)(?=\.\w+$)/;

const capital = (word: string) => word.replace(/^./u, (it) => it.toUpperCase());
const STYLES = {
  kebab: (words: readonly string[]) => words.join('-'),
  snake: (words: readonly string[]) => words.join('_'),
  camel: (words: readonly string[]) => words[0] + words.slice(1).map(capital).join(''),
  pascal: (words: readonly string[]) => words.map(capital).join(''),
};

export const splitting: Splitting = {
  obstacle({ path, facts }) {
    if (!SCRIPT.test(path)) return 'it is a component, whose script and template share their names';
    const isGlobal = facts.flags & FileFlag.Global && facts.definitions.length > 0;
    return isGlobal ? 'it is a script whose names are global' : undefined;
  },
  isBoilerplate: ({ start, end }, { code }) => isImport(code.slice(start, end)),
  staysPut: ({ start, end }, { code }) => STAYS.test(code.slice(start, end).replace(/^module\.(?=exports\.)/, '')),
  isMain: (name, file) => exportedAs(file, name).some((it) => it === 'default' || it === '='),
  setting: SETTING,
  plainFolders: ({ path }) => (path.endsWith('x') ? ['components', 'lib', 'utils'] : ['lib', 'utils']),
  fileName(file) {
    const { from, source, spans, words, symbol } = file;
    const hasJsx = jsxIn(source).some((at) => spans.some((it) => contains(it, at)));
    const old = extensionOf(from.path);
    const style = styleOf(file, hasJsx || /^\p{Lu}\p{Ll}/u.test(symbol ?? '') ? 'thing' : 'other');
    const isSpelled = symbol && !symbol.includes('_') && STYLES[style](words).toLowerCase() === symbol.toLowerCase();
    const stem = isSpelled && style === 'pascal' ? capital(symbol) : STYLES[style](words);
    // `<T,>` is written so for the sake of JSX, and is valid without it too.
    return `${stem}${BUILD_SUFFIX.exec(from.path)?.[0] ?? ''}.${hasJsx ? old : old.replace(/x$/, '')}`;
  },
};

/** That of the folder, or else of the project. Where components and classes have capitals, other files do not. */
function styleOf({ graph, from, folder }: NewFile, holds: 'thing' | 'other'): keyof typeof STYLES {
  const styleIn = (path: string) => {
    const stem = baseName(path).split('.')[0]!.replace(/^_+/, '');
    if (/^\p{Lu}/u.test(stem)) return 'pascal';
    return stem.includes('-') ? 'kebab' : stem.includes('_') ? 'snake' : /\p{Lu}/u.test(stem) ? 'camel' : undefined;
  };
  const inProject = graph.files.filter((it) => it.project === from.project && it.role === 'source');
  const places = [[from.path], graph.tree.filesIn(folder), inProject.map(({ path }) => path)];
  for (const paths of places) {
    const styles = paths.filter((it) => SCRIPT.test(it)).flatMap((it) => styleIn(it) ?? []);
    const [commonest] = [...groupBy(styles, (it) => it).values()].sort((a, b) => b.length - a.length);
    if (commonest)
      return commonest[0] === 'pascal' && holds === 'other'
        ? 'camel'
        : commonest[0] === 'camel' && holds === 'thing' && styles.includes('pascal')
          ? 'pascal'
          : commonest[0]!;
  }
  return 'kebab';
}
