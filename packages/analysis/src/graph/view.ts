// A graph, as seen from the folder that the caller named.
import path from 'node:path';
import { isInside, resolveInside } from '@reforge/host/internal';
import { isWithin, joinPath, relativeTo } from '../base/paths.ts';
import type { Graph } from './graph.ts';

export class View {
  /** Absolute. */
  readonly root: string;
  readonly graph: Graph;
  /** The root's path in the repository. */
  readonly prefix: string;
  /** The graph of the files on disk, where `graph` is of a plan or of the past. */
  readonly onDisk: Graph;
  readonly #scope: readonly string[];

  /** `scope` holds the folders that answers are about. */
  constructor(root: string, prefix: string, graph: Graph, scope: readonly string[] = [prefix], onDisk = graph) {
    this.onDisk = onDisk;
    this.root = root;
    this.prefix = prefix;
    this.graph = graph;
    this.#scope = scope;
  }

  includes(file: string): boolean {
    return this.#scope.some((folder) => isWithin(folder, file)) && !this.graph.tree.isAway(file);
  }

  /** The same, about the root and every repository that is linked to it. */
  withLinked(): View {
    const linked = this.graph.tree.layout.members.slice(1).map(({ folder }) => folder);
    return linked.length === 0 ? this : new View(this.root, this.prefix, this.graph, [this.prefix, ...linked]);
  }

  /** A repository path as results show it. */
  show(file: string): string {
    return relativeTo(this.prefix, file);
  }

  /** A caller's path as a repository path. Throws if it lies outside the root and the other configured repositories. */
  locate(file: string): string {
    const { top, members, apart } = this.graph.tree.layout;
    const absolute = path.resolve(this.root, file);
    const others = isInside(this.root, absolute)
      ? []
      : [...members, ...apart].filter((it) => !isWithin(it.folder, this.prefix));
    const other = others.find(({ folder }) => isInside(path.join(top, folder), absolute));
    if (other) return joinPath(other.folder, resolveInside(path.join(top, other.folder), absolute).relative);
    return joinPath(this.prefix, resolveInside(this.root, file).relative);
  }
}
