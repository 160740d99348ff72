// Runs a command line, and turns whatever goes wrong into a message and an exit status.
import { format } from 'node:util';
import { ReforgeError } from '@reforge/host/internal';
import { CommanderError } from 'commander';
import { EXIT } from './exit-status.ts';
import { defineProgram } from './program.ts';
import { harmless, ignoreClosedPipes } from './terminal.ts';

/** Returns the exit status. */
export async function main(args: string[]): Promise<number> {
  ignoreClosedPipes();
  let status: number = EXIT.fine;
  try {
    await defineProgram((reported) => (status = reported)).parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.couldNotRun;
    const lines = error instanceof ReforgeError ? [error.message] : format('a bug in Reforge:', error).split('\n');
    process.stderr.write(`reforge: ${lines.map(harmless).join('\n')}\n`);
    return EXIT.couldNotRun;
  }
}
