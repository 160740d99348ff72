// Finds what a name means in a scope: its own items, then its imports, then its globs.
import { TOP_LEVEL, type Visibility, Want } from '@reforge/parser/internal';
import { derived, memoize } from '../../base/collections.ts';
import { baseName, folderOf, withoutExtension } from '../../base/paths.ts';
import type { Program, SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { ANY_NAME, StarImports } from '../../graph/resolve/star-imports.ts';
import {
  mapOptions,
  type Option,
  OUTSIDE_VALUE,
  optionsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  union,
  unionOf,
  type Value,
} from '../../graph/resolve/values.ts';
import type { CrateGraph } from './crate-graph.ts';
import { exportedBy } from './exports.ts';
import type { ModuleTree } from './module-tree.ts';
import type { Outside } from './outside.ts';
import { isFileModule, isInNamespace, loadsFile, NAMESPACES, type Namespace, Scope, type ScopeRules } from './scope.ts';
import { Settler } from './settler.ts';

/** With fewer globs than this in all, walking them costs less than an index. */
const MANY_GLOBS = 64;

export class Names implements ScopeRules {
  readonly #program: Program;
  readonly #tree: ModuleTree;
  readonly #crates: CrateGraph;
  readonly #outside: Outside;
  readonly #settler = new Settler((key) => this.#resolveImport(key));
  /** Null while it is being built, or if it is not worth building. */
  #globs: StarImports<Scope> | null | undefined;
  /** Scopes with a `pub` glob of an enum's variants, which the index does not hold. */
  readonly #irregular = new Set<Scope>();
  readonly #scopes = memoize((file: SourceFile) => memoize((owner: number) => new Scope(file, owner, this)));
  readonly #found = memoize((_: Scope) => NAMESPACES.map(() => new Map<string, Value | undefined>()));

  /** The module and all that it lies in, whose private names it may use. */
  readonly #enclosing = memoize((scope: Scope): ReadonlySet<Scope> => {
    const found = new Set([scope]);
    for (const next of found) for (const parent of this.#parents(next)) found.add(parent);
    return found;
  });

  constructor(program: Program, tree: ModuleTree, crates: CrateGraph, outside: Outside) {
    this.#program = program;
    this.#tree = tree;
    this.#crates = crates;
    this.#outside = outside;
  }

  scopeAt(file: SourceFile, owner = TOP_LEVEL): Scope {
    return this.#scopes(file)(owner);
  }

  exported(scope: Scope): Iterable<SymbolId> {
    return exportedBy(scope, this, this.#tree, this.#program);
  }

  /** `scope::name`. */
  member(scope: Scope, name: string, want: number): Value | undefined {
    if (name === 'super') return unionOf(this.#parents(scope).map((it) => this.#moduleAround(it)));
    if (name === 'self') return scope;
    return inNamespaces(want, (namespace) => {
      const isRoot = namespace === Want.Macro && scope.owner === TOP_LEVEL;
      return (
        this.#find(scope, name, namespace) ??
        (isRoot ? symbolsValue(this.#crates.macrosAround(scope.file, name, true)) : undefined)
      );
    });
  }

  /** The first segment of a path. */
  lookup(scope: Scope, name: string, want: number): Value | undefined {
    if (name === 'crate') return this.#roots(scope.file);
    if (name === 'self' || name === 'super') return this.member(this.#moduleAround(scope), name, want);
    const found = inNamespaces(want, (namespace) => this.#lookupIn(scope, name, namespace));
    return found ?? this.#outside.implicit(name, want);
  }

  /** `::name`. In the first edition, that starts at the crate's root. */
  absolute(file: SourceFile, name: string, want: number): Value | undefined {
    return this.#extern(file, name) ?? this.step(this.#roots(file), name, want);
  }

  /** What an import binds. For a glob, that is what it takes names from. */
  imported(file: SourceFile, index: number, namespace: Namespace): Value | undefined {
    const binding = file.facts.imports[index]!;
    const { specifier } = binding;
    if (loadsFile(binding)) {
      const loaded = namespace === Want.Type ? this.#tree.loadedBy(file, index) : undefined;
      return loaded && this.scopeAt(loaded);
    }
    if (specifier.startsWith('extern '))
      return namespace === Want.Type ? this.#externCrate(file, specifier.slice(7)) : undefined;
    this.#indexGlobs();
    const slot = index * NAMESPACES.length + NAMESPACES.indexOf(namespace);
    return this.#settler.settle(slot * this.#program.files.length + file.id);
  }

  #resolveImport(key: number): Value | undefined {
    const { files } = this.#program;
    const [file, slot] = [files[key % files.length]!, Math.floor(key / files.length)];
    const { specifier, name, owner } = file.facts.imports[Math.floor(slot / NAMESPACES.length)]!;
    const segments = specifier.split('::');
    const path = name === '' || name === '*' ? segments : [...segments, name];
    return this.path(this.scopeAt(file, owner), path, NAMESPACES[slot % NAMESPACES.length]!);
  }

  /** A path as a `use` writes it. */
  path(scope: Scope, segments: readonly string[], want: number): Value | undefined {
    const wantAt = (at: number) => (at === segments.length - 1 ? want : Want.Type);
    const start = segments[0] === '' ? 1 : 0;
    const head = segments[start] ?? 'crate';
    let value = start === 0 ? this.lookup(scope, head, wantAt(0)) : undefined;
    value ??= wantAt(start) === Want.Type || start > 0 ? this.absolute(scope.file, head, wantAt(start)) : undefined;
    for (let at = start + 1; at < segments.length; at++) value = this.step(value, segments[at]!, wantAt(at));
    return value;
  }

  /** One segment further, through a module or an enum. */
  step(holder: Value | undefined, name: string, want: number): Value | undefined {
    return (
      holder &&
      mapOptions(holder, (option) => {
        if (option.kind === 'module') return option.member(name, want);
        if (option.kind !== 'symbol') return option === OUTSIDE_VALUE ? option : undefined;
        const hasVariants = want !== Want.Macro && this.#program.definition(option.symbol).kind === 'enum';
        return hasVariants ? symbolsValue(this.#program.children(option.symbol, name)) : undefined;
      })
    );
  }

  #lookupIn(start: Scope, name: string, namespace: Namespace): Value | undefined {
    const { file } = start;
    const extern = namespace === Want.Type ? this.#extern(file, name) : undefined;
    let found = this.#find(start, name, namespace);
    for (let scope = start; !found && !scope.isModule; ) {
      scope = this.scopeAt(file, scope.definition!.parent);
      found = this.#find(scope, name, namespace);
    }
    if (namespace === Want.Macro) return found ?? this.#textualMacro(file, name);
    // An outside name may be a function or a macro, and hide no crate.
    return extern instanceof Scope && found?.kind === 'module' && !(found instanceof Scope)
      ? extern
      : (found ?? extern);
  }

  /** The nearest `macro_rules!` up the module tree, else any in the crate, else one from a `#[macro_use]` crate. */
  #textualMacro(file: SourceFile, name: string): Value | undefined {
    const around = this.#crates.macrosAround(file, name);
    if (around.length > 0) return symbolsValue(around);
    return unionOf(
      this.#tree
        .cratesOf(file)
        .flatMap(({ root }) =>
          root.facts.imports.map((it, index) =>
            it.name === '!' ? this.step(this.imported(root, index, Want.Type), name, Want.Macro) : undefined,
          ),
        ),
    );
  }

  #find(scope: Scope, name: string, namespace: Namespace): Value | undefined {
    const known = this.#found(scope)[NAMESPACES.indexOf(namespace)]!;
    if (known.has(name)) return known.get(name);
    const found = this.#search(scope, name, namespace);
    if (this.#settler.isIdle) known.set(name, found);
    return found;
  }

  /** Depth first through the globs. `viewer` is the scope whose glob leads to another. */
  #search(start: Scope, name: string, namespace: Namespace): Value | undefined {
    const found: (Value | undefined)[] = [];
    const seen = new Set<Scope>();
    const pending = [{ scope: start, viewer: start }];
    while (pending.length > 0) {
      const { scope, viewer } = pending.pop()!;
      if (seen.has(scope)) continue;
      seen.add(scope);
      const isVisible = (visibility: Visibility = 'private') =>
        visibility !== 'private' || this.#mayPeek(viewer, scope);
      const own = this.#declaredIn(scope, name, namespace, isVisible);
      found.push(own);
      // An outside name in lower case may be a module, which hides no function.
      if (own && own.kind !== 'opaque') continue;
      const suppliers = this.#suppliers(scope, name);
      const globs = suppliers ? privateGlobsOf(scope) : scope.declared.globs;
      const visible = globs.filter((it) => isVisible(scope.file.facts.imports[it]!.visibility));
      for (const source of [
        ...this.#sourcesOf(scope, visible),
        ...(suppliers ?? []),
        ...this.#includers(scope),
      ].reverse()) {
        if (source instanceof Scope) pending.push({ scope: source, viewer: scope });
        else if (source.kind === 'symbol') found.push(this.step(source, name, namespace));
      }
    }
    return unionOf(found);
  }

  #declaredIn(
    scope: Scope,
    name: string,
    namespace: Namespace,
    isVisible: (it?: Visibility) => boolean,
  ): Value | undefined {
    const { file, declared } = scope;
    const { definitions, imports } = file.facts;
    const named: (Value | undefined)[] = [];
    for (const index of declared.items.get(name) ?? []) {
      const definition = definitions[index]!;
      if (isInNamespace(definition, namespace) && isVisible(definition.visibility)) named.push(this.#item(file, index));
    }
    for (const index of declared.imports.get(name) ?? []) {
      if (isVisible(imports[index]!.visibility)) named.push(this.imported(file, index, namespace));
    }
    return unionOf(named) ?? (namespace === Want.Type ? this.#macroModule(scope, name) : undefined);
  }

  #sourcesOf({ file }: Scope, globs: readonly number[]): Option[] {
    return globs.flatMap((index) => optionsOf(this.imported(file, index, Want.Type) ?? UNKNOWN_VALUE));
  }

  /** Stands for all the scope's `pub` globs. Undefined if one supplier may hide another, which only a walk can tell. */
  #suppliers(scope: Scope, name: string): Scope[] | undefined {
    const declaring = this.#globs?.declaring(scope, name);
    if (!declaring || declaring.length > 1 || this.#irregular.has(scope)) return undefined;
    return this.#globs!.declaring(scope, ANY_NAME)!.length === 0 ? declaring : undefined;
  }

  /** Before the first import is resolved, since a glob that is resolved inside another import may lack what that brings. */
  #indexGlobs(): void {
    if (this.#globs !== undefined) return;
    this.#globs = null;
    const globs = this.#program.files
      .filter(({ language }) => language === 'rust')
      .flatMap((file) =>
        file.facts.imports.filter(({ name }) => name === '*').map((it) => this.scopeAt(file, it.owner)),
      );
    if (globs.length < MANY_GLOBS) return;
    const sources = new Map<Scope, Scope[]>();
    const peeked = new Set<Scope>();
    for (const scope of new Set(globs)) {
      const shared = scope.declared.globs.filter((it) => !isPrivateGlob(scope, it));
      const options = this.#sourcesOf(scope, shared);
      const scopes = options.filter((it) => it instanceof Scope);
      sources.set(scope, scopes);
      const isEnum = (it: Option) => it.kind === 'symbol' && this.#program.definition(it.symbol).kind === 'enum';
      if (options.some(isEnum)) this.#irregular.add(scope);
      for (const it of scopes) if (this.#mayPeek(scope, it)) peeked.add(it);
    }
    this.#globs = new StarImports(
      sources.keys(),
      (scope) => sources.get(scope)!,
      (scope) => {
        const { file, owner, declared } = scope;
        const hasMore =
          this.#includers(scope).length > 0 || (owner === TOP_LEVEL && this.#tree.declaredByMacro(file).length > 0);
        const isOpen = hasMore || peeked.has(scope) || this.#irregular.has(scope);
        return isOpen ? [ANY_NAME] : [...declared.items.keys(), ...declared.imports.keys()];
      },
    );
  }

  #mayPeek(viewer: Scope, scope: Scope): boolean {
    return (
      this.#enclosing(viewer).has(scope) ||
      this.#includers(scope).includes(viewer) ||
      this.#includers(viewer).includes(scope)
    );
  }

  /** A module is both a symbol and a scope. */
  #item(file: SourceFile, index: number): Value {
    const definition = file.facts.definitions[index]!;
    const symbol = symbolsValue([file.firstSymbol + index])!;
    if (definition.kind !== 'module') return symbol;
    const scope = this.scopeAt(file, index);
    if (!isFileModule(definition)) return union(symbol, scope);
    const loaded = scope.declared.imports.get(definition.name)!.map((it) => this.imported(file, it, Want.Type));
    return union(symbol, unionOf(loaded) ?? UNKNOWN_VALUE);
  }

  #macroModule({ file, owner }: Scope, name: string): Scope | undefined {
    const nameOf = (path: string) => baseName(baseName(path) === 'mod.rs' ? folderOf(path) : withoutExtension(path));
    const found =
      owner === TOP_LEVEL ? this.#tree.declaredByMacro(file).find(({ path }) => nameOf(path) === name) : undefined;
    return found && this.scopeAt(found);
  }

  #includers({ file, owner }: Scope): Scope[] {
    const placements = owner === TOP_LEVEL ? this.#tree.placementsOf(file) : [];
    return placements.flatMap(({ how, parent, owner }) =>
      how === 'included' ? this.#moduleAround(this.scopeAt(parent, owner)) : [],
    );
  }

  #parents(scope: Scope): Scope[] {
    if (scope.owner !== TOP_LEVEL) return [this.scopeAt(scope.file, scope.definition!.parent)];
    const parents = this.#tree.placementsOf(scope.file).flatMap(({ how, parent, owner }) => {
      const declaration = parent.facts.definitions[owner];
      return how === 'included' ? [] : this.scopeAt(parent, isFileModule(declaration) ? declaration!.parent : owner);
    });
    const hosts = this.#includers(scope).filter((it) => this.#includers(it).length === 0);
    return [...parents, ...hosts.flatMap((it) => this.#parents(it))];
  }

  #moduleAround(scope: Scope): Scope {
    return scope.isModule ? scope : this.#moduleAround(this.scopeAt(scope.file, scope.definition!.parent));
  }

  #roots(file: SourceFile): Value {
    return unionOf(this.#tree.cratesOf(file).map(({ root }) => this.scopeAt(root))) ?? this.scopeAt(file);
  }

  /** An `extern crate` at the root names the crate for all modules. */
  #extern(file: SourceFile, name: string): Value | undefined {
    for (const { root } of this.#tree.cratesOf(file)) {
      const index = this.scopeAt(root)
        .declared.imports.get(name)
        ?.find((it) => root.facts.imports[it]!.specifier.startsWith('extern '));
      if (index !== undefined) return this.imported(root, index, Want.Type);
    }
    return this.#dependency(file, name);
  }

  #externCrate(file: SourceFile, name: string): Value {
    return name === 'self' ? this.#roots(file) : (this.#dependency(file, name) ?? this.#outside.crate(name));
  }

  #dependency(file: SourceFile, name: string): Value | undefined {
    const extern = this.#crates.extern(file, name);
    return extern === undefined
      ? undefined
      : typeof extern === 'string'
        ? this.#outside.crate(name)
        : this.scopeAt(extern);
  }
}

function isPrivateGlob({ file }: Scope, index: number): boolean {
  return (file.facts.imports[index]!.visibility ?? 'private') === 'private';
}

const privateGlobsOf = derived((scope: Scope) => scope.declared.globs.filter((it) => isPrivateGlob(scope, it)));

function inNamespaces(want: number, find: (namespace: Namespace) => Value | undefined): Value | undefined {
  if (want === Want.Any) return unionOf([find(Want.Type), find(Want.Callable)]);
  return find(NAMESPACES.find((it) => it === want) ?? Want.Callable);
}
