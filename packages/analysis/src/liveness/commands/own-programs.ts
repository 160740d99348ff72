// Tells what a command names in the repository itself: a folder, a file, a package's script, or a program that it builds.
import { attempt } from '@reforge/host';
import { parseToml } from '@reforge/state';
import { memoize } from '../../base/collections.ts';
import { isInSideFolder } from '../../base/file-roles.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { parseJson } from '../../base/json.ts';
import { asList, asTable, asText, valueAt } from '../../base/loose-data.ts';
import { baseName, folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import { belowTop, isKnown, MAX_PATH } from './script.ts';
import { pythonTasks } from './sources/manifests.ts';

const MANIFEST =
  /^(?:package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|requirements\.txt|Pipfile|go\.mod|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?)$/;
/** No well-known program has one of these names, so they are scripts even where the manifest is not at hand. */
const USUAL_SCRIPT = /:|^(?:build|dev|start|test|lint|format|clean|typecheck|preview|release|watch|generate)$/;

export class OwnPrograms {
  readonly #tree: FileTree;
  #built: Set<string> | undefined;
  #scripts: Set<string> | undefined;
  #modules: Set<string> | undefined;

  constructor(tree: FileTree) {
    this.#tree = tree;
  }

  /** A manifest that is not valid is reported by whoever reads its dependencies. */
  readonly #data = memoize((path: string) =>
    attempt(() => (path.endsWith('.json') ? parseJson : parseToml)(this.#tree.read(path) ?? '')),
  );

  readonly isProjectRoot = memoize(
    (folder: string) => folder === '' || this.#tree.filesIn(folder).some((it) => MANIFEST.test(baseName(it))),
  );

  projectRootOf(file: string): string {
    return foldersAbove(file).find(this.isProjectRoot)!;
  }

  /** Where `cd` leads. A path in a container, or below an unknown variable, is matched by how it ends. */
  folderAt(written: string, from: string): string {
    if (from.length + written.length > MAX_PATH) return from;
    const exact = exactPath(written, from);
    if (exact !== undefined) return exact.startsWith('..') ? this.#topOf(from) : exact;
    return this.#byEnding(written, from, (it) => this.#tree.hasFolder(it)) ?? from;
  }

  /** The file that a command's first word names. An image has the file elsewhere, under the same name. */
  fileAt(written: string, from: string, caller: string): string | undefined {
    const tree = this.#tree;
    const hasExtension = /\.(?:(?:ba)?sh|bat|cmd|ps1|py|[cm]?[jt]sx?)$/.test(written);
    if (written.length > MAX_PATH || (!written.includes('/') && !hasExtension)) return undefined;
    const exact = exactPath(written, from);
    if (exact !== undefined && tree.has(exact)) return exact;
    if (/^\/(?:usr\/)?s?bin\/|node_modules\//.test(written) && !hasExtension) return undefined;
    const isFile = (path: string) => tree.has(path);
    const namesakes = tree.named(baseName(written)).filter((it) => !isInSideFolder(it));
    return (
      this.#byEnding(written, from, isFile) ??
      this.#byEnding(written, folderOf(caller), isFile) ??
      (namesakes.length === 1 && !written.includes('node_modules/') ? namesakes[0] : undefined)
    );
  }

  /** Whether `pnpm NAME` or `pdm run NAME` runs a script. Options can choose any package, so those of all count. */
  isScript(name: string, folder: string): boolean {
    if (USUAL_SCRIPT.test(name)) return true;
    const nearest = foldersAbove(joinPath(folder, 'package.json'))
      .map((it) => joinPath(it, 'package.json'))
      .find((it) => this.#tree.has(it));
    const has = (key: string) => nearest !== undefined && valueAt(this.#data(nearest), key, name) !== undefined;
    if (!has('scripts') && (has('dependencies') || has('devDependencies'))) return false;
    this.#scripts ??= new Set([
      ...this.#keys('package.json', 'scripts'),
      ...this.#keys('Pipfile', 'scripts'),
      ...this.#manifests('pyproject.toml').flatMap((data) => pythonTasks(data).map(([task]) => task)),
    ]);
    return this.#scripts.has(name);
  }

  /** Whether `python -m NAME` finds the repository's own code. */
  isModule(name: string, folder: string): boolean {
    const tree = this.#tree;
    const isAt = (path: string) => tree.has(`${path}.py`) || tree.has(`${path}/__main__.py`);
    const path = name.replaceAll('.', '/');
    this.#modules ??= new Set(
      tree
        .named('__init__.py')
        .map(folderOf)
        .filter((it) => !tree.has(joinPath(folderOf(it), '__init__.py')) && !isInSideFolder(it))
        .map(baseName),
    );
    return this.#modules.has(name.split('.')[0]!) || this.#byEnding(path, folder, isAt, 1) !== undefined;
  }

  /** Whether a manifest or a Go command folder declares a program of this name. */
  isBuilt(name: string): boolean {
    this.#built ??= new Set([
      ...this.#manifests('package.json').flatMap(({ bin, name }) =>
        typeof bin === 'string' ? baseName(asText(name)) : Object.keys(asTable(bin)),
      ),
      ...this.#keys('pyproject.toml', 'project', 'scripts'),
      ...this.#keys('pyproject.toml', 'tool', 'poetry', 'scripts'),
      ...this.#manifests('Cargo.toml').flatMap((data) =>
        [data.package, ...asList(data.bin)].map((it) => asText(valueAt(it, 'name'))),
      ),
      ...this.#own('main.go').map((it) => baseName(folderOf(it))),
      ...this.#own('go.mod').map(
        (it) => /^module\s+\S*?([^/\s]+)(?:\/v\d+)?\s/m.exec(this.#tree.read(it) ?? '')?.[1] ?? '',
      ),
    ]);
    return this.#built.has(name);
  }

  #own(name: string): string[] {
    return this.#tree.named(name).filter((it) => !isInSideFolder(it));
  }

  #manifests(name: string) {
    return this.#own(name).map((it) => asTable(this.#data(it)));
  }

  #keys(manifest: string, ...keys: string[]): string[] {
    return this.#manifests(manifest).flatMap((data) => Object.keys(asTable(valueAt(data, ...keys))));
  }

  #topOf(folder: string): string {
    return this.#tree.memberAt(folder)?.folder ?? '';
  }

  /** The longest end of a path that exists in `from` or a folder above it. `tries` limits how many ends are tried. */
  #byEnding(written: string, from: string, exists: (path: string) => boolean, tries = 8): string | undefined {
    const parts = written
      .replace(/^.*[$`~][^/]*/, '')
      .split('/')
      .filter((it) => !/^\.{0,2}$/.test(it));
    const bases = foldersAbove(joinPath(from, '_'));
    for (let start = 0; start < Math.min(parts.length, tries); start++) {
      const found = bases.map((base) => joinPath(base, ...parts.slice(start))).find(exists);
      if (found !== undefined) return found;
    }
    return undefined;
  }
}

function exactPath(written: string, from: string): string | undefined {
  if (!isKnown(written)) return undefined;
  const below = belowTop(written);
  if (below !== undefined) return joinPath(below);
  return /^[/~]/.test(written) ? undefined : joinPath(from, written);
}
