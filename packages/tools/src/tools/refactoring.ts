// What the refactor tools have in common.
import * as v from 'valibot';
import { anyText, flag } from '../schemas.ts';
import type { Tool } from '../tool.ts';

export const REFACTOR_INPUT = {
  apply: v.optional(flag('Write it, tested or undone. Default: only plan')),
  test_command: v.optional(anyText("Default: each subproject's own")),
  accept_review: v.optional(flag('Apply despite needs_review')),
  commit: v.optional(flag('Commit it too')),
  background: v.optional(flag('Return a handle for read_more')),
};

/** The arguments of `REFACTOR_INPUT`, as workflows take them. */
export function refactorArguments(args: v.InferOutput<v.ObjectSchema<typeof REFACTOR_INPUT, undefined>>) {
  const { apply, test_command, accept_review, commit } = args;
  return { apply, testCommand: test_command, acceptReview: accept_review, commit };
}

export const REFACTORING = {
  effect: 'executes',
  plans: true,
  refusal: {
    success: false,
    applied: false,
    verified: false,
    rolled_back: false,
    files: [],
    needs_review: [],
    diff: '',
  },
  cut: {
    texts: { test_output: 'log', 'commit.error': 'log', diff: 'whole' },
    weights: { error: 4, needs_review: 4, new_failures: 2, test_output: 2 },
  },
} satisfies Partial<Tool>;
