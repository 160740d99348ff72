// How messages name checks, and lists that may be long.
import type { TestRun } from '@reforge/patch/internal';

const NAMED = 3;

export function firstFew(names: readonly string[]): string {
  return names.slice(0, NAMED).join(', ') + (names.length > NAMED ? ` and ${names.length - NAMED} more` : '');
}

export function nameOf({ command, folder }: Pick<TestRun, 'command' | 'folder'>): string {
  return folder === '.' ? command : `${command} in ${folder}`;
}

export function noTestsFor(files: readonly string[]): string {
  return `no test_command was given, and none was found for ${firstFew(files)}`;
}
