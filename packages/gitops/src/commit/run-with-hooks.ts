// Runs the git commands that may start the repository's hooks.
import { type ProcessResult, runProcess, type WorkTree } from '@reforge/host/internal';
import { gitEnvironment, requireGit } from '../git-program.ts';

/** Takes none of the options that make reading inert: hooks would inherit them, and behave differently. */
export function runWithHooks(
  tree: WorkTree,
  args: readonly string[],
  limits: { timeoutMs?: number | undefined; signal?: AbortSignal | undefined },
  indexFile?: string,
): Promise<ProcessResult> {
  const env = { ...gitEnvironment(), GIT_TERMINAL_PROMPT: '0', ...(indexFile && { GIT_INDEX_FILE: indexFile }) };
  return runProcess(requireGit(), args, { cwd: tree.top, env, timeoutMs: limits.timeoutMs, signal: limits.signal });
}

/** Whole, unless it runs to megabytes: the line that matters may be anywhere, and the tools shorten it as a log. */
export function outputOf({ stdout, stderr }: ProcessResult): string {
  const text = `${stderr}${stdout}`.trim();
  if (text.length <= 2 * KEPT_CHARACTERS) return text || '(no output)';
  return `${text.slice(0, KEPT_CHARACTERS)}\n[${text.length - 2 * KEPT_CHARACTERS} characters left out]\n${text.slice(-KEPT_CHARACTERS)}`;
}

const KEPT_CHARACTERS = 2_000_000;
