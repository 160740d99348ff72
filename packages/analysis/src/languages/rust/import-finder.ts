// Follows Rust's modules and paths beyond the listed files. A use of a listed crate leads to its manifest.
import { folderOf, foldersAbove, joinPath, withoutExtension } from '../../base/paths.ts';
import type { ImportFinding } from '../../graph/support.ts';
import type { Package } from './manifests.ts';

const MODULE = /\bmod\s+(\w+)\s*;|(?:#\[path\s*=|\binclude!\()\s*"([^"]+)"/g;
const PATH_HEAD = /(?<![\w:])([a-z_]\w*)::/g;

export const imports: ImportFinding<Package> = {
  find: (text) =>
    [
      ...[...text.matchAll(MODULE)].map(([, name, path]) => `mod ${name ?? path}`),
      ...new Set([...text.matchAll(PATH_HEAD)].map(([, head]) => head!)),
    ].map((specifier) => ({ specifier, name: '' })),
  createFinder(listed, disk, projects) {
    const manifests = new Map(
      projects.map(({ name, root }) => [name.replaceAll('-', '_'), joinPath(root, 'Cargo.toml')]),
    );
    return ({ specifier }, from) => {
      const written = /^(?:mod|include) (.+)/.exec(specifier)?.[1];
      if (written !== undefined) {
        const places = [withoutExtension(from), folderOf(from)].map((folder) => joinPath(folder, written));
        const paths = places.flatMap((path) => (path.endsWith('.rs') ? path : [`${path}.rs`, `${path}/mod.rs`]));
        return [paths.find((it) => listed.has(it)) ?? paths.find((it) => disk.has(it)) ?? []].flat();
      }
      if (specifier !== 'crate' && specifier !== 'super') return [manifests.get(specifier) ?? []].flat();
      const around = foldersAbove(from).map((folder) => joinPath(folder, 'Cargo.toml'));
      return [around.find((it) => disk.has(it)) ?? []].flat();
    };
  },
};
