// Which files a compiler that ran to its end has really checked.

import { parseJson } from '../../base/json.ts';
import { valueAt } from '../../base/loose-data.ts';
import { foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { constraintOf, isSatisfiable } from '../../languages/go/constraints.ts';

/** Paths are from the root. */
export interface Compilation {
  command: string;
  folder: string;
  /** What the compiler says that it read. Without it, the rules of its build tool decide. */
  files?: readonly string[] | undefined;
}

const GO_SYSTEM = { win32: 'windows', sunos: 'solaris' }[process.platform as string] ?? process.platform;
const GO_ARCHITECTURE = { x64: 'amd64', ia32: '386' }[process.arch as string] ?? process.arch;
/** `./...` passes over these. */
const GO_SKIPS = /(?:^|\/)(?:[._]|testdata\/|vendor\/)/;
const JVM_SOURCE_SET = /^src\/(?:main|test)\/(?:java|kotlin)\//;

export function isCheckedBy(
  view: View,
  graph: Graph,
  compilations: readonly Compilation[],
): (file: SourceFile) => boolean {
  const listed = new Set(compilations.flatMap(({ files = [] }) => files.map((it) => joinPath(view.prefix, it))));
  const isBuiltBy = (tool: RegExp, { project }: SourceFile) =>
    compilations.some(({ command, folder }) => tool.test(command) && joinPath(view.prefix, folder) === project?.root);
  return (file) => {
    const inProject =
      file.project && isWithin(file.project.root, file.path) ? relativeTo(file.project.root, file.path) : '';
    if (file.language === 'go')
      return isBuiltBy(/^go vet .*\.\/\.\.\.$/, file) && isBuiltHere(file) && !GO_SKIPS.test(inProject);
    if (file.family === 'jvm') return isBuiltBy(/\b(?:mvn|gradle)w?\b/, file) && JVM_SOURCE_SET.test(inProject);
    return (
      listed.has(file.path) && (file.language === 'rust' || file.language === 'python' || hasTypesChecked(graph, file))
    );
  };
}

/** False for a Go file that this machine's builds leave out, by its name or its build tags. */
export function isBuiltHere(file: SourceFile): boolean {
  const constraint = file.language === 'go' ? constraintOf(file) : '';
  // Whether cgo is on depends on what is installed.
  if (constraint === '' || /\bcgo\b/.test(constraint)) return constraint === '';
  const isSet = (tag: string) =>
    [GO_SYSTEM, GO_ARCHITECTURE, 'gc'].includes(tag) ||
    /^go1\./.test(tag) ||
    (tag === 'unix' && GO_SYSTEM !== 'windows');
  const tags = constraint.match(/[\w.]+/g) ?? [];
  return isSatisfiable(constraint, ...tags.map((it) => (isSet(it) ? it : `!${it}`)));
}

/** tsc reads JavaScript under `allowJs`, but reports on it only when asked. */
function hasTypesChecked({ tree, texts }: Graph, { path }: SourceFile): boolean {
  const text = texts.read(path);
  if (/^\s*\/\/\s*@ts-nocheck\b/m.test(text)) return false;
  if (path.endsWith('.vue')) return /<script[^>]*\blang=["']ts/.test(text);
  if (/\.[cm]?tsx?$/.test(path) || /^\s*\/\/\s*@ts-check\b/m.test(text)) return true;
  const config = foldersAbove(path)
    .map((folder) => joinPath(folder, 'tsconfig.json'))
    .find((it) => tree.has(it));
  return config !== undefined && valueAt(tree.parse(config, parseJson), 'compilerOptions', 'checkJs') === true;
}
