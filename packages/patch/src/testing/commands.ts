// Follows a command through scripts and launchers to the programs that it really runs, and finds their drivers.
import path from 'node:path';
import { programName, toSlashes } from '@reforge/host/internal';
import { TOOLCHAINS } from '../languages/index.ts';
import type { TestCommand } from '../toolchain/command.ts';
import type { Driver } from '../toolchain/driver.ts';
import { withOwnProgram } from '../toolchain/programs.ts';
import type { Expansion } from '../toolchain/toolchain.ts';

const DRIVERS = TOOLCHAINS.flatMap(({ drivers }) => drivers);
const ALIASES = TOOLCHAINS.flatMap(({ programs }) => programs.aliases);
const LAUNCHERS = [/\w+=\S*|env/, ...TOOLCHAINS.flatMap(({ programs }) => programs.launchers)];
const LAUNCHER = new RegExp(`^(?:${LAUNCHERS.map(({ source }) => source).join('|')}) `);
export const PROGRAM_FOLDERS = TOOLCHAINS.flatMap(({ programs }) => programs.folders);

export function expand(argv: readonly string[], cwd: string): Expansion {
  const [scripted] = TOOLCHAINS.flatMap(({ scripts }) => scripts?.expand(argv, cwd) ?? []);
  return scripted ?? { commands: [[...argv]], cwd, separators: [], isStrict: true, hasPreScript: false };
}

/** `.venv/bin/python3.12` is `python`, and `./gradlew` is `gradle`. */
export function plainName(program: string): string {
  return ALIASES.reduce((name, alias) => name.replace(...alias), programName(program));
}

/** A command without what only starts it, such as `npx` or `uv run`, and with its program under its plain name. */
export function withoutLaunchers(words: readonly string[]): string[] {
  const [program = '', ...args] = words;
  const plain = [program.includes('=') ? program : plainName(program), ...args];
  const launcher = LAUNCHER.exec(plain.map((word) => word.replace(/\s/g, '_')).join(' '))?.[0];
  return launcher ? withoutLaunchers(plain.slice(launcher.split(' ').length - 1)) : plain;
}

/** Each simple command that this one runs, without launchers. */
export function commandsOf(root: string, { argv, folder }: TestCommand): string[][] {
  return expand(argv, path.resolve(root, folder)).commands.map(withoutLaunchers);
}

/** `words` are without launchers. */
export function driverOf(words: readonly string[]): Driver | undefined {
  const command = words.join(' ');
  return DRIVERS.find(({ starts }) => starts.test(command));
}

/** Whether a command, or a script that it runs, is a compiler's, and no test runner's. */
export function onlyCompiles(root: string, command: TestCommand): boolean {
  const drivers = commandsOf(root, command).flatMap((it) => driverOf(it) ?? []);
  return drivers.length > 0 && drivers.every(({ isCompiler }) => isCompiler);
}

/** A command that runs only these test files, which are given from the root. Undefined where that cannot be had. */
export function narrowTo(root: string, command: TestCommand, files: readonly string[]): TestCommand | undefined {
  const cwd = path.resolve(root, command.folder);
  const { commands, hasPreScript } = expand(command.argv, cwd);
  const [words = [], ...others] = commands;
  // What a script does besides, such as a build or setting a variable, may be needed.
  if (others.length > 0 || hasPreScript || words.some((it) => /[$`]/.test(it)) || words[0]?.includes('='))
    return undefined;
  const own = withoutLaunchers(words);
  const inside = files
    .map((it) => toSlashes(path.relative(cwd, path.join(root, it))))
    .filter((it) => !/^(?:\.\.\/|-)/.test(it));
  const args = inside.length > 0 ? driverOf(own)?.narrow?.(own.slice(1), inside) : undefined;
  const start = words.slice(0, words.length - own.length + 1);
  return args && withOwnProgram(root, { ...command, argv: [...start, ...args] }, PROGRAM_FOLDERS);
}
