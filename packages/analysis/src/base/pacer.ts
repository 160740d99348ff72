// Lets a long loop report progress, be cancelled, and leave room for a server's other requests.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CallControl } from '@reforge/host/internal';

const SLICE_MS = 20;

export async function forEachPaced<T>(
  phase: string,
  items: readonly T[],
  control: CallControl,
  visit: (item: T) => void,
): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS;
  for (let done = 0; done < items.length; done++) {
    visit(items[done]!);
    if (performance.now() < sliceEnd) continue;
    control.onProgress?.({ phase, done: done + 1, total: items.length });
    await nextTurn();
    control.signal?.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }
}
