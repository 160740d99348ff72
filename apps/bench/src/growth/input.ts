// An input that can be made at any size, and the means to write one.

export type Files = Record<string, string>;

export interface Input {
  /** What its size counts. */
  unit: string;
  /** The larger of the two sizes. */
  size: number;
  files(size: number): Files;
  /** The tool to call. Default: `scan_repo`. */
  call?(size: number): [tool: string, args: object];
  /** Written over `files`, once those are committed. */
  edits?(size: number): Files;
}

export function times<T>(count: number, make: (at: number) => T): T[] {
  return Array.from({ length: count }, (_, at) => make(at));
}

export function lines(count: number, line: (at: number) => string): string {
  return times(count, (at) => `${line(at)}\n`).join('');
}

export function manyFiles(count: number, file: (at: number) => [path: string, text: string]): Files {
  return Object.fromEntries(times(count, file));
}

/** A folder for each hundred files. */
export function folderOf(at: number): string {
  return `d${Math.floor(at / 100)}`;
}

export function nodeApp(main = 'console.log(1);\n'): Files {
  const manifest = { name: 'app', private: true, type: 'module', scripts: { start: 'node main.js' } };
  return { 'package.json': JSON.stringify(manifest), 'main.js': main };
}
