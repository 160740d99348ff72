// Finds the `git` program, and asks it questions in a way that runs nothing that a repository configures.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ReforgeError, type WorkTree } from '@reforge/host/internal';

interface GitAnswer {
  /** Null when git did not exit by itself. */
  status: number | null;
  stdout: Buffer;
  stderr: string;
}

interface AskOptions {
  input?: string | Uint8Array;
  /** Used instead of the work tree's own index. */
  indexFile?: string;
}

/** Looks only in absolute folders of PATH, and never in the current one, where a repository could put its own. */
export function gitProgram(): string | undefined {
  const searchPath = process.env.PATH ?? '';
  if (found?.searchPath !== searchPath) {
    const name = process.platform === 'win32' ? 'git.exe' : 'git';
    const folders = searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
    found = { searchPath, program: folders.map((folder) => path.join(folder, name)).find(isProgram) };
  }
  return found.program;
}

export function requireGit(): string {
  const program = gitProgram();
  if (!program) throw new ReforgeError('NEEDS_GIT', 'there is no git program on PATH', 'install git');
  return program;
}

/** Runs at the top of the work tree. A caller that only reads must not pick a command that applies filters. */
export function askGit(tree: WorkTree, args: readonly string[], options: AskOptions = {}): Promise<GitAnswer> {
  return new Promise((resolve) => {
    const child = execFile(
      requireGit(),
      // Naming the work tree overrules a `core.worktree` that points outside it.
      [...INERT_OPTIONS, `--work-tree=${tree.top}`, ...args],
      {
        cwd: tree.top,
        env: { ...gitEnvironment(), ...INERT_ENVIRONMENT, GIT_INDEX_FILE: options.indexFile },
        encoding: 'buffer',
        maxBuffer: Number.POSITIVE_INFINITY,
        timeout: TIMEOUT_MS,
        windowsHide: true,
      },
      (error, stdout, stderr) => {
        const status = error ? (typeof error.code === 'number' ? error.code : null) : 0;
        resolve({ status, stdout, stderr: stderr.toString().trim() || (error?.message ?? '') });
      },
    );
    // A git that fails early closes the pipe, and its status tells why.
    child.stdin?.on('error', () => {}).end(options.input);
  });
}

/** Like `askGit`, but a failure is thrown as `GIT_FAILED`. */
export async function gitOutput(tree: WorkTree, args: readonly string[], options?: AskOptions): Promise<Buffer> {
  const answer = await askGit(tree, args, options);
  if (answer.status === 0) return answer.stdout;
  throw gitFailure(args[0]!, answer.stderr);
}

export function gitFailure(command: string, output: string): ReforgeError {
  return new ReforgeError('GIT_FAILED', `git ${command} failed: ${output}`, 'mend what git names, then try again');
}

/** The records of `-z` output. */
export function splitRecords(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

export function joinRecords(records: readonly string[]): string {
  return records.map((record) => `${record}\0`).join('');
}

/** Has a command read its paths from `joinRecords`, which no limit on the length of arguments can cut short. */
export const PATHS_FROM_INPUT = ['--pathspec-from-file=-', '--pathspec-file-nul'];

/** This process's environment, less what a hook or alias that started it set for some other git command. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_CONTEXT.test(name)));
}

const TIMEOUT_MS = 120_000;

const INHERITED_CONTEXT =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|\w+_PATHSPECS)$/;

const INERT_OPTIONS = [
  '--no-pager',
  '--no-optional-locks',
  '--literal-pathspecs',
  ...[
    'core.fsmonitor=',
    `core.hooksPath=${os.devNull}`,
    'log.showSignature=false',
    'safe.bareRepository=explicit',
  ].flatMap((setting) => ['-c', setting]),
];

/** A partial clone fetches missing objects through a program of its choice. Old gits know only the second switch. */
const INERT_ENVIRONMENT = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };

let found: { searchPath: string; program: string | undefined } | undefined;

export function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
