// The scope and import rules of TypeScript and JavaScript.
import { CALLED, type Expr, type FileFacts, FileFlag, type ImportKind } from '@reforge/parser/internal';
import { append, derived, memoize, once } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { builtinMember } from '../../graph/resolve/builtin-member.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation, ImportTarget, Resolver, Semantics } from '../../graph/resolve/resolver.ts';
import {
  BY_NAME,
  NOTHING_VALUE,
  type Option,
  OUTSIDE_VALUE,
  symbolsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  union,
  unionOf,
  type Value,
} from '../../graph/resolve/values.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { AugmentedGlobals } from './augmented-globals.ts';
import { DECLARATION } from './extensions.ts';
import { AUTO_IMPORTS, autoImportedFiles } from './frameworks/finders/auto-imports.ts';
import type { Package } from './manifests.ts';
import { ModuleLocator } from './module-locator.ts';
import { outlinedAs } from './package-outlines.ts';
import { TEXT } from './prelude.ts';
import { exportsByName, ScriptModule } from './script-module.ts';

const SEMANTICS: Semantics = {
  isDynamic: true,
  isStructural: true,
  hasOverloads: false,
  separatesCallables: false,
  separatesTypes: true,
  separatesStatics: true,
  marksOverrides: false,
  callMember: CALLED,
};

const locators = new WeakMap<FileTree, ModuleLocator>();

export function locatorOf({ tree, projects }: Pick<LanguageContext<Package>, 'tree' | 'projects'>): ModuleLocator {
  if (!locators.has(tree)) locators.set(tree, new ModuleLocator(tree, projects));
  return locators.get(tree)!;
}

const importsByAlias = derived(({ imports }: FileFacts) => new Map(imports.map(({ alias }, index) => [alias, index])));

export class ScriptResolver implements Resolver {
  readonly semantics = SEMANTICS;
  readonly #evaluation: Evaluation;
  readonly #context: LanguageContext<Package>;
  readonly #locator: ModuleLocator;
  readonly moduleOf = memoize((file: SourceFile) => new ScriptModule(this.#evaluation, file));
  readonly #importedBy = memoize((file: SourceFile) => {
    const targets = file.facts.imports.map((_, index) => this.importTarget(file, index));
    return new Set(targets.flatMap((it) => (it.kind === 'files' ? it.files : [])));
  });
  readonly #targetsOf = memoize((file: SourceFile) => memoize((specifier: string) => this.#targetOf(file, specifier)));
  readonly #globals = once(() => this.#collectGlobals());
  readonly #augmented: AugmentedGlobals;

  constructor(context: LanguageContext<Package>, evaluation: Evaluation) {
    this.#context = context;
    this.#evaluation = evaluation;
    this.#locator = locatorOf(context);
    const declared = (name: string) =>
      this.#globals()
        .get(name)
        ?.filter((it) => this.#isDeclared(it)) ?? [];
    this.#augmented = new AugmentedGlobals(evaluation.program, declared);
  }

  importTarget(file: SourceFile, index: number): ImportTarget {
    return this.#targetsOf(file)(file.facts.imports[index]!.specifier);
  }

  #targetOf(file: SourceFile, specifier: string): ImportTarget {
    const location = this.#locator.locate(specifier, file.path);
    if (!('paths' in location)) return location;
    const files = location.paths.flatMap((path) => this.#evaluation.program.fileAt(path) ?? []);
    return files.length > 0 ? { kind: 'files', files } : { kind: 'asset' };
  }

  /** The re-export of a type is erased too, and only the other file can show it to be one. */
  importKind(file: SourceFile, index: number): ImportKind {
    const { kind, name, alias } = file.facts.imports[index]!;
    if (file.language !== 'typescript' || kind !== 'runtime') return kind;
    if (DECLARATION.test(file.path)) return 'type';
    const symbols = name && !alias ? symbolsOf(this.importValue(file, index)) : [];
    return symbols.length > 0 && symbols.every((it) => this.isErased(it)) ? 'type' : kind;
  }

  isErased(symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const { kind } = program.definition(symbol);
    return (kind === 'interface' || kind === 'type') && program.fileOf(symbol).language === 'typescript';
  }

  importValue(file: SourceFile, index: number): Value {
    const target = this.importTarget(file, index);
    const { name, specifier } = file.facts.imports[index]!;
    const automatic = specifier === AUTO_IMPORTS && this.#autoImported(file, name);
    if (automatic) return automatic;
    if (target.kind === 'external') return OUTSIDE_VALUE;
    if (target.kind !== 'files') return UNKNOWN_VALUE;
    const values = target.files.map((source) => {
      const module = this.moduleOf(source);
      if (name !== '' && name !== 'default') return module.member(name) ?? NOTHING_VALUE;
      // A default import of CommonJS gives the whole module.
      const named = name === 'default' && exportsByName(source.facts).has(name) ? module.member(name) : undefined;
      return named ?? union(module, module.itself ?? NOTHING_VALUE);
    });
    const value = unionOf(values)!;
    return value === NOTHING_VALUE ? UNKNOWN_VALUE : value;
  }

  lookup(file: SourceFile, name: string, want: number): Value {
    const { program } = this.#evaluation;
    const own = symbolsValue(this.#evaluation.select(program.topLevel(file, name), want));
    const imported = importsByAlias(file.facts).get(name);
    // A file may import a type and define a value of the same name, or the reverse.
    if (imported !== undefined) return union(own ?? NOTHING_VALUE, this.importValue(file, imported));
    const found =
      own ?? (file.role === 'prelude' ? undefined : (this.#ownExport(file, name) ?? this.#global(file, name, want)));
    return found ?? this.#evaluation.builtin(file, name, want) ?? this.#autoImported(file, name) ?? OUTSIDE_VALUE;
  }

  missingMember(receiver: Option, name: string, _: number, from: SourceFile): Value | undefined {
    if (receiver.kind !== 'outside') return undefined;
    return this.#augmented.member(receiver, name) ?? builtinMember(this.#evaluation, from, TEXT, name);
  }

  outlineOf(file: SourceFile, expr: Expr): Value | undefined {
    const found = outlinedAs(file, expr, (alias) => importsByAlias(file.facts).get(alias));
    return found && builtinMember(this.#evaluation, file, found.namespace, found.name);
  }

  /** A test, or a file that knows the class, may cast `private` away. Nothing gets at `#name` or an unexported name. */
  canSee(from: SourceFile, symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const home = program.fileOf(symbol);
    const { name, kind, visibility } = program.definition(symbol);
    if (home === from || visibility !== 'private' || home.facts.flags & FileFlag.Global) return true;
    if ((kind !== 'method' && kind !== 'field') || name.startsWith('#')) return false;
    return from.role === 'test' || this.#importedBy(from).has(home);
  }

  /** A project's own name hides that of a layer which it extends. */
  #autoImported(from: SourceFile, name: string): Value | undefined {
    const offers = autoImportedFiles(this.#context).flatMap((file) => {
      const value = file === from ? undefined : this.moduleOf(file).member(name);
      return value && symbolsOf(value).length > 0 ? { value, isOwn: file.project === from.project } : [];
    });
    const nearest = offers.some(({ isOwn }) => isOwn) ? offers.filter(({ isOwn }) => isOwn) : offers;
    return nearest.length > 0 ? nearest.map(({ value }) => value).reduce(union) : undefined;
  }

  /** CommonJS reads its own exports as `exports.name`, which the parser gives as a bare name. */
  #ownExport(file: SourceFile, name: string): Value | undefined {
    const entries = file.language === 'javascript' ? exportsByName(file.facts).get(name) : undefined;
    const isOtherName = entries?.every(({ value }) => file.expressions.name(value) !== name);
    return isOtherName ? this.moduleOf(file).member(name) : undefined;
  }

  /** Declarations are global for certain. A script's names are shared only if a page loads both files. */
  #global(file: SourceFile, name: string, want: number): Value | undefined {
    const symbols = this.#globals().get(name);
    if (symbols && this.#evaluation.builtin(file, name, want)) return undefined;
    const augmented = this.#augmented.named(name);
    if (augmented || !symbols) return augmented;
    const declared = symbols.filter((it) => this.#isDeclared(it));
    const bound = symbolsValue(this.#evaluation.select(declared, want));
    return declared.length === symbols.length ? bound : bound ? union(bound, BY_NAME) : UNKNOWN_VALUE;
  }

  #isDeclared(symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const isAddition = program.definition(symbol).kind === 'interface';
    return isAddition || program.fileOf(symbol).path.endsWith('.d.ts') || program.parent(symbol) >= 0;
  }

  #collectGlobals(): Map<string, SymbolId[]> {
    const { program } = this.#evaluation;
    const globals = new Map<string, SymbolId[]>();
    for (const file of this.#context.files) {
      const isScript = file.facts.flags & FileFlag.Global;
      const symbols = isScript
        ? program.topLevel(file)
        : program.topLevel(file, 'global').flatMap((it) => program.children(it));
      for (const symbol of symbols) append(globals, program.definition(symbol).name, symbol);
    }
    return globals;
  }
}
