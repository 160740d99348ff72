// The benchmarks' entry: `node apps/bench/dist/main.js COMMAND ...`.
import { ReforgeError, systemErrorCode } from '@reforge/host/internal';
import { runBenchmark } from './benchmarks.ts';
import { repeat } from './repeat.ts';

const args = process.argv.slice(2);
try {
  process.exitCode = (await (args[0] === 'repeat' ? repeat(args.slice(1)) : runBenchmark(args))) ? 0 : 1;
} catch (error) {
  const isExpected = error instanceof ReforgeError || systemErrorCode(error)?.startsWith('ERR_PARSE_ARGS');
  console.error(isExpected && error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
