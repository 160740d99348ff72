// Finds the driver of a command.
import path from 'node:path';
import { toSlashes } from '@reforge/host';
import type { TestCommand } from '../command.ts';
import { expand, withoutLaunchers } from '../scripts.ts';
import { CARGO_BUILD, CARGO_TEST, NEXTEST } from './cargo.ts';
import type { Driver } from './driver.ts';
import { GO_BUILD, GO_TEST } from './go.ts';
import { BUN, DENO, JEST, MOCHA, VITEST } from './javascript.ts';
import { GRADLE, JVM_BUILD, MAVEN } from './jvm.ts';
import { NODE } from './node.ts';
import { PYTEST, TOX, UNITTEST } from './python.ts';
import { PYTHON_NAMES } from './python-names.ts';
import { TSC } from './typescript.ts';

/** The first that matches is taken. */
const DRIVERS: readonly Driver[] = [
  ...[JEST, VITEST, MOCHA, NODE, BUN, DENO, TSC],
  ...[PYTEST, UNITTEST, TOX, PYTHON_NAMES],
  ...[GO_TEST, GO_BUILD],
  ...[CARGO_TEST, CARGO_BUILD, NEXTEST],
  ...[JVM_BUILD, MAVEN, GRADLE],
];

/** `words` are without launchers. */
export function driverOf(words: readonly string[]): Driver | undefined {
  const command = words.join(' ');
  return DRIVERS.find(({ starts }) => starts.test(command));
}

/** Whether a command, or a script that it runs, is a compiler's, and no test runner's. */
export function onlyCompiles(root: string, { argv, folder }: TestCommand): boolean {
  const drivers = expand(argv, path.resolve(root, folder)).commands.flatMap(
    (it) => driverOf(withoutLaunchers(it)) ?? [],
  );
  return drivers.length > 0 && drivers.every(({ isCompiler }) => isCompiler);
}

/** A command that runs only these test files, which are given from the root. Undefined where that cannot be had. */
export function narrowTo(root: string, command: TestCommand, files: readonly string[]): TestCommand | undefined {
  const cwd = path.resolve(root, command.folder);
  const { commands, hasPreScript } = expand(command.argv, cwd);
  const [words = [], ...others] = commands;
  // What a script does besides, such as a build or setting a variable, may be needed.
  if (others.length > 0 || hasPreScript || words.some((it) => it.includes('$')) || words[0]?.includes('='))
    return undefined;
  const own = withoutLaunchers(words);
  const inside = files
    .map((it) => toSlashes(path.relative(cwd, path.join(root, it))))
    .filter((it) => !/^(?:\.\.\/|-)/.test(it));
  const args = inside.length > 0 ? driverOf(own)?.narrow?.(own.slice(1), inside) : undefined;
  return args && { ...command, argv: [...words.slice(0, words.length - own.length + 1), ...args] };
}
