// Makes an inferred Python command use the project's own interpreter and its own source.
import fs from 'node:fs';
import path from 'node:path';
import type { TestCommand } from '../../toolchain/command.ts';
import { findNearest, isOnPath } from '../../toolchain/programs.ts';

/** Any other command comes back as it is. An agent's server is seldom started in the project's environment. */
export function inProject(root: string, command: TestCommand): TestCommand {
  const [program, ...args] = withoutManager(root, command);
  if (program !== 'python') return command;
  const source = path.join(root, command.folder, 'src');
  // Otherwise the tests would import an installed copy, which the patch has not changed, or nothing.
  const env = holdsOnlyPackages(source)
    ? { PYTHONPATH: [source, process.env.PYTHONPATH].filter(Boolean).join(path.delimiter) }
    : undefined;
  return { ...command, argv: [findInterpreter(root, command.folder), ...args], env };
}

/** `uv run` installs and locks before it runs anything. Poetry is needed only to find an environment outside the project. */
function withoutManager(root: string, { argv, folder }: TestCommand): readonly string[] {
  const [manager = '', run, ...rest] = argv;
  if (!['uv', 'poetry'].includes(manager) || run !== 'run') return argv;
  if (manager === 'poetry' && isOnPath(manager) && !findNearest(root, folder, INTERPRETERS)) return argv;
  return rest[0] === 'python' ? rest : ['python', '-m', ...rest];
}

const INTERPRETERS = ['.venv', 'venv'].map((name) =>
  process.platform === 'win32' ? `${name}/Scripts/python.exe` : `${name}/bin/python`,
);

function findInterpreter(root: string, folder: string): string {
  // macOS and Debian have only python3.
  return findNearest(root, folder, INTERPRETERS) ?? (!isOnPath('python') && isOnPath('python3') ? 'python3' : 'python');
}

/** A loose module there could hide one of the standard library. */
function holdsOnlyPackages(source: string): boolean {
  if (!fs.statSync(source, { throwIfNoEntry: false })?.isDirectory()) return false;
  const names = fs.readdirSync(source);
  const isPackage = (name: string) => fs.existsSync(path.join(source, name, '__init__.py'));
  return names.some(isPackage) && !names.some((name) => name.endsWith('.py'));
}
