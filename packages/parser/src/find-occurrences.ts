// The public way to `extract/occurrences.ts` and `extract/flows.ts`, which loads the grammars only when it is used.
import type { Dialect } from './dialects.ts';
import type { Flow } from './extract/flows.ts';
import type { Occurrence } from './extract/occurrences.ts';

/** Every place at which the text has `word`, with the part that it plays. For a text that has been parsed before. */
export async function findOccurrences(dialect: Dialect, text: string, word: string): Promise<Occurrence[]> {
  return (await import('./extract/occurrences.ts')).classifyOccurrences(dialect, text, word);
}

/** Every place at which the text hands a value on. For a text that has been parsed before. */
export async function findFlows(dialect: Dialect, text: string): Promise<Flow[]> {
  return (await import('./extract/flows.ts')).listFlows(dialect, text);
}
