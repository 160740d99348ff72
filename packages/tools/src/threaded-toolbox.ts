// A toolbox whose calls run on another thread, for a process that must stay responsive during them.
import { type CallControl, WorkThread } from '@reforge/host/internal';
import type { ToolDescription } from './describe.ts';
import { failureReply, Toolbox, type ToolboxOptions, type ToolReply } from './toolbox.ts';

export type ToolRequest = { name: string; args: unknown } | 'close';

// This module runs from dist/ and from a bundle's dist/: the script lies beside it in both.
const SCRIPT = new URL('toolbox-worker.js', import.meta.url);

/** As a `Toolbox`, but a reply's `cause` is text. It keeps the process alive until it is closed. */
export class ThreadedToolbox {
  readonly #forListing: Toolbox;
  readonly #thread: WorkThread<ToolRequest, ToolReply>;

  constructor(options: ToolboxOptions = {}) {
    this.#forListing = new Toolbox(options);
    this.#thread = new WorkThread(SCRIPT, options);
  }

  list(): ToolDescription[] {
    return this.#forListing.list();
  }

  /** Never rejects. */
  async call(name: string, args: unknown = {}, control: CallControl = {}): Promise<ToolReply> {
    try {
      return await this.#thread.call({ name, args }, control);
    } catch (error) {
      return failureReply(error);
    }
  }

  /** Cancels every call, waits for those that have something to undo, and ends the thread. */
  async close(): Promise<void> {
    // Only the toolbox knows of the calls in the background. A thread that is stopped by force never answers this.
    await Promise.all([this.#thread.call('close').catch(() => {}), this.#thread.close()]);
  }
}
