// The name of a program, however a command spells its path.
import path from 'node:path';

/** `node_modules\.bin\jest.cmd` is `jest`. */
export function programName(program: string): string {
  return path.win32.basename(program).replace(/\.(?:exe|cmd|bat)$/i, '');
}
