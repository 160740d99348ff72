// The gate that follows an edit.
import * as v from 'valibot';
import { anyText, texts } from '../schemas.ts';
import { defineTool } from '../tool.ts';

export const VALIDATE_TOOL = defineTool({
  name: 'validate_change',
  title: 'Check what an edit broke',
  description:
    'Call after every edit, before tests or a commit. Compares the files with the base by symbol, and lists only what ' +
    'is new: broken imports, undefined names, calls, props and routes that no longer fit, syntax errors and scan ' +
    'findings, in files that you did not open too. STOP: fix what is listed. CAUTION: read each doubt. ' +
    'GO: run the tests that it names; types are not checked.',
  input: {
    paths: v.optional(texts('Changed files or folders to judge. Default: all')),
    base: v.optional(anyText('A commit. Outside git, the first state seen is used'), 'HEAD'),
  },
  effect: 'reads',
  cut: { weights: { broken_imports: 6, missed_dependents: 6, syntax_errors: 6, new_cycles: 2 } },
  run: (args, { workflows, root, context }) => workflows.validateChange(root, args, context),
});
