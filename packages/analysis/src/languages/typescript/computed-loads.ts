// Whether a file can load or run code by a path that it makes at run time.
import type { SourceFile } from '../../graph/resolve/program.ts';

const COMPUTED_IMPORT = /^\*|^(?:node:)?vm$|^jiti$/;
const EVALUATES = new Set(['importScripts', 'eval', 'getScript']);
const STARTS_A_SCRIPT = new Set(['fork', 'execPath', 'execaNode', 'Worker', 'SharedWorker']);

/** `any` if the name may come from elsewhere in the project, and `own` if it is likely to stand in the same file. */
export function loadsByName({ facts: { imports, names } }: SourceFile): 'any' | 'own' | undefined {
  const addsScripts = names.includes('createElement') && names.includes('script');
  if (addsScripts || imports.some((it) => COMPUTED_IMPORT.test(it.specifier)) || names.some((it) => EVALUATES.has(it)))
    return 'any';
  const startsNode =
    imports.some((it) => it.specifier.endsWith('child_process')) &&
    names.some((it) => /^(?:node|tsx|bun|deno)$/.test(it));
  return startsNode || names.some((it) => STARTS_A_SCRIPT.has(it)) ? 'own' : undefined;
}
