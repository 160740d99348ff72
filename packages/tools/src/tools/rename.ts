// The tool that renames a symbol.
import * as v from 'valibot';
import { anyText, text, whole } from '../schemas.ts';
import { defineTool } from '../tool.ts';
import { REFACTOR_INPUT, REFACTORING, refactorArguments } from './refactoring.ts';

export const RENAME_TOOL = defineTool({
  name: 'rename_symbol',
  title: 'Rename a symbol everywhere',
  description:
    'Rename a function, type, member or variable with its uses, imports and overrides. Unlike search and replace, it ' +
    'skips namesakes, and refuses a name that collides. Strings and unsure matches are left in needs_review, ' +
    'which stops apply until accept_review.',
  input: {
    symbol: text('A name or Parent.name'),
    new_name: anyText('The new bare name'),
    file: v.optional(text('Where it is defined')),
    line: v.optional(whole(1, 'A line of it')),
    ...REFACTOR_INPUT,
  },
  ...REFACTORING,
  run: ({ symbol, file, line, new_name, ...rest }, { workflows, root, context }) =>
    workflows.renameSymbol(root, { symbol, file, line, newName: new_name, ...refactorArguments(rest) }, context),
});
