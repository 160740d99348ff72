// The scope and import rules of Python.
import { AWAITED, type Import, Want } from '@reforge/parser/internal';
import { memoize } from '../../base/collections.ts';
import { globMatcher } from '../../base/globs.ts';
import { folderOf, foldersAbove, isWithin, joinPath } from '../../base/paths.ts';
import { builtinMember } from '../../graph/resolve/builtin-member.ts';
import type { Program, SourceFile } from '../../graph/resolve/program.ts';
import type { Evaluation, ImportTarget, Resolver, Semantics } from '../../graph/resolve/resolver.ts';
import {
  type ModuleValue,
  OPAQUE,
  type Option,
  OUTSIDE_VALUE,
  symbolsOf,
  UNKNOWN_VALUE,
  union,
  unionOf,
  type Value,
} from '../../graph/resolve/values.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { findFixture } from './fixtures.ts';
import { isPackageFile, type Location, locatorOf, type ModuleLocator, placeOf } from './module-locator.ts';
import { FIXTURE_SCOPE, OUTLINED_MODULES, PLAIN_ATTRIBUTES, TEXT } from './prelude.ts';
import type { PythonProject } from './projects.ts';
import { type ModuleSystem, PythonModule } from './python-module.ts';
import { isBuiltinName, STANDARD_MODULES } from './standard-names.ts';

const SEMANTICS: Semantics = {
  isDynamic: true,
  isStructural: true,
  hasOverloads: false,
  separatesCallables: false,
  marksOverrides: false,
  callMember: '__call__',
};

export class PythonResolver implements Resolver, ModuleSystem {
  readonly semantics = SEMANTICS;
  readonly program: Program;
  readonly #evaluation: Evaluation;
  readonly #files: readonly SourceFile[];
  readonly #locator: ModuleLocator;
  readonly #locations = memoize((file: SourceFile) => file.facts.imports.map((it) => this.#locate(file, it)));
  readonly moduleOf = memoize((file: SourceFile): PythonModule => new PythonModule(this, placeOf(file.path), file));
  readonly moduleAt = memoize((place: string): PythonModule | undefined => {
    const file = this.#fileAt(place);
    return file ? this.moduleOf(file) : this.#locator.exists(place) ? new PythonModule(this, place, file) : undefined;
  });
  readonly filesUnder = memoize((place: string) => this.#files.filter(({ path }) => isWithin(place, path)));

  constructor(context: LanguageContext<PythonProject>, evaluation: Evaluation) {
    this.program = evaluation.program;
    this.#evaluation = evaluation;
    this.#files = context.files;
    this.#locator = locatorOf(context);
  }

  importTarget(file: SourceFile, index: number): ImportTarget {
    const { specifier, name } = file.facts.imports[index]!;
    const location = this.#locations(file)[index]!;
    // A host may put any folder on the path, even a package.
    if (location.kind === 'external') return { ...location, mayBeAlias: !this.#locator.isInstalled(location.name) };
    if (location.kind !== 'module') return location;
    if (specifier.includes('*')) return filesTarget(this.#matching(location.place, specifier));
    const member = name && name !== '*' ? joinPath(location.place, name) : location.place;
    const target = this.#fileAt(member) ?? this.#fileAt(location.place);
    if (target) return filesTarget([target]);
    return { kind: this.#locator.exists(member) || this.#locator.isBuilt(member) ? 'asset' : 'unresolved' };
  }

  importValue(file: SourceFile, index: number): Value {
    const binding = file.facts.imports[index]!;
    const { specifier, name } = binding;
    const location = this.#locations(file)[index]!;
    if (location.kind === 'external') return this.#outsideValue(file, binding, location.name);
    if (location.kind !== 'module') return UNKNOWN_VALUE;
    if (specifier.includes('*')) {
      const modules = this.#matching(location.place, specifier).map((it) => this.moduleOf(it));
      return union(UNKNOWN_VALUE, anyOf(modules));
    }
    const module = this.moduleAt(bindsTopPackage(binding) ? topPackage(location.place, specifier) : location.place);
    return (name === '' || name === '*' ? module : module?.member(name)) ?? UNKNOWN_VALUE;
  }

  lookup(file: SourceFile, name: string, want: number): Value {
    const module = this.moduleOf(file);
    // Importing a submodule binds its name in the package.
    const bound =
      module.binding(name) ?? (isPackageFile(file.path) && !isPlainBuiltin(name) ? module.member(name) : undefined);
    if (bound) return bound;
    return isBuiltinName(name) ? (this.#evaluation.builtin(file, name, want) ?? OUTSIDE_VALUE) : UNKNOWN_VALUE;
  }

  missingMember(receiver: Option, name: string, _: number, from: SourceFile): Value | undefined {
    if (receiver.kind === 'outside') return builtinMember(this.#evaluation, from, TEXT, name);
    if (receiver.kind !== 'object') return undefined;
    if (name === AWAITED) {
      const [awaitable] = symbolsOf(this.#evaluation.builtin(from, 'Awaitable', Want.Type));
      const awaited = this.#evaluation.upcast(receiver, awaitable!) ?? receiver;
      // A generic class that can be awaited, such as a Deferred, gives its first argument.
      const isAwaitable = awaited !== receiver || this.program.fileOf(receiver.symbol).role === 'prelude';
      if (isAwaitable) return awaited.typeArguments[0] ?? UNKNOWN_VALUE;
      return this.#evaluation.findMember(receiver, '__await__', Want.Any, from) ? UNKNOWN_VALUE : undefined;
    }
    if (this.program.fileOf(receiver.symbol).role !== 'prelude') return undefined;
    const { name: type } = this.program.definition(receiver.symbol);
    if (type === FIXTURE_SCOPE) return findFixture(this.#evaluation, from, receiver.typeArguments[0], name);
    // Any class can be one of the abstract collections, or extend a concrete one.
    return name.startsWith('__') || COLLECTION_METHODS.has(name) ? undefined : UNKNOWN_VALUE;
  }

  /** An underscore hides nothing. */
  canSee(): boolean {
    return true;
  }

  alsoLoads(file: SourceFile): readonly SourceFile[] {
    const place = placeOf(file.path);
    const parents = foldersAbove(place).flatMap((folder) => this.program.fileAt(joinPath(folder, '__init__.py')) ?? []);
    // `from a import b` has its edge to the submodule alone, and a star import loads what `__all__` lists.
    const listed = isPackageFile(file.path)
      ? file.facts.exports.flatMap(({ name }) => this.#fileAt(joinPath(place, name)) ?? [])
      : [];
    return [...parents, ...listed].filter((other) => other !== file);
  }

  #fileAt(place: string): SourceFile | undefined {
    return this.program.fileAt(this.#locator.fileAt(place) ?? '');
  }

  /** A name with unknown parts is located by the package before the first of them. */
  #locate(file: SourceFile, binding: Import): Location {
    const { specifier } = binding;
    const known = specifier.includes('*') ? knownPackage(specifier) : specifier;
    if (known === '') return { kind: 'asset' };
    const location = this.#locator.locate(known, file.path);
    if (location.kind === 'unresolved' && known !== specifier) return { kind: 'asset' };
    if (location.kind !== 'module' || !location.mayBeOutside || this.#isMeant(file, binding, location.place))
      return location;
    return { kind: 'external', name: specifier.split('.')[0]! };
  }

  /** Between a local module and an installed namesake, the local one is meant if it has what the importer takes. */
  #isMeant(file: SourceFile, { name, specifier }: Import, place: string): boolean {
    const source = this.#fileAt(place);
    if (source === file) return false;
    if (name !== '' && name !== '*' && this.#locator.exists(joinPath(place, name))) return true;
    if (!source) return name === '' && !STANDARD_MODULES.has(specifier);
    const { definitions, imports } = source.facts;
    const isOwn = (it: Import) => it.name !== '' && it.specifier.split('.')[0] !== specifier.split('.')[0];
    const offered = [
      ...definitions.filter(({ parent }) => parent < 0).map((it) => it.name),
      ...imports.filter((it) => isOwn(it) && (name !== '' || isPackageFile(source.path))).map((it) => it.alias),
    ];
    if (name !== '' && name !== '*')
      return offered.includes(name) || imports.some((it) => isOwn(it) && it.name === '*');
    const names = new Set(file.facts.names);
    return specifier.includes('.') || offered.some((it) => names.has(it));
  }

  #matching(place: string, specifier: string): SourceFile[] {
    const tail = specifier.slice(knownPackage(specifier).length).replace(/^\./, '');
    const matches = globMatcher([
      tail
        .replaceAll('.', '/')
        .replace(/[^\w*/]/g, '?')
        .replace(/^\*$/, '**'),
    ]);
    const skipped = place === '' ? 0 : place.length + 1;
    return this.filesUnder(place).filter(({ path }) => matches(placeOf(path).slice(skipped)));
  }

  #outsideValue(file: SourceFile, binding: Import, distribution: string): Value {
    const { specifier, name } = binding;
    if (OUTLINED_MODULES.has(specifier) && name !== '*') {
      const member = (it: string) => this.#evaluation.builtin(file, it, Want.Any) ?? OPAQUE;
      if (name !== '') return member(name);
      if (!bindsTopPackage(binding)) return { kind: 'module', member, exported: () => [] };
    }
    const plain =
      name === '' && (bindsTopPackage(binding) || specifier === distribution) && PLAIN_ATTRIBUTES.get(distribution);
    if (plain)
      return { kind: 'module', member: (it) => (plain.includes(it) ? OUTSIDE_VALUE : OPAQUE), exported: () => [] };
    // A third-party object may be a proxy for one of the repository's own.
    return name === '' || STANDARD_MODULES.has(distribution) ? OUTSIDE_VALUE : OPAQUE;
  }
}

const COLLECTION_METHODS = new Set(
  `append appendleft extend insert remove clear index count sort reverse add discard update popitem union intersection
   difference issubset issuperset close cancel done put send`.split(/\s+/),
);

function isPlainBuiltin(name: string): boolean {
  return name !== '__path__' && isBuiltinName(name);
}

/** `import a.b` binds `a`. With `as`, or as a call, the import is longer than its specifier. */
function bindsTopPackage({ specifier, name, start, end }: Import): boolean {
  return name === '' && end - start === specifier.length && specifier.includes('.');
}

function topPackage(place: string, specifier: string): string {
  return specifier.split('.').slice(1).reduce(folderOf, place);
}

function knownPackage(pattern: string): string {
  const known = pattern.slice(0, pattern.indexOf('*'));
  return /^\.+[^.]*$/.test(known) ? known.replace(/[^.]+$/, '') : known.slice(0, Math.max(known.lastIndexOf('.'), 0));
}

function filesTarget(files: readonly SourceFile[]): ImportTarget {
  return files.length > 0 ? { kind: 'files', files } : { kind: 'asset' };
}

function anyOf(modules: readonly PythonModule[]): ModuleValue {
  return {
    kind: 'module',
    member: (name) => unionOf([UNKNOWN_VALUE, ...modules.map((it) => it.member(name))]),
    exported: () => modules.flatMap((it) => [...it.exported()]),
  };
}
