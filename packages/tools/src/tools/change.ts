// Core tools that change a repository.
import * as v from 'valibot';
import { anyText, flag, texts } from '../schemas.ts';
import { defineTool } from '../tool.ts';

export const CHANGE_TOOLS = [
  defineTool({
    name: 'write_fix',
    title: 'Apply a patch, tested or undone',
    description:
      'Edit files by applying a unified diff as one transaction. Compilers and tests run, and every file is ' +
      'restored on a new failure (rolled_back, test_output); old ones are in failing_before. Line numbers and counts may be off, but ' +
      'context must match exactly, or nothing is written. The diff may create, delete and rename files. ' +
      'verified is true only if a passing test loads each file; validation is what validate_change says of this patch. It does not commit.',
    input: {
      diff_str: anyText('Unified diff of one or more files'),
      file_path: v.optional(anyText('The file to patch, if the diff has no headers')),
      test_command: v.optional(
        anyText(
          'Such as "npm test"; must pass; runs at the root, with no shell. Default: that of each changed subproject',
        ),
      ),
      allowed_test_commands: v.optional(texts('Narrows the allowlist for this call')),
      accept_review: v.optional(flag('Keep it though it deletes or skips tests')),
      dry_run: v.optional(flag('Only check that the diff applies, and validate it')),
      background: v.optional(flag('Return a handle for read_more at once; for tests that take over a minute')),
    },
    effect: 'executes',
    refusal: {
      success: false,
      verified: false,
      test_output: '',
      rolled_back: false,
      backup: null,
      git_state: null,
      files: [],
    },
    cut: { texts: { test_output: 'log' }, weights: { test_output: 4, error: 4 } },
    run(
      { diff_str, file_path, test_command, allowed_test_commands, accept_review, dry_run },
      { workflows, root, context },
    ) {
      const tests = {
        testCommand: test_command,
        allowedTestCommands: allowed_test_commands,
        acceptReview: accept_review,
      };
      return workflows.writeFix(root, { diff: diff_str, filePath: file_path, dryRun: dry_run, ...tests }, context);
    },
  }),
  defineTool({
    name: 'git_commit',
    title: 'Commit named files',
    description:
      'Commit exactly the named files with git. What the user had staged stays staged and out of the commit; hooks ' +
      'run; nothing is pushed. Commits are budgeted: on needs_confirmation, ask the user, then repeat with confirmed.',
    input: {
      files: texts('Changed, new or deleted files'),
      message: v.optional(anyText('Commit message')),
      branch: v.optional(anyText('Default: the current one. Never switched to by force')),
      create_branch: v.optional(flag('Create the branch')),
      confirmed: v.optional(flag('The user agreed to go past a checkpoint')),
    },
    effect: 'adds',
    refusal: { success: false, commit_hash: null, branch: null, files_committed: [] },
    cut: { texts: { error: 'log' } },
    run: ({ files, message, branch, create_branch, confirmed }, { workflows, root, context }) =>
      workflows.commitFiles(root, { files, message, branch, createBranch: create_branch, confirmed }, context),
  }),
];
