// Finds the programs that an inferred command should use.
import fs from 'node:fs';
import path from 'node:path';
import { foldersAbove } from '@reforge/host/internal';
import type { TestCommand } from './command.ts';

/** Takes the program from one of the project's `folders`, since the one on the PATH may be of another version. */
export function withOwnProgram(root: string, command: TestCommand, folders: readonly string[]): TestCommand {
  const [program, ...args] = command.argv;
  const places = folders.map((it) => `${it}/${program}`);
  const own = process.platform !== 'win32' && findNearest(root, command.folder, places);
  return own ? { ...command, argv: [own, ...args] } : command;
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
