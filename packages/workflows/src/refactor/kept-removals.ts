// Remembers the removals that a check refused, so that they are not offered again.
import { isSameSubject, type Kept, type Subject } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { readMemory, writeMemory } from '@reforge/state/internal';

const KEY = 'kept_removals';

export function readKeptRemovals(root: string): Kept[] {
  return entriesIn(root)
    .filter(isSubject)
    .map((it) => {
      // Only a declaration can be named.
      const retry = it.entry ? `take it out of ${KEY}` : 'name it';
      return { ...it, reason: `kept earlier (${retry} to try again): ${it.reason ?? `it is listed in ${KEY}`}` };
    });
}

/** Forgets what has been removed after all. The change stands even if this cannot be saved, so a failure is a notice. */
export async function rememberKept(
  root: string,
  kept: readonly Kept[],
  removed: readonly Subject[],
): Promise<string[]> {
  const entries = entriesIn(root);
  const rest = entries.filter(
    (entry) => !isSubject(entry) || ![...kept, ...removed].some((it) => isSameSubject(it, entry)),
  );
  if (kept.length === 0 && rest.length === entries.length) return [];
  const timestamp = new Date().toISOString();
  try {
    return (await writeMemory(root, KEY, [...rest, ...kept.map((it) => ({ ...it, timestamp }))])).notices;
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    return [`${KEY} was not saved: ${error.message}`];
  }
}

/** `write_memory` can put anything there, and none of it is lost. */
function entriesIn(root: string): unknown[] {
  return [readMemory(root, KEY).value ?? []].flat();
}

function isSubject(entry: unknown): entry is Subject & { reason?: unknown } {
  const { symbol, file } = (entry ?? {}) as Record<string, unknown>;
  return typeof symbol === 'string' && typeof file === 'string';
}
