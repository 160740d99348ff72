// Where an import leads: to the file of the module that it names, or else of the one in which its name is looked up.
import { Want } from '@reforge/parser/internal';
import type { Program, SourceFile } from '../../graph/resolve/program.ts';
import type { ImportTarget } from '../../graph/resolve/resolver.ts';
import { OPAQUE, optionsOf, UNKNOWN_VALUE, type Value } from '../../graph/resolve/values.ts';
import type { CrateGraph } from './crate-graph.ts';
import type { ModuleTree } from './module-tree.ts';
import type { Names } from './names.ts';
import { loadsFile, Scope } from './scope.ts';

export class ImportTargets {
  readonly #program: Program;
  readonly #tree: ModuleTree;
  readonly #crates: CrateGraph;
  readonly #names: Names;

  constructor(program: Program, tree: ModuleTree, crates: CrateGraph, names: Names) {
    this.#program = program;
    this.#tree = tree;
    this.#crates = crates;
    this.#names = names;
  }

  find(file: SourceFile, index: number): ImportTarget {
    const binding = file.facts.imports[index]!;
    const { specifier, name, owner } = binding;
    const leaf = this.#names.imported(file, index, Want.Type);
    if (loadsFile(binding))
      return leaf ? { kind: 'files', files: this.#filesOf(leaf) } : this.#missingFile(file, index);
    const scope = this.#names.scopeAt(file, owner);
    const isExtern = specifier.startsWith('extern ');
    const isWhole = isExtern || name === '' || name === '*';
    const isModule = optionsOf(leaf ?? OPAQUE).some((it) => it instanceof Scope);
    const found = isWhole || isModule ? leaf : this.#names.path(scope, specifier.split('::'), Want.Type);
    const files = this.#filesOf(found);
    if (files.length === 0) return this.#elsewhere(scope, specifier.replace(/^extern |^::/, '').split('::'), found);
    const isLazy = files.every((it) => this.#crates.isForTestsOnly(file, it));
    return { kind: isExtern ? 'package' : 'files', files, isLazy };
  }

  #filesOf(value: Value | undefined): SourceFile[] {
    const options = optionsOf(value ?? OPAQUE);
    const scopes = options.filter((it) => it instanceof Scope);
    if (scopes.length > 0) return scopes.map(({ file }) => file);
    const files = options.flatMap((it) => (it.kind === 'symbol' ? this.#program.fileOf(it.symbol) : []));
    return files.filter(({ role }) => role !== 'prelude');
  }

  /** What is included need not be source, and a module with a conditional `#[path]` need not be in the usual place. */
  #missingFile(file: SourceFile, index: number): ImportTarget {
    const { imports } = file.facts;
    const { specifier, start } = imports[index]!;
    const hasOtherPlace = imports.some((it, at) => it.start === start && this.#tree.loadedBy(file, at));
    return { kind: specifier.startsWith('include') || hasOtherPlace ? 'asset' : 'unresolved' };
  }

  #elsewhere(scope: Scope, segments: string[], found: Value | undefined): ImportTarget {
    const first = segments[0]!;
    const startsHere = this.#filesOf(this.#names.path(scope, [first], Want.Type)).length > 0;
    if (!startsHere && !/^[A-Z]/.test(first)) {
      const extern = this.#crates.extern(scope.file, first);
      return { kind: 'external', name: typeof extern === 'string' ? extern : first };
    }
    // The path leaves the repository through a re-export, or runs through what a macro or the build declares.
    const isExplained = (found !== undefined && found !== UNKNOWN_VALUE) || this.#mayBeGenerated(scope, segments);
    return { kind: isExplained ? 'asset' : 'unresolved' };
  }

  /** Whether the last module on the path that is found may have more names than it shows. */
  #mayBeGenerated(scope: Scope, segments: readonly string[]): boolean {
    for (let length = segments.length - 1; length > 0; length--) {
      const found = this.#names.path(scope, segments.slice(0, length), Want.Type);
      if (!found) continue;
      const scopes = optionsOf(found).filter((it) => it instanceof Scope);
      return scopes.length === 0 || scopes.some(hasHiddenNames);
    }
    return true;
  }
}

/** It has a glob, calls a macro, or has an item under one. */
function hasHiddenNames({ file: { facts, expressions }, owner, declared }: Scope): boolean {
  const { references, definitions } = facts;
  for (let at = 0; at < references.count; at++) {
    const user = references.owner(at);
    const isOutsideBody =
      user === owner || (definitions[user]?.parent === owner && references.offset(at) < definitions[user].nameStart);
    if (isOutsideBody && expressions.want(references.expr(at)) === Want.Macro) return true;
  }
  return declared.globs.length > 0;
}
