// What the paths and names in a piece of shell may hold.
import { relativeTo } from '../../base/paths.ts';

/** Stands for the repository's top in an absolute path, such as that of `$(dirname "$0")`. */
const TOP = '/%top%';

/** Stands for a value that only a run would tell. */
export const UNKNOWN = '$_';

/** No program or path has a longer name, and the patterns that read them are not made for more. */
export const MAX_PATH = 300;

export const SHELL_SCRIPT = /\.(?:(?:ba)?sh|bat|cmd|ps1)$/;

export function absolute(path: string): string {
  return path ? `${TOP}/${path}` : TOP;
}

/** The rest of a path that starts at the repository's top, or undefined for any other. */
export function belowTop(written: string): string | undefined {
  return written.startsWith(TOP) ? written.slice(TOP.length + 1) : undefined;
}

/** An argument with a path that starts at the top written as seen from `folder`. */
export function seenFrom(folder: string, word: string): string {
  const start = word.indexOf(TOP);
  return start < 0 ? word : word.slice(0, start) + relativeTo(folder, belowTop(word.slice(start))!);
}

export function isKnown(word: string): boolean {
  return !/[$`]/.test(word);
}

/** Templates such as `${{ matrix.os }}` and `{{.NAME}}` are filled in before a shell sees them. */
export function fillTemplates(text: string, valueFor: (name: string) => string | undefined = () => undefined): string {
  return text.replace(/\$?\{\{(.{0,300}?)\}\}/gs, (_, name: string) => valueFor(name.trim()) ?? UNKNOWN);
}
