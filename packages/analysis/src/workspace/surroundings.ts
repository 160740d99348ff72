// What lies around the listed files, and which of it can use their code.

import { Evidence } from '@reforge/gitops/internal';
import { dialectOf, languageOf } from '@reforge/parser/internal';
import { derived, groupBy, memoize } from '../base/collections.ts';
import type { FileTree } from '../base/file-tree.ts';
import { folderOf } from '../base/paths.ts';
import type { Project } from '../base/project.ts';
import { readBytes, searchable } from '../base/read-file.ts';
import type { GraphSupport, WrittenImport } from '../graph/support.ts';
import type { LanguageSupport } from '../languages/contract/index.ts';
import { supportOf } from '../languages/index.ts';
import { DiskTree } from './disk-tree.ts';
import type { FileRecord } from './file-store.ts';
import { realPathOf } from './links.ts';

/** A larger vendored tree or submodule is read whole only if one of this many of its files uses the listed ones. */
const SAMPLE = 200;

export function supportFor(path: string): LanguageSupport | undefined {
  const dialect = dialectOf(path);
  return dialect && supportOf(languageOf(dialect));
}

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
  readonly #finderOf: (support: GraphSupport) => (written: WrittenImport, from: string) => readonly string[];
  readonly #unlistedBehind = derived((_: FileRecord) => ({ paths: undefined as string[] | undefined }));
  readonly #importsOf = memoize((path: string) => {
    const real = realPathOf(this.listed.layout, path);
    if (real !== undefined) this.evidence.noteFile(`${this.listed.top}/${real}`);
    return this.importedBy(path, this.textOf(path) ?? '');
  });
  readonly #besides: (support: GraphSupport) => (folder: string) => readonly string[];
  readonly #unlistedBeside = memoize((support: GraphSupport) =>
    memoize((folder: string) => this.#besides(support)(folder).filter((it) => !this.#isOwn(it))),
  );

  constructor(listed: FileTree, projects: readonly Project[]) {
    this.listed = listed;
    let disk: DiskTree | undefined;
    const diskTree = () => (disk ??= new DiskTree(listed, this.evidence));
    this.#finderOf = memoize((support) =>
      support.imports.createFinder(
        listed,
        diskTree(),
        projects.filter(({ language }) => support.languages.includes(language)),
      ),
    );
    this.#besides = memoize((support) =>
      memoize((folder) =>
        diskTree()
          .filesIn(folder)
          .filter((it) => supportFor(it) === support),
      ),
    );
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
    const loaded = new Set(imported);
    for (const path of loaded) for (const it of this.#importsOf(path)) if (this.#isUnlistedSource(it)) loaded.add(it);
    const reached = new Set(loaded);
    const unsampled: string[] = [];
    for (const tree of trees) {
      const stride = Math.ceil(tree.length / SAMPLE);
      const isUser = tree.some((path, at) => at % stride === 0 && this.#usesOwn(path));
      for (const path of isUser ? tree : []) reached.add(path);
      if (!isUser && stride > 1) for (const path of tree) unsampled.push(path);
    }
    const edges: { from: string; to: string }[] = [];
    for (const from of reached) {
      for (const to of this.#importsOf(from).filter((it) => this.#isUnlistedSource(it))) {
        edges.push({ from, to });
        reached.add(to);
      }
    }
    // Among the listed files an ignored one is the user's own, and may name code in strings, as settings do.
    const isAtHome = (path: string) => imported.has(path) && this.listed.filesIn(folderOf(path)).length > 0;
    const isLink = (path: string) => imported.has(path) && realPathOf(this.listed.layout, path) !== path;
    const users = new Set([...reached].filter((it) => this.#usesOwn(it) || isAtHome(it) || isLink(it)));
    const [into, outOf] = [groupBy(edges, ({ to }) => to), groupBy(edges, ({ from }) => from)];
    for (const user of users) for (const { from } of into.get(user) ?? []) users.add(from);
    for (const user of users) for (const { to } of outOf.get(user) ?? []) users.add(to);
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
