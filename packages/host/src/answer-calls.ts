// The far end of a `WorkThread`: takes its calls, and sends back their progress and their results.
import { parentPort, workerData } from 'node:worker_threads';
import { ReforgeError } from './errors.ts';
import type { CallControl, Progress } from './progress.ts';
import { type Counter, countUnfinishedIn } from './unfinished.ts';
import type { Order, Report, ThreadData } from './work-thread.ts';

type Answerer<Request> = (request: Request, control: CallControl) => Promise<object>;

/** For the script of a `WorkThread`. `start` is given the thread's settings, once. */
export function answerCalls<Settings, Request>(start: (settings: Settings) => Answerer<Request>): void {
  const { settings, unfinished }: ThreadData = workerData;
  countUnfinishedIn(unfinished);
  const answer = start(settings as Settings);
  const running = new Map<number, AbortController>();
  const send = (report: Report) => parentPort!.postMessage(report);
  parentPort!.on('message', async (order: Order) => {
    if ('cancel' in order) return running.get(order.cancel)?.abort();
    const { id, request, cancelled, wantsProgress } = order;
    const controller = watching(cancelled);
    const onProgress = wantsProgress ? (progress: Progress) => send({ id, progress }) : undefined;
    running.set(id, controller);
    try {
      send({
        id,
        result: JSON.stringify(await answer(JSON.parse(request), { signal: controller.signal, onProgress })),
      });
    } catch (error) {
      send({ id, ...failureOf(error, controller.signal) });
    } finally {
      running.delete(id);
    }
  });
}

/** Its `throwIfAborted` sees a cancel whose message still waits, so that nothing is written after a long computation. */
function watching(cancelled: Counter): AbortController {
  const controller = new AbortController();
  const { signal } = controller;
  const look = () => Atomics.load(cancelled, 0) && controller.abort();
  signal.throwIfAborted = () => {
    look();
    if (signal.aborted) throw signal.reason;
  };
  look();
  return controller;
}

/** A copy of an error loses its class and its own fields. */
function failureOf(error: unknown, signal: AbortSignal) {
  if (error instanceof ReforgeError)
    return { fault: { code: error.code, problem: error.problem, remedy: error.remedy } };
  if (!signal.aborted) return { bug: error };
  return {
    fault: { code: 'CANCELLED', problem: 'the call was cancelled', remedy: 'call it again if you still need it' },
  };
}
