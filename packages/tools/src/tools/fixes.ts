// The tool that ranks what would make a repository healthier.
import * as v from 'valibot';
import { texts, whole } from '../schemas.ts';
import { defineTool } from '../tool.ts';

export const PLAN_FIXES_TOOL = defineTool({
  name: 'plan_fixes',
  title: 'Plan a clean-up',
  description:
    'Start here to clean up. Ranks fixes for dead code, cycles, duplicates and god files by health gained against ' +
    'risk. Each is a tool and its arguments, ready to call, or a manual task. Make the calls, then ask again. If none is left but more_findings, raise limit.',
  input: {
    kinds: v.optional(texts('dead_code, circular, duplicates, god_files, complex_functions. Default: all')),
    paths: v.optional(texts('Files, folders or globs')),
    limit: v.optional(whole(0, 'Calls to find; 0 for all'), 10),
  },
  effect: 'reads',
  run: ({ kinds, paths, limit }, { workflows, root, context }) =>
    workflows.planFixes(root, { kinds, paths, limit }, context),
});
