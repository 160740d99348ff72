// The tool that changes the parameters of a function.
import * as v from 'valibot';
import { text, texts, whole } from '../schemas.ts';
import { defineTool } from '../tool.ts';
import { REFACTOR_INPUT, REFACTORING, refactorArguments } from './refactoring.ts';

const NEW_PARAMETER = v.strictObject({
  name: v.string(),
  type: v.optional(v.string()),
  default: v.optional(v.string()),
  value: v.optional(text('What existing calls pass')),
  position: v.optional(whole(0, 'From 0, without self')),
});

export const SIGNATURE_TOOL = defineTool({
  name: 'change_signature',
  title: 'Change parameters and their callers',
  description:
    'Add, remove, rename or reorder parameters, with overrides, named arguments, doc tags and every call. ' +
    'Arguments with effects, callbacks and unsure calls are left in needs_review.',
  input: {
    symbol: text('A function, Parent.method, or a class'),
    file: v.optional(text('Where it is defined')),
    line: v.optional(whole(1, 'A line of it')),
    add: v.optional(v.pipe(v.array(NEW_PARAMETER), v.description('type, default and value are source text'))),
    remove: v.optional(texts('Unused parameters')),
    rename: v.optional(v.pipe(v.record(v.string(), v.string()), v.description('{old: new}'))),
    order: v.optional(texts('All parameters')),
    ...REFACTOR_INPUT,
  },
  ...REFACTORING,
  run: ({ symbol, file, line, add, remove, rename, order, ...rest }, { workflows, root, context }) =>
    workflows.changeSignature(
      root,
      { symbol, file, line, add, remove, rename, order, ...refactorArguments(rest) },
      context,
    ),
});
