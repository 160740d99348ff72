// Whether a file can load or run code by a path that it makes at run time.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../resolve/program.ts';

const LOADS_CODE = /^(?:node:)?(?:worker_threads|cluster|vm|module)$|^(?:jiti|tsx\/.*)$/;
const STARTS_PROGRAMS = /^(?:node:)?child_process$|^(?:execa|zx|shelljs|cross-spawn|tinyexec)$/;
const STARTS_A_RUNTIME = /\b(?:fork|execPath|execaNode|argv0)\b|['"`](?:node|tsx|ts-node|bun|deno|npx)\b(?!:)/;
const GLOBALS = new Set(['Worker', 'SharedWorker', 'importScripts', 'eval', 'getScript', 'script']);

export function loadsByName(graph: Graph, { path, facts }: SourceFile): boolean {
  const imports = (pattern: RegExp) => facts.imports.some(({ specifier }) => pattern.test(specifier));
  return (
    imports(/^\*/) ||
    imports(LOADS_CODE) ||
    facts.names.some((it) => GLOBALS.has(it)) ||
    (imports(STARTS_PROGRAMS) && STARTS_A_RUNTIME.test(graph.mentions.textOf(path)))
  );
}
