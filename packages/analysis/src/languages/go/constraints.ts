// Build constraints: whether two files can be part of one build.
import { baseName } from '../../base/paths.ts';
import { words } from '../../graph/framework-rule.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

const UNIX = 'aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris'.split(' ');
const SYSTEMS = [...UNIX, ...'js nacl plan9 wasip1 windows zos'.split(' ')];
const ARCHITECTURES = words(`386 amd64 amd64p32 arm arm64 loong64 mips mipsle mips64 mips64le ppc ppc64 ppc64le riscv64
  s390 s390x sparc64 wasm`);
const IMPLIED_SYSTEM: Record<string, string> = { android: 'linux', illumos: 'solaris', ios: 'darwin' };
const FILE_SUFFIX = new RegExp(`^[^.]*?(?:_(${SYSTEMS.join('|')}))?(?:_(${ARCHITECTURES.join('|')}))?(?:_test)?\\.`);
const TOKEN = /[\w.]+|&&|\|\||[!()]/g;
/** With more tags or tokens than this, a constraint is taken to hold somewhere. */
const MAX_FREE_TAGS = 8;
const MAX_TOKENS = 400;

/** The file's name and its `//go:build` line as one expression; empty if every build has the file. */
export function constraintOf({ path, facts: { directives } }: SourceFile): string {
  const [, system, architecture] = FILE_SUFFIX.exec(baseName(path)) ?? [];
  const modern = directives.find((it) => it.startsWith('go:build'))?.slice('go:build'.length);
  const written = modern ? [modern] : directives.filter((it) => it.startsWith('+build')).map(modernised);
  return [system, architecture, ...written].flatMap((part) => (part ? `(${part.trim()})` : [])).join('&&');
}

/** The end of a file's stem that says which builds have it, such as `_linux_test`. */
export function buildSuffixOf(path: string): string {
  const [whole = '', system, architecture] = FILE_SUFFIX.exec(baseName(path)) ?? [];
  return ['', system, architecture, whole.endsWith('_test.') ? 'test' : undefined]
    .filter((it) => it !== undefined)
    .join('_');
}

/** Whether some build satisfies all the constraints. None sets `ignore`. */
export function isSatisfiable(...constraints: string[]): boolean {
  const tokens: string[] = constraints.filter(Boolean).join('&&').match(TOKEN) ?? [];
  const tags = [...new Set(tokens.filter((it) => /\w/.test(it)))];
  const free = tags.filter(isFree);
  if (tokens.length === 0 || tokens.length > MAX_TOKENS || free.length > MAX_FREE_TAGS) return true;
  const architectures = ['', ...tags.filter((it) => ARCHITECTURES.includes(it))];
  for (let choice = 0; choice < 2 ** free.length; choice++) {
    const chosen = free.filter((_, at) => choice & (1 << at));
    const holdsOn = (system: string, architecture: string) =>
      holds(tokens, [
        ...chosen,
        system,
        IMPLIED_SYSTEM[system] ?? '',
        UNIX.includes(system) ? 'unix' : '',
        architecture,
      ]);
    if (SYSTEMS.some((system) => architectures.some((it) => holdsOn(system, it)))) return true;
  }
  return false;
}

/** The tags without which no build has the file, other than those of platforms. */
export function requiredTags(file: SourceFile): string[] {
  const constraint = constraintOf(file);
  const tags = [...new Set(constraint.match(/[\w.]+/g))].filter(isFree);
  return isSatisfiable(constraint, ...tags.map((it) => `!${it}`))
    ? []
    : tags.filter((it) => isSatisfiable(constraint, it));
}

function isFree(tag: string): boolean {
  return ![...SYSTEMS, ...ARCHITECTURES, 'unix', 'ignore'].includes(tag);
}

/** In a `+build` line, a space means "or" and a comma "and". */
function modernised(line: string): string {
  return line.slice('+build'.length).trim().replace(/\s+/g, '||').replaceAll(',', '&&');
}

function holds(tokens: readonly string[], tags: readonly string[]): boolean {
  let at = 0;
  const operand = (): boolean => {
    const token = tokens[at++] ?? '';
    if (token === '!') return !operand();
    if (token !== '(') return tags.includes(token);
    const value = either();
    at++;
    return value;
  };
  const series = (operator: string, read: () => boolean): boolean[] => {
    const values = [read()];
    while (tokens[at] === operator) {
      at++;
      values.push(read());
    }
    return values;
  };
  const either = (): boolean => series('||', () => series('&&', operand).every(Boolean)).some(Boolean);
  return either();
}
