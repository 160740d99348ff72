// The benchmarks' entry: `node apps/bench/dist/main.js COMMAND ...`.
import { ReforgeError, systemErrorCode } from '@reforge/host';

interface Command {
  /** Resolves to whether every target was met. */
  run(args: string[]): Promise<boolean>;
}

const COMMANDS = new Map<string, () => Promise<Command>>([
  ['clones', () => import('./clones/command.ts')],
  ['accuracy', () => import('./accuracy/command.ts')],
  ['speed', () => import('./speed/command.ts')],
  ['verdicts', () => import('./verdicts/command.ts')],
  ['recall', () => import('./recall/command.ts')],
  ['clean', () => import('./clean/command.ts')],
  ['precision', () => import('./precision/command.ts')],
  ['rules', () => import('./rules/command.ts')],
  ['replay', () => import('./replay/command.ts')],
  ['renames', () => import('./renames/command.ts')],
  ['tokens', () => import('./tokens/command.ts')],
  ['gates', () => import('./gates/command.ts')],
  ['dependencies', () => import('./dependencies/command.ts')],
  ['unattended', () => import('./unattended/command.ts')],
  ['growth', () => import('./growth/command.ts')],
  ['moves', () => import('./moves/command.ts')],
  ['behaviour', () => import('./behaviour/command.ts')],
]);

const [name = '', ...args] = process.argv.slice(2);
try {
  const load = COMMANDS.get(name);
  if (!load) throw new ReforgeError('USAGE', 'no such benchmark', `name one of: ${[...COMMANDS.keys()].join(', ')}`);
  process.exitCode = (await (await load()).run(args)) ? 0 : 1;
} catch (error) {
  const isExpected = error instanceof ReforgeError || systemErrorCode(error)?.startsWith('ERR_PARSE_ARGS');
  console.error(isExpected && error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
