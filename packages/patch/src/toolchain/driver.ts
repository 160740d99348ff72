// What Reforge knows of one runner or compiler: how to ask it for a report, and how to read that.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, toSlashes } from '@reforge/host/internal';
import type { Report } from './report.ts';

export interface Driver {
  /** Matches the command's words, joined by spaces, without launchers and with the program under its plain name. */
  starts: RegExp;
  /** It compiles, and runs no tests. */
  isCompiler?: boolean;
  prepare?(call: Call): Preparation;
  /** Undefined if there is no report, as when the runner crashed. `output` replaces one that was made for machines. */
  read(call: Call, ended: Ending): Reading | undefined | Promise<Reading | undefined>;
  /** The arguments that run only these of its test files, which are given from `cwd`. Undefined if there are none. */
  narrow?(args: readonly string[], files: readonly string[]): string[] | undefined;
  /** A lock file that it writes unasked. It is put back afterwards. */
  lockFile?: string;
}

export interface Call {
  /** The program under its plain name, and its arguments. */
  words: readonly string[];
  files: readonly string[];
  root: string;
  cwd: string;
  /** A folder that lasts as long as the run. */
  scratch: string;
  env: NodeJS.ProcessEnv;
  startedAt: number;
}

export interface Preparation {
  /** Added to the end of the command. */
  args?: string[];
  /** Added right after the subcommand, for a program that hands its last arguments to the tests. */
  leadingArgs?: string[];
  env?: Record<string, string>;
}

export interface Ending {
  output: string;
  exitCode: number | null;
}

export type Reading = Partial<Report> & { output?: string };

export function reportFile({ scratch }: Call): string {
  return path.join(scratch, 'report');
}

export function readReportFile(call: Call): string | undefined {
  return fs.existsSync(reportFile(call)) ? fs.readFileSync(reportFile(call), 'utf8') : undefined;
}

/** A path as a program printed it, from the root. */
export function fromRoot({ root, cwd }: Pick<Call, 'root' | 'cwd'>, file: string): string {
  return toSlashes(path.relative(root, path.resolve(cwd, file)));
}

/** Each line that is a JSON object, parsed, and every other as it is. */
export function jsonLines<Event>(text: string): (Event | string)[] {
  return text.split(/(?<=\n)/).map((line) => (line.startsWith('{"') && attempt<Event>(() => JSON.parse(line))) || line);
}
