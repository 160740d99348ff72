// The refactoring that moves a folder, a file or its symbols.
import * as v from 'valibot';
import { flag, text, texts } from '../schemas.ts';
import { defineTool } from '../tool.ts';
import { REFACTOR_INPUT, REFACTORING, refactorArguments } from './refactoring.ts';

const PATH = v.pipe(v.string(), v.nonEmpty('must not be empty'));
const STEP = v.strictObject({ from: PATH, to: PATH, symbols: v.optional(v.array(v.string())) });

export const MOVE_TOOL = defineTool({
  name: 'move_code',
  title: 'Move a folder, a file or symbols',
  description:
    'Use instead of mv or cut and paste. Moves a folder or file (TS/JS, Python, Go, Kotlin, Java) or top-level ' +
    'symbols (TS/JS, Python, Go), and rewrites every import in its own style. ' +
    'Refuses a new cycle, and says why. needs_review has the strings and configs left for you.',
  input: {
    from: v.optional(text('File or folder')),
    to: v.optional(text('New path, or an existing file to join')),
    symbols: v.optional(texts('Default: the whole file')),
    moves: v.optional(v.pipe(v.array(STEP), v.description('Several, in order, in place of the above'))),
    allow_package_cycle: v.optional(flag('Kotlin and Java only')),
    ...REFACTOR_INPUT,
  },
  ...REFACTORING,
  run: ({ from, to, symbols, moves, allow_package_cycle, ...rest }, { workflows, root, context }) =>
    workflows.moveCode(
      root,
      { from, to, symbols, moves, allowPackageCycle: allow_package_cycle, ...refactorArguments(rest) },
      context,
    ),
});
