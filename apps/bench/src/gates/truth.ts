// What a compiler said of edits and commits, kept in a file so that scoring needs no compiler.
import * as v from 'valibot';

/** Whole new texts by file; `null` deletes one. */
const Files = v.record(v.string(), v.nullable(v.string()));
export type Files = v.InferOutput<typeof Files>;

const Breakage = v.object({
  kind: v.string(),
  /** What was edited, as `FILE` or `FILE:LINE NAME`. */
  subject: v.string(),
  files: Files,
  /** The compiler's first complaints. */
  failures: v.array(v.string()),
});
export type Breakage = v.InferOutput<typeof Breakage>;

export const GateTruth = v.object({
  /** The commit that the edits start from. */
  head: v.string(),
  breakages: v.array(Breakage),
  /** Oldest first. */
  commits: v.array(v.string()),
});
export type GateTruth = v.InferOutput<typeof GateTruth>;
