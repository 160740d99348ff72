// Keeps huge lines of a runner's output away from the patterns that read it.
const LONGEST_LINE = 1_000_000;

/**
 * Output that is safe to match against. V8 stops optimising patterns in a process that has compiled many, and a
 * repetition over millions of characters then overflows its stack. No runner reports a result on such a line.
 */
export function withoutLongLines(output: string): string {
  if (output.length <= LONGEST_LINE) return output;
  return output
    .split('\n')
    .map((line) => (line.length > LONGEST_LINE ? '' : line))
    .join('\n');
}
