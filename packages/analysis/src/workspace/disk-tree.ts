// A tree that also has what the listing left out, as far as anyone asks: ignored and vendored files, and submodules.
import fs from 'node:fs';
import type { Evidence } from '@reforge/gitops/internal';
import { attempt } from '@reforge/host/internal';
import { memoize } from '../base/collections.ts';
import { FileTree } from '../base/file-tree.ts';
import { baseName, folderOf, joinPath } from '../base/paths.ts';

const NEVER_ENTERED = /(?:^|\/)(?:node_modules|\.git|\.\.)(?:\/|$)/;

/** Its `paths` are only the listed ones. Every folder that it looks into is noted in the evidence. */
export class DiskTree extends FileTree {
  readonly #listed: FileTree;
  readonly #entriesOf: (folder: string) => ReturnType<Evidence['noteFolder']>;
  readonly #filesIn = memoize((folder: string) =>
    [...(this.#entriesOf(folder)?.keys() ?? [])].map((name) => joinPath(folder, name)).filter((it) => this.has(it)),
  );

  constructor(listed: FileTree, evidence: Evidence) {
    super(listed.layout, listed.paths, { links: listed.links });
    this.#listed = listed;
    this.#entriesOf = memoize((folder) =>
      listed.memberAt(folder) && this.hasFolder(folder) ? evidence.noteFolder(`${this.top}/${folder}`) : undefined,
    );
  }

  override has(path: string): boolean {
    return (this.#listed.has(path) && !this.#listed.links.has(path)) || this.#kindOf(path) === 'file';
  }

  override hasFolder(folder: string): boolean {
    return this.#listed.hasFolder(folder) || this.#kindOf(folder) === 'folder';
  }

  override filesIn(folder: string): readonly string[] {
    return this.#filesIn(folder);
  }

  #kindOf(path: string): string | undefined {
    const kind = NEVER_ENTERED.test(path) ? undefined : this.#entriesOf(folderOf(path))?.get(baseName(path));
    if (kind !== 'link') return kind;
    const stats = attempt(() => fs.statSync(`${this.top}/${path}`));
    return stats?.isDirectory() ? 'folder' : stats?.isFile() ? 'file' : undefined;
  }
}
