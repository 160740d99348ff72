// What lies around the listed files, and which of it can use their code.

import { Evidence } from '@reforge/gitops/internal';
import { dialectOf } from '@reforge/parser/internal';
import { closure, derived, memoize, once, reversed } from '../base/collections.ts';
import type { FileTree } from '../base/file-tree.ts';
import { folderOf } from '../base/paths.ts';
import type { Project } from '../base/project.ts';
import { readBytes, searchable } from '../base/read-file.ts';
import type { GraphSupport } from '../graph/support.ts';
import { supportFor } from '../languages/index.ts';
import { DiskTree } from './disk-tree.ts';
import type { FileRecord } from './file-store.ts';
import { realPathOf } from './links.ts';

/** A larger vendored tree or submodule is read whole only if one of this many of its files uses the listed ones. */
const SAMPLE = 200;

/** Unlisted source files that are not seen to import any listed one. Only a plan searches them, for what it changes. */
export interface Bystanders {
  /** Imported by listed files, directly or not. They may call a method of what they are given. */
  loaded: readonly string[];
  /** In vendored trees and submodules. They may share a page with a listed script. */
  inTrees: readonly string[];
  /** Those among the latter whose tree was too large to read. */
  unsampled: readonly string[];
}

/** It holds for as long as the listed tree and `evidence` do. Unlisted files are not parsed to find their imports. */
export class Surroundings {
  readonly evidence = new Evidence();
  readonly listed: FileTree;
  readonly #projects: readonly Project[];
  readonly #disk = once(() => new DiskTree(this.listed, this.evidence));
  readonly #finderOf = memoize(({ imports, languages }: GraphSupport) => {
    const own = this.#projects.filter(({ language }) => languages.includes(language));
    return imports.createFinder(this.listed, this.#disk(), own);
  });
  readonly #unlistedBehind = derived((_: FileRecord) => ({ paths: undefined as string[] | undefined }));
  readonly #importsOf = memoize((path: string) => {
    const real = realPathOf(this.listed.layout, path);
    if (real !== undefined) this.evidence.noteFile(`${this.listed.top}/${real}`);
    return this.importedBy(path, this.textOf(path) ?? '');
  });
  readonly #besides = memoize((support: GraphSupport) =>
    memoize((folder: string) => {
      const files = this.#disk().filesIn(folder);
      return files.filter((it) => supportFor(it) === support);
    }),
  );
  readonly #unlistedBeside = memoize((support: GraphSupport) =>
    memoize((folder: string) => this.#besides(support)(folder).filter((it) => !this.#isOwn(it))),
  );

  constructor(listed: FileTree, projects: readonly Project[]) {
    this.listed = listed;
    this.#projects = projects;
  }

  /** Undefined if it cannot be read, or lies outside the repositories. */
  textOf(path: string): string | undefined {
    const real = realPathOf(this.listed.layout, path);
    return real === undefined ? undefined : searchable(readBytes(`${this.listed.top}/${real}`));
  }

  /** The files that a text would load if it stood at `path`, listed or not. */
  importedBy(path: string, text: string): string[] {
    const support = supportFor(path)!;
    const imported = support.imports.find(text).flatMap((it) => this.#finderOf(support)(it, path));
    const beside = support.imports.sharesFolder ? this.#besides(support)(folderOf(path)) : [];
    return [...new Set([...imported, ...beside])].filter((it) => it !== path);
  }

  /**
   * The unlisted source files that count: those that use the listed ones, with all that leads to them and all that
   * they load. `trees` are looked into although nothing is seen to import them.
   */
  findUsers(records: ReadonlyMap<string, FileRecord>, trees: readonly (readonly string[])[]) {
    const imported = new Set([...records].flatMap(([path, record]) => this.#unlistedFrom(path, record)));
    const unlistedImports = (path: string) => this.#importsOf(path).filter((it) => this.#isUnlistedSource(it));
    const loaded = closure(imported, unlistedImports);
    const starts = new Set(loaded);
    const unsampled: string[] = [];
    for (const tree of trees) {
      const stride = Math.ceil(tree.length / SAMPLE);
      const isUser = tree.some((path, at) => at % stride === 0 && this.#usesOwn(path));
      for (const path of isUser ? tree : []) starts.add(path);
      if (!isUser && stride > 1) for (const path of tree) unsampled.push(path);
    }
    const reached = closure(starts, unlistedImports);
    // Among the listed files an ignored one is the user's own, and may name code in strings, as settings do.
    const isAtHome = (path: string) => imported.has(path) && this.listed.filesIn(folderOf(path)).length > 0;
    const isLink = (path: string) => imported.has(path) && realPathOf(this.listed.layout, path) !== path;
    const direct = [...reached].filter((it) => this.#usesOwn(it) || isAtHome(it) || isLink(it));
    const importers = reversed(reached, unlistedImports);
    const leading = closure(direct, (it) => importers.get(it) ?? []);
    const users = closure(leading, unlistedImports);
    const others = (paths: Iterable<string>) => [...paths].filter((it) => !users.has(it));
    return {
      users,
      bystanders: { loaded: others(loaded), inTrees: others(trees.flat()), unsampled: others(unsampled) },
    };
  }

  #usesOwn(path: string): boolean {
    return this.#importsOf(path).some((it) => this.#isOwn(it));
  }

  #isUnlistedSource(path: string): boolean {
    return dialectOf(path) !== undefined && !this.#isOwn(path);
  }

  #isOwn(path: string): boolean {
    return this.listed.has(path) && !this.listed.links.has(path);
  }

  #unlistedFrom(path: string, record: FileRecord): string[] {
    if (!record.parsed) return [];
    const known = this.#unlistedBehind(record);
    if (!known.paths) {
      const support = supportFor(path)!;
      const imported = record.parsed.facts.imports.flatMap((it) => this.#finderOf(support)(it, path));
      const beside = support.imports.sharesFolder ? this.#unlistedBeside(support)(folderOf(path)) : [];
      known.paths = [...imported.filter((it) => this.#isUnlistedSource(it)), ...beside];
    }
    return known.paths;
  }
}
