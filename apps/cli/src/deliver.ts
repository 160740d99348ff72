// Hands over a document: on stdout, or in the file that `--output` names.
import { writeOutput } from '@reforge/workflows/internal';
import { harmless, printLines } from './terminal.ts';

export function deliver(lines: string[], output = '-'): void {
  printLines(output === '-' ? lines : [`Wrote ${harmless(writeOutput(output, `${lines.join('\n')}\n`))}`]);
}

/** On stderr, so that it is no part of the document. */
export function warn(message: string): void {
  process.stderr.write(`reforge: ${harmless(message)}\n`);
}
