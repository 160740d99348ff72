// The refactoring that unties an import cycle.
import { text } from '../schemas.ts';
import { defineTool } from '../tool.ts';
import { REFACTOR_INPUT, REFACTORING, refactorArguments } from './refactoring.ts';

export const CYCLE_TOOL = defineTool({
  name: 'break_cycle',
  title: 'Break an import cycle',
  description:
    'Use for a cycle from scan_repo. Imports past barrels, imports types as types, and moves what both sides need. ' +
    'remaining_cuts has what is left for you.',
  input: { file: text('Any file of the cycle'), ...REFACTOR_INPUT },
  ...REFACTORING,
  run: ({ file, ...rest }, { workflows, root, context }) =>
    workflows.breakCycle(root, { file, ...refactorArguments(rest) }, context),
});
