// Counts what the tools cost and saved. A saving is only ever the difference between two texts that both existed.
import { setImmediate as breathe } from 'node:timers/promises';
import { countTokens } from '@reforge/compress/internal';

export interface ToolStats {
  calls: number;
  errors: number;
  time_ms: number;
  tokens_returned: number;
  /** What was cut or compressed away, less what `read_more` fetched of it. */
  tokens_saved: number;
}

export interface StatsReport {
  tokenizer: string;
  total: ToolStats;
  /** The share of the uncut replies that was never sent, from 0 to 1. */
  overall_compression_ratio: number;
  tools: Record<string, ToolStats>;
}

/** Texts wait to be counted, so that a session which never asks for its stats seldom pays for them. */
const MAX_WAITING_CHARACTERS = 4_000_000;
const SLICE = 32_768;

export class Stats {
  #tools = new Map<string, ToolStats>();
  /** Equal texts are counted once. */
  #waiting = new Map<string, ((tokens: number) => void)[]>();
  #waitingCharacters = 0;
  #counting = Promise.resolve();

  addCall(tool: string, milliseconds: number, reply: string, isError: boolean): void {
    const stats = this.#of(tool);
    stats.calls++;
    stats.errors += Number(isError);
    stats.time_ms += milliseconds;
    this.#count(reply, (tokens) => (stats.tokens_returned += tokens));
  }

  /** A text is counted first. A negative `sign` takes it from the tool's savings. */
  addSaving(tool: string, amount: string | number, sign: 1 | -1 = 1): void {
    const stats = this.#of(tool);
    const add = (tokens: number) => (stats.tokens_saved += sign * tokens);
    if (typeof amount === 'number') add(amount);
    else this.#count(amount, add);
  }

  /** Covers the calls that have ended. With `reset`, later reports start from here. */
  async report({ reset = false } = {}): Promise<StatsReport> {
    const tools = this.#tools;
    if (reset) this.#tools = new Map();
    await this.#countWaiting();
    const rows = [...tools.keys()].sort().map((name): [string, ToolStats] => {
      const stats = tools.get(name)!;
      return [name, { ...stats, time_ms: Math.round(stats.time_ms), tokens_saved: Math.max(0, stats.tokens_saved) }];
    });
    const total = noCalls();
    for (const [, stats] of rows) for (const key of Object.keys(total) as (keyof ToolStats)[]) total[key] += stats[key];
    const ratio = total.tokens_saved / (total.tokens_saved + total.tokens_returned || 1);
    return {
      tokenizer: 'o200k_base',
      total,
      overall_compression_ratio: Math.round(1000 * ratio) / 1000,
      tools: Object.fromEntries(rows.filter(([, { calls }]) => calls > 0)),
    };
  }

  #of(tool: string): ToolStats {
    if (!this.#tools.has(tool)) this.#tools.set(tool, noCalls());
    return this.#tools.get(tool)!;
  }

  #count(text: string, receive: (tokens: number) => void): void {
    if (!this.#waiting.get(text)?.push(receive)) {
      this.#waiting.set(text, [receive]);
      this.#waitingCharacters += text.length;
    }
    // A failure stays in the chain, and so reaches the next report.
    if (this.#waitingCharacters > MAX_WAITING_CHARACTERS) this.#countWaiting().catch(() => {});
  }

  /** In slices, so that other calls are not held up. */
  #countWaiting(): Promise<void> {
    const waiting = this.#waiting;
    this.#waiting = new Map();
    this.#waitingCharacters = 0;
    this.#counting = this.#counting.then(async () => {
      for (const [text, receivers] of waiting) {
        let tokens = 0;
        for (let at = 0; at < text.length; at += SLICE) {
          tokens += await breathe(text.slice(at, at + SLICE)).then(countTokens);
        }
        for (const receive of receivers) receive(tokens);
      }
    });
    return this.#counting;
  }
}

function noCalls(): ToolStats {
  return { calls: 0, errors: 0, time_ms: 0, tokens_returned: 0, tokens_saved: 0 };
}
