// Finds the programs that an inferred command should use.
import fs from 'node:fs';
import path from 'node:path';
import { foldersAbove } from '@reforge/host';
import type { TestCommand } from '@reforge/patch';

/** A `tsc` or a bundler on the PATH may be of another version than the project's. */
export function withOwnProgram(root: string, command: TestCommand): TestCommand {
  const [program, ...args] = command.argv;
  const own = process.platform !== 'win32' && findNearest(root, command.folder, [`node_modules/.bin/${program}`]);
  return own ? { ...command, argv: [own, ...args] } : command;
}

/** A lock file says how a project is installed, but npm can run its scripts too. */
export function withInstalledManager(command: TestCommand): TestCommand {
  const [program = '', ...args] = command.argv;
  return /^(?:pnpm|yarn)$/.test(program) && !isOnPath(program) ? { ...command, argv: ['npm', ...args] } : command;
}

/** The nearest of `names` in `folder` or above it, as a path from `folder`. */
export function findNearest(root: string, folder: string, names: readonly string[]): string | undefined {
  const found = ['.', ...foldersAbove(`${folder}/file`)]
    .reverse()
    .flatMap((above) => names.map((name) => path.join(root, above, name)))
    .find((file) => fs.existsSync(file));
  return found && path.relative(path.join(root, folder), found);
}

export function isOnPath(program: string): boolean {
  const folders = [...(process.env.PATH?.split(path.delimiter) ?? []), path.dirname(process.execPath)];
  return folders.some((folder) => ['', '.exe', '.cmd'].some((it) => fs.existsSync(path.join(folder, program + it))));
}
