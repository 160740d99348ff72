// Writing to a terminal or a pipe: colour, and text that came from a repository.
import { harmless, systemErrorCode } from '@reforge/host/internal';
import { EXIT } from './exit-status.ts';

export { harmless };

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Style = keyof typeof STYLES;
export type Paint = (style: Style, text: string) => string;

/** Colours on a terminal or under FORCE_COLOR, and never under NO_COLOR. */
export function choosePaint(): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isWanted = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : process.stdout.isTTY && TERM !== 'dumb';
  return NO_COLOR || !isWanted ? (_, text) => text : (style, text) => `\x1b[${STYLES[style]}m${text}\x1b[0m`;
}

/** Indented for a person, one line for a program. The escapes of `harmless` are JSON's own. */
export function printJson(value: unknown): void {
  const json = JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0);
  printLines(json.split('\n').map(harmless));
}

export function printLines(lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** A reader that stops early, such as `head`, is not a failure. A full disk is. */
export function ignoreClosedPipes(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error) => {
    if (systemErrorCode(error) === 'EPIPE') return;
    process.stderr.write(`reforge: cannot write the output (${error.message})\n`);
    process.exit(EXIT.couldNotRun);
  });
}
