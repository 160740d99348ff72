// Decides whether a test command may run. It catches mistakes and misuse; it is no sandbox, since tests are code.
import path from 'node:path';
import { isInside, programName, ReforgeError, resolveInside, resolveRoot } from '@reforge/host/internal';
import { TOOLCHAINS } from '../languages/index.ts';
import type { TestCommand } from '../toolchain/command.ts';
import type { Runner } from '../toolchain/toolchain.ts';
import { splitWords } from './words.ts';

/** Where a command would run, and what the user has allowed. */
export interface TestCommandOptions {
  /** Where it will run, from the root. Default: the root. */
  folder?: string;
  /** Commands that the user has allowed. One that starts with the same arguments runs unchecked. */
  granted?: readonly string[];
  /** If given, the command must also start with the arguments of one of these. It never allows more. */
  only?: readonly string[];
}

const RUNNERS = TOOLCHAINS.flatMap(({ runners }) => runners);
const LOCAL_COPIES = TOOLCHAINS.flatMap(({ programs }) => programs.localCopies.map(({ source }) => source));
const LOCAL_PROGRAM = new RegExp(String.raw`^(?:\.\.?/)*(?:${LOCAL_COPIES.join('|')})$`);
const EXAMPLES = TOOLCHAINS.flatMap(({ examples }) => examples);
const ALLOWED = `${EXAMPLES.slice(0, -1).join(', ')} or ${EXAMPLES.at(-1)}`;
const GRANTING = 'the user can allow more with --allow-command';

/** Splits `command` into arguments, and throws `COMMAND_NOT_ALLOWED` unless the allowlist covers them. */
export function allowTestCommand(root: string, command: string, options: TestCommandOptions = {}): TestCommand {
  const { folder = '.', granted = [], only } = options;
  const real = resolveRoot(root);
  const cwd = resolveInside(real, folder).absolute;
  const argv = splitWords(command);
  if (only && !only.some((allowed) => startsWith(argv, allowed))) {
    throw refusal(command, 'is not among the commands allowed for this call', 'use one of them');
  }
  if (!granted.some((allowed) => startsWith(argv, allowed))) checkBuiltIn(command, argv, real, cwd);
  return { argv, folder };
}

function startsWith(argv: string[], allowed: string): boolean {
  const words = splitWords(allowed);
  return words.length > 0 && words.every((word, at) => argv[at] === word);
}

function checkBuiltIn(command: string, argv: string[], root: string, cwd: string): void {
  const [program = '', ...rest] = argv;
  const name = nameToMatch(program);
  const match = isInside(root, path.resolve(cwd, program)) ? findRunner([name, ...rest]) : undefined;
  if (!match) throw refusal(command, 'is not on the allowlist', `use ${ALLOWED}; ${GRANTING}`);
  const { runner, args } = match;
  const { patternOptions, ownOptions, tasks } = runner;
  const ownEnd = args.includes('--') ? args.indexOf('--') : args.length;
  for (const [at, argument] of args.entries()) {
    const previous = args[at - 1] ?? '';
    const isOption = argument.startsWith('-');
    if (!isOption && patternOptions?.test(previous)) continue;
    const isOtherTask = !isOption && tasks && !tasks.allowed.test(argument) && !tasks.pathOptions.test(previous);
    if (isOption && at < ownEnd && ownOptions?.test(argument) === false)
      throw refusal(command, `gives ${argument} to ${name} itself`, 'put the arguments of the tests after --');
    // pytest, tsc and others read more arguments from `@file`.
    const isArgumentFile = argument.startsWith('@') && !runner.packageOptions?.test(previous);
    if (isOtherTask || isArgumentFile || runner.refuses(argument, previous)) {
      throw refusal(
        command,
        `has ${argument}, which could run another program, overwrite files or hide a failure`,
        `leave it out; ${GRANTING}`,
      );
    }
    if (!patternOptions?.test(argument.split('=')[0]!) && leavesRoot(argument, root, cwd)) {
      throw refusal(command, `has ${argument}, which lies outside the root`, 'name paths inside it');
    }
  }
  if (tasks && !args.some((it, at) => tasks.allowed.test(it) && !patternOptions?.test(args[at - 1] ?? ''))) {
    throw refusal(command, 'names no task', 'add one, such as test');
  }
}

function findRunner(argv: string[]): { runner: Runner; args: string[] } | undefined {
  // An argument with a space in it could pose as two.
  for (let length = 1; length <= argv.length && !/\s/.test(argv[length - 1]!); length++) {
    const runner = RUNNERS.find(({ starts }) => starts.test(argv.slice(0, length).join(' ')));
    if (runner) return { runner, args: argv.slice(length) };
  }
  return undefined;
}

/** A program with a path keeps it, and so matches no runner, unless it is the project's own copy of one. */
function nameToMatch(program: string): string {
  const written = program.replaceAll('\\', '/');
  return written.includes('/') && !LOCAL_PROGRAM.test(written) ? program : programName(written);
}

/** A path may be the argument, follow `=` or a one-letter option, be one of a list, or precede pytest's `::`. */
function leavesRoot(argument: string, root: string, cwd: string): boolean {
  const candidates = [argument.replace(/^-\w/, ''), ...argument.split(/=|,|::/)];
  return candidates.some((candidate) => {
    try {
      resolveInside(root, path.resolve(cwd, candidate));
      return candidate.startsWith('~');
    } catch (error) {
      return error instanceof ReforgeError && error.code === 'OUTSIDE_ROOT';
    }
  });
}

function refusal(command: string, problem: string, remedy: string): ReforgeError {
  return new ReforgeError('COMMAND_NOT_ALLOWED', `${JSON.stringify(command)} ${problem}`, remedy);
}
