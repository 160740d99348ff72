// Spreads doubt: whatever is used by something that may be in use may be in use too.
import { append, closure, memoize } from '../../base/collections.ts';
import { fileNode, type GraphNode, homeOf, isFileNode } from '../../graph/nodes.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Liveness } from '../../liveness/liveness.ts';
import type { Groups } from './groups.ts';
import type { Doubt, Judgement, Proofs } from './proofs.ts';

/** Judges dead units and files that are not loaded. Only what is asked about is proved, with all that needs it. */
export function judgementsIn(view: View, liveness: Liveness, groups: Groups, proofs: Proofs) {
  const { graph } = view;
  const fileAt = (node: GraphNode) => (isFileNode(graph, node) ? homeOf(graph, node) : undefined);
  /** From each node to those that must stay if it does, and back. */
  const needs = new Map<GraphNode, GraphNode[]>();
  const neededBy = new Map<GraphNode, GraphNode[]>();
  const importers = new Map<SourceFile, SourceFile[]>();

  const link = (node: GraphNode, needed: GraphNode) => {
    append(needs, node, needed);
    append(neededBy, needed, node);
  };
  for (const unit of groups.units) {
    const file = graph.program.fileOf(unit);
    for (const user of groups.usersOf(unit)) link(user, unit);
    for (const user of groups.topLevelsUsing(unit)) link(fileNode(graph, user), unit);
    if (!liveness.isLoaded(file)) link(unit, fileNode(graph, file));
  }
  for (const from of graph.files) {
    for (const to of new Set(graph.importEdges(from).map((it) => it.to))) {
      if (to === from || liveness.isLoaded(to)) continue;
      append(importers, to, from);
      if (!liveness.isLoaded(from)) link(fileNode(graph, from), fileNode(graph, to));
    }
  }

  /** The judgements of the nodes, and of all that need one that has a proof. */
  function judge(nodes: readonly GraphNode[]): ReadonlyMap<GraphNode, Judgement> {
    const judgements = new Map(withThoseNeeding(nodes).map((it) => [it, ownOf(it)]));
    spread(judgements, [...judgements.keys()]);
    // Whether a type leaves takes a pass over the whole program, so it is asked only where nothing else is in doubt.
    const proved = withThoseNeeding(nodes.filter((it) => judgements.get(it)!.proof));
    for (const node of proved) {
      const text = fileAt(node) ? undefined : proofs.doubts.aboutEscape(node);
      if (text !== undefined) judgements.set(node, { doubt: { text } });
    }
    spread(judgements, proved);
    return judgements;
  }

  /** The files that import an unused one, directly or through unused files. Stops once there are more than `limit`. */
  function importersOf(file: SourceFile, limit: number): SourceFile[] {
    return [...closure([file], (it) => importers.get(it) ?? [], limit + 1)].slice(1);
  }

  /** Sorted, so that which doubt reaches a node first does not depend on what else was asked. */
  function withThoseNeeding(nodes: readonly GraphNode[]): GraphNode[] {
    return [...closure(nodes, (it) => neededBy.get(it) ?? [])].sort((a, b) => a - b);
  }

  const ownOf = memoize((node: GraphNode): Judgement => {
    const file = fileAt(node);
    if (!file) return proofs.forSymbol(node);
    const own = proofs.forFile(file);
    const staying = own.proof && importers.get(file)?.find((it) => liveness.isLoaded(it));
    if (!staying) return own;
    return { doubt: { text: `${view.show(staying.path)}, in code that is dead too, imports it` } };
  });

  function spread(judgements: Map<GraphNode, Judgement>, from: readonly GraphNode[]): void {
    const pending = from.flatMap((node) => {
      const { doubt } = judgements.get(node)!;
      return doubt ? { node, doubt: seenFromAfar(node, doubt) } : [];
    });
    for (const { node, doubt } of pending) {
      for (const needed of needs.get(node) ?? []) {
        if (!judgements.get(needed)?.proof) continue;
        judgements.set(needed, { doubt });
        pending.push({ node: needed, doubt });
      }
    }
  }

  function seenFromAfar(node: GraphNode, doubt: Doubt): Doubt {
    if (doubt.setting) return doubt;
    const file = fileAt(node);
    return { text: `for ${file ? view.show(file.path) : graph.program.definition(node).name}, ${doubt.text}` };
  }

  return { judge, importersOf };
}
