// The tool that removes dead code.
import * as v from 'valibot';
import { oneOf, texts } from '../schemas.ts';
import { defineTool } from '../tool.ts';
import { REFACTOR_INPUT, REFACTORING, refactorArguments } from './refactoring.ts';

export const REMOVE_TOOL = defineTool({
  name: 'remove_dead_code',
  title: 'Remove dead code, tested or undone',
  description:
    'Delete unused code, files, imports, exports and dependencies, with lock files kept in step. Safer than ' +
    'editing by hand: with apply, builds and tests run before and after, and a removal that brings a new failure is ' +
    'isolated and listed in kept while the rest lands. verification gives the evidence for each file.',
  input: {
    symbols: v.optional(texts('Names or file#name. Default: all that is dead and committed')),
    paths: v.optional(texts('Files, folders or globs')),
    min_confidence: v.optional(oneOf(['high', 'medium', 'low'], 'Least sure finding to remove'), 'high'),
    ...REFACTOR_INPUT,
  },
  ...REFACTORING,
  refusal: { ...REFACTORING.refusal, removed: [], deleted_files: [], kept: [] },
  run({ symbols, paths, min_confidence, ...rest }, { workflows, root, context }) {
    const args = { symbols, paths, minConfidence: min_confidence, ...refactorArguments(rest) };
    return workflows.removeDeadCode(root, args, context);
  },
});
