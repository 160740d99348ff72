// The benchmarks by name. Each is loaded only when it is run.
import { ReforgeError } from '@reforge/host/internal';
import type { Command } from './command.ts';

const BENCHMARKS: Record<string, () => Promise<{ run: Command }>> = {
  accuracy: () => import('./accuracy/command.ts'),
  behaviour: () => import('./behaviour/command.ts'),
  copies: () => import('./behaviour/merges/command.ts'),
  cycles: () => import('./behaviour/cycles/command.ts'),
  unused: () => import('./behaviour/unused/command.ts'),
  clean: () => import('./clean/command.ts'),
  clones: () => import('./clones/command.ts'),
  dependencies: () => import('./dependencies/command.ts'),
  findings: () => import('./findings/command.ts'),
  fixes: () => import('./fixes/command.ts'),
  gates: () => import('./gates/command.ts'),
  growth: () => import('./growth/command.ts'),
  regroups: () => import('./behaviour/regroups/command.ts'),
  merges: () => import('./merges/command.ts'),
  moves: () => import('./moves/command.ts'),
  parameters: () => import('./behaviour/signatures/command.ts'),
  precision: () => import('./precision/command.ts'),
  recall: () => import('./recall/command.ts'),
  removals: () => import('./removals/command.ts'),
  renames: () => import('./renames/command.ts'),
  replay: () => import('./replay/command.ts'),
  rules: () => import('./rules/command.ts'),
  services: () => import('./services/command.ts'),
  signatures: () => import('./signatures/command.ts'),
  speed: () => import('./speed/command.ts'),
  'tokens outputs': () => import('./tokens/outputs.ts'),
  'tokens questions': () => import('./tokens/questions.ts'),
  'tokens replies': () => import('./tokens/replies.ts'),
  unattended: () => import('./unattended/command.ts'),
  verdicts: () => import('./verdicts/command.ts'),
};

/** The arguments open with a benchmark's name. */
export const runBenchmark: Command = async (args, record) => {
  const names = Object.keys(BENCHMARKS);
  const name = names.find((it) => it.split(' ').every((word, at) => args[at] === word));
  if (!name) throw new ReforgeError('USAGE', 'no such benchmark', `name repeat, or one of: ${names.join(', ')}`);
  const { run } = await BENCHMARKS[name]!();
  return run(args.slice(name.split(' ').length), record);
};
