// The plain name of a program, however a command spells it.
import path from 'node:path';

/** `.venv/bin/python3.12` is `python`, `./gradlew` is `gradle`, and `npm.cmd` is `npm`. */
export function programName(program: string): string {
  return path.win32
    .basename(program)
    .replace(/\.(?:exe|cmd|bat|[cm]?js)$/i, '')
    .replace(/^(gradle|mvn)w$/, '$1')
    .replace(/^(?:python[\d.]*|py)$/, 'python');
}
