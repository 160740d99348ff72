// The files at which a program may start, even though another file imports them.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { nodeOf } from '../../liveness/edges.ts';
import { livenessOf } from '../../liveness/liveness.ts';

/** Signs that a script is also run by itself. */
const IS_PROGRAM = /^#!|require\.main\b|import\.meta\.main\b|process\.argv/;

export function isAlsoStart(graph: Graph, file: SourceFile): boolean {
  const { roots, fileNames } = livenessOf(graph);
  const node = nodeOf(graph, file);
  if (roots.tiers.api.has(node) || roots.doubts.has(node)) return true;
  if (file.language === 'python' && graph.texts.read(file.path).includes('__main__')) return true;
  const reason = roots.tiers.entry.get(node);
  if (reason === undefined) return false;
  // Any file with a statement counts as an entry point, for a reason that begins so. That needs a further sign.
  if (!reason.startsWith('its file ')) return true;
  return fileNames.namer(file) !== undefined || IS_PROGRAM.test(graph.texts.read(file.path));
}
