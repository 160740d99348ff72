// Deno's import maps, and its ways of naming a package.
import { memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { parseJson } from '../../base/json.ts';
import { asTable, asText } from '../../base/loose-data.ts';
import { folderOf, foldersAbove, joinPath } from '../../base/paths.ts';

const MAP_FILES = ['deno.json', 'deno.jsonc', 'import_map.json'];
const REGISTRY = /^(?:(?:npm|jsr):\/?|https:\/\/(?:esm\.sh(?:\/v\d+)?|cdn\.skypack\.dev)\/)((?:@[^/]+\/)?[^@/?]+)/;

/** A repository path, or the specifier of something outside. */
export type Mapped = { path: string } | { specifier: string };

export class ImportMaps {
  readonly #tree: FileTree;
  readonly #paths: string[];
  /** Those above a folder, nearest first. Then those of its siblings, for which it may hold shared code. */
  readonly #governing = memoize((file: string) => {
    const folders = foldersAbove(file);
    const above = folders.flatMap((folder) => this.#paths.filter((it) => folderOf(it) === folder));
    const beside = this.#paths.filter(
      (it) => folderOf(folderOf(it)) !== '' && folders.includes(folderOf(folderOf(it))),
    );
    return [...new Set([...above, ...beside])];
  });

  constructor(tree: FileTree) {
    this.#tree = tree;
    this.#paths = MAP_FILES.flatMap((name) => tree.named(name));
  }

  map(specifier: string, from: string): Mapped | undefined {
    for (const path of this.#paths.length > 0 ? this.#governing(from) : []) {
      const linked = asText(this.#tree.parse(path, parseJson)?.importMap);
      const source = linked ? joinPath(folderOf(path), linked) : path;
      const imports = asTable(this.#tree.parse(source, parseJson)?.imports);
      const [key] = Object.keys(imports)
        .filter((it) => it === specifier || (it.endsWith('/') && specifier.startsWith(it)))
        .sort((a, b) => b.length - a.length);
      if (key === undefined) continue;
      const target = asText(imports[key]) + specifier.slice(key.length);
      return target.startsWith('.') ? { path: joinPath(folderOf(source), target) } : { specifier: target };
    }
    return undefined;
  }
}

/** `zod` for `npm:zod@3` and `https://esm.sh/zod@3`. */
export function registryPackage(specifier: string): string | undefined {
  return REGISTRY.exec(specifier)?.[1];
}
