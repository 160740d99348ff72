// The refactoring that makes copies of some code one.
import * as v from 'valibot';
import { text, whole } from '../schemas.ts';
import { defineTool } from '../tool.ts';
import { REFACTOR_INPUT, REFACTORING, refactorArguments } from './refactoring.ts';

const LOCATION = v.object({
  file: text('File'),
  line: whole(1, 'Where the copy begins'),
  end_line: v.optional(whole(1, 'For a block')),
});

export const MERGE_TOOL = defineTool({
  name: 'merge_duplicates',
  title: 'Merge duplicates',
  description:
    'Use for a duplicate from scan_repo. Makes the copies of a function or a block one function, with parameters for what differs, ' +
    'in a file that makes no cycle. A refusal says what differs.',
  input: {
    hash: v.optional(text("The duplicate's")),
    locations: v.optional(v.pipe(v.array(LOCATION), v.description('The copies, instead of hash'))),
    to: v.optional(text('File for the function. Default: one is chosen')),
    name: v.optional(text('For the function')),
    ...REFACTOR_INPUT,
  },
  ...REFACTORING,
  run: ({ hash, locations, to, name, ...rest }, { workflows, root, context }) =>
    workflows.mergeDuplicates(root, { hash, locations, to, name, ...refactorArguments(rest) }, context),
});
