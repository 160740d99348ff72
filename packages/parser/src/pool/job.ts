// What goes into a parse and what comes out, on any thread.
import type { Dialect } from '../dialects.ts';

/** A text, and how to read it. */
export interface ParseJob {
  dialect: Dialect;
  text: string;
}

/** Facts for `decodeFacts`, or why there are none. */
export type ParseOutcome = { encoded: Uint8Array } | { failure: string };
