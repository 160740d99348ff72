// Finds where many runs of lines may stand in a file, in one pass for each length of run (Rabin-Karp).
import type { Line } from './model.ts';

const BASE = 0x01000193;

/** For each run, the lines at which it may start, in order. Hashes can collide, so the caller compares the text. */
export function candidateStarts(lines: Line[], runs: Line[][]): number[][] {
  const ids = new Map<string, number>();
  const append = (hash: number, { text }: Line) => {
    if (!ids.has(text)) ids.set(text, ids.size + 1);
    return (Math.imul(hash, BASE) + ids.get(text)!) | 0;
  };
  const prefixes = new Int32Array(lines.length + 1);
  for (const [at, line] of lines.entries()) prefixes[at + 1] = append(prefixes[at]!, line);

  const byLength = new Map<number, Map<number, number[]>>();
  const found = runs.map((run) => {
    const byHash = byLength.get(run.length) ?? new Map<number, number[]>();
    const hash = run.reduce(append, 0);
    byLength.set(run.length, byHash.set(hash, byHash.get(hash) ?? []));
    return byHash.get(hash)!;
  });
  for (const [length, byHash] of byLength) {
    let shift = 1;
    for (let step = 0; step < length; step++) shift = Math.imul(shift, BASE);
    for (let start = 0; start + length <= lines.length; start++) {
      byHash.get((prefixes[start + length]! - Math.imul(prefixes[start]!, shift)) | 0)?.push(start);
    }
  }
  return found;
}
