// What a project has installed in `node_modules`: its programs, and the packages that a copy of it needs.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, isInside } from '@reforge/host/internal';
import type { TestCommand } from '../../toolchain/command.ts';
import { isOnPath, withOwnProgram } from '../../toolchain/programs.ts';

export const BIN_FOLDER = 'node_modules/.bin';
/** A bundler puts the values of these settings into its output, and drops the code that they turn off. */
const LINKED = ['node_modules', '.env', '.env.local', '.env.production', '.env.production.local'];

export function inProject(root: string, command: TestCommand): TestCommand {
  const [program = '', ...args] = command.argv;
  if (program === 'tsc') return withOwnProgram(root, command, [BIN_FOLDER]);
  // A lock file says how a project is installed, but npm can run its scripts too.
  return /^(?:pnpm|yarn)$/.test(program) && !isOnPath(program) ? { ...command, argv: ['npm', ...args] } : command;
}

/** A package of the workspace must lead to its copy, which gets built. */
export function linkPackages(top: string, copy: string, files: readonly string[]): void {
  const link = (name: string): void => {
    const [real, place] = [attempt(() => fs.realpathSync(path.join(top, name))), path.join(copy, name)];
    if (!real || fs.existsSync(place)) return;
    if (/^(?:node_modules|@.*)$/.test(path.basename(name))) {
      fs.mkdirSync(place);
      for (const entry of fs.readdirSync(real)) link(path.join(name, entry));
      return;
    }
    const twin = path.join(copy, path.relative(top, real));
    const isCopied =
      isInside(top, real) && !real.includes('node_modules') && fs.existsSync(path.join(twin, 'package.json'));
    fs.symlinkSync(isCopied ? twin : real, place, 'junction');
  };
  for (const manifest of files.filter((it) => path.basename(it) === 'package.json'))
    for (const name of LINKED) link(path.join(path.dirname(manifest), name));
}
