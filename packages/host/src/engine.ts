// Settings of V8 that suit Reforge's work: much short-lived data, and many functions that are each hot for a moment.
import v8 from 'node:v8';

/** V8 complains on stderr about a flag that it does not know, so only versions that were tried get any. */
const NEWEST_TRIED_NODE = 22;

/**
 * For a process that does nothing but Reforge's work, since the flags hold for all of it. Inlining makes the
 * optimiser's threads cost more than they save, and a young generation that grows slowly is collected far too often.
 */
export function tuneEngine(): void {
  const major = Number.parseInt(process.versions.node, 10);
  if (major > NEWEST_TRIED_NODE) return;
  v8.setFlagsFromString('--no-turbo-inlining');
  v8.setFlagsFromString('--semi-space-growth-factor=16');
  // By default, code is optimised that is done before that pays. Later versions lack this flag.
  if (major === 20) v8.setFlagsFromString('--interrupt-budget=500000');
}
