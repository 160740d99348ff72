// A one-line progress bar on stderr, drawn only on a terminal.
import type { Progress } from '@reforge/host/internal';
import { harmless } from './terminal.ts';

const FRAME_MS = 80;
const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** The bar is gone before the job's result, or its error, is printed. With `logsSteps`, a log has each finished step. */
export async function withProgressBar<T>(
  job: (onProgress?: (progress: Progress) => void) => Promise<T>,
  { logsSteps = false } = {},
): Promise<T> {
  const { stderr } = process;
  const logStep = ({ finished }: Progress) => finished && stderr.write(`done: ${harmless(finished)}\n`);
  if (!stderr.isTTY || process.env.TERM === 'dumb') return job(logsSteps ? logStep : undefined);
  let last = { phase: '', at: 0 };
  try {
    return await job((progress) => {
      if (progress.finished) {
        stderr.write(CLEAR_LINE);
        logStep(progress);
      }
      const at = performance.now();
      if (progress.phase === last.phase && at - last.at < FRAME_MS) return;
      last = { phase: progress.phase, at };
      // A line that wraps could not be cleared.
      stderr.write(CLEAR_LINE + frame(progress).slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    stderr.write(CLEAR_LINE);
  }
}

function frame({ phase, done, total }: Progress): string {
  if (total <= 1) return `${phase}…`;
  const filled = Math.round(BAR_WIDTH * Math.min(done / total, 1));
  return `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${phase} ${done}/${total}`;
}
