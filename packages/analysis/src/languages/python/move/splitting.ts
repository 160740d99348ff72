// What stays in a module that is split, and what the new modules are called.
import { baseName } from '../../../base/paths.ts';
import type { Splitting } from '../../contract/moving.ts';
import { RESERVED, STANDARD_MODULES } from '../standard-names.ts';
import { isUnconditional } from './obstacles.ts';
import { isBoilerplate, loggersIn, SETTING } from './statements.ts';

/** A module's own names, and code that asks for its module other than to find the folder or a logger. */
const OF_MODULE =
  /^(?:def )?__\w+__\b|\bglobals\(\)|(?<![\w.]|get_?[lL]ogger\(|(?:Blueprint|Flask|Quart)\([^)]*)__name__\b/;

export const splitting: Splitting = {
  obstacle: ({ path }) => (path.endsWith('i') ? 'it is a stub' : undefined),
  isBoilerplate,
  staysPut: (statement, source) =>
    !isUnconditional(source, statement) || OF_MODULE.test(source.code.slice(statement.start, statement.end)),
  isMain: (name) => name === 'main',
  setting: SETTING,
  companions: loggersIn,
  plainFolders: () => [],
  fileName({ from, words }) {
    const stem = words.join('_');
    const isTaken = STANDARD_MODULES.has(stem) || RESERVED.split(/\s+/).includes(stem);
    const isPrivate = /^_[^_]/.test(baseName(from.path));
    return isTaken || /^\d/.test(stem) ? undefined : `${isPrivate ? '_' : ''}${stem}.py`;
  },
};
