// The files at which a program may start, even though another file imports them.
import type { Graph } from '../../graph/graph.ts';
import { fileNode } from '../../graph/nodes.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { ModuleLoading } from '../../languages/contract/loading.ts';
import { livenessOf } from '../../liveness/liveness.ts';

export function isAlsoStart(loading: ModuleLoading, graph: Graph, file: SourceFile): boolean {
  const { roots, fileNames } = livenessOf(graph);
  const node = fileNode(graph, file);
  const reason = roots.tiers.entry.get(node);
  if (roots.isPublic(node) || roots.doubts.has(node)) return true;
  const text = graph.texts.read(file.path);
  if (loading.isProgram(text, reason !== undefined)) return true;
  if (reason === undefined) return false;
  // Any file with a statement counts as an entry point, for a reason that begins so. That needs a further sign.
  return !reason.startsWith('its file ') || fileNames.namer(file) !== undefined || text.startsWith('#!');
}
