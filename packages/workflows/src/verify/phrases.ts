// How messages name checks, and their absence.
import { firstFew } from '@reforge/host/internal';
import type { TestRun } from '@reforge/patch/internal';

export function nameOf({ command, folder }: Pick<TestRun, 'command' | 'folder'>): string {
  return folder === '.' ? command : `${command} in ${folder}`;
}

export function noTestsFor(files: readonly string[]): string {
  return `no test_command was given, and none was found for ${firstFew(files)}`;
}
