// The commands that check a checkout, and the failures that a change adds to theirs.
import { spawnSync } from 'node:child_process';
import { ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { readData } from './files.ts';

const Checks = v.strictObject({
  commands: v.pipe(
    v.array(
      v.strictObject({
        run: v.string(),
        /** A regular expression for the lines of output that each name one failure. */
        failure: v.optional(v.string()),
      }),
    ),
    v.nonEmpty(),
  ),
  /** The rest is for the `clean` command. This one rewrites the files as the repository's formatter wants them. */
  format: v.optional(v.string()),
  /** What Reforge is given as its test command. */
  test: v.optional(v.string()),
  /** It gets public plants too. */
  application: v.optional(v.boolean()),
  /** Texts to append to files, which declare a symbol that looks dead and a test that needs it. */
  trap: v.optional(v.strictObject({ symbol: v.string(), append: v.record(v.string(), v.string()) })),
});
export type Checks = v.InferOutput<typeof Checks>;
type Command = Checks['commands'][number];

const SHOWN_LINES = 20;

/** By the checkout's name. */
export function readChecks(file: string): Map<string, Checks> {
  return new Map(Object.entries(readData(file, v.record(v.string(), Checks), 'BAD_CHECKS')));
}

/** Runs the commands now. The result runs them again, and gives the failures that are new, but for what is `ignored`. */
export function recordBaseline(root: string, { commands }: Checks, ignored?: RegExp): () => string[] {
  const known = commands.map((command) => {
    const { named, unexplained } = failuresOf(root, command, ignored);
    // Such a command would fail in the same way whatever was deleted.
    if (unexplained)
      throw new ReforgeError(
        'CHECK_FAILS',
        `before any change, ${unexplained}`,
        'mend it, or give it a "failure" pattern',
      );
    return new Set(named);
  });
  return () => {
    for (const [at, command] of commands.entries()) {
      const { named, unexplained } = failuresOf(root, command, ignored);
      const added = unexplained ? [unexplained] : named.filter((it) => !known[at]!.has(it));
      if (added.length > 0) return added.slice(0, SHOWN_LINES);
    }
    return [];
  };
}

/** `unexplained` is set when the command fails and no line of its output names a failure. */
export function failuresOf(
  root: string,
  { run, failure }: Command,
  ignored?: RegExp,
): { named: string[]; unexplained?: string } {
  const { status, stdout, stderr } = spawnSync(run, { cwd: root, shell: true, encoding: 'utf8', maxBuffer: Infinity });
  const lines = `${stdout}\n${stderr}`.split(/\r?\n/).filter(Boolean);
  // Deletions move the lines below them, so numbers do not tell failures apart.
  const named = failure
    ? lines
        .filter((it) => new RegExp(failure).test(it))
        .map((it) => (ignored ? it.replace(ignored, '') : it).replace(/\d+/g, 'N'))
    : [];
  if (status === 0 || named.length > 0) return { named };
  return { named, unexplained: [`${run} fails:`, ...lines.slice(-SHOWN_LINES)].join('\n') };
}
