// A module or a package as a value: the names that it binds, its star imports and its submodules.
import { type FileFacts, TOP_LEVEL } from '@reforge/parser/internal';
import { append, derived } from '../../base/collections.ts';
import { joinPath } from '../../base/paths.ts';
import { Descent } from '../../graph/resolve/descent.ts';
import type { Program, SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { StarImports } from '../../graph/resolve/star-imports.ts';
import {
  type ModuleValue,
  NOTHING_VALUE,
  optionsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  union,
  type Value,
} from '../../graph/resolve/values.ts';

/** What a module needs to know of the others. */
export interface ModuleSystem {
  readonly program: Program;
  importValue(file: SourceFile, index: number): Value;
  moduleOf(file: SourceFile): PythonModule;
  /** Undefined if there is none at that place. */
  moduleAt(place: string): PythonModule | undefined;
  /** Every file in a package, at any depth. */
  filesUnder(place: string): readonly SourceFile[];
}

const STAR = '*';

/** The module's own imports by the name that they bind, and its star imports under `*`. */
const importsByAlias = derived(({ imports }: FileFacts) => {
  const byAlias = new Map<string, number[]>();
  imports.forEach(({ name, alias, owner }, index) => {
    if (alias || (name === STAR && owner === TOP_LEVEL)) append(byAlias, alias || STAR, index);
  });
  return byAlias;
});

const listedNames = derived(({ exports }: FileFacts) => new Set(exports.map(({ name }) => name)));

export class PythonModule implements ModuleValue {
  static readonly #lookups = derived((_: ModuleSystem) => {
    const open: [PythonModule, string][] = [];
    return new Descent<PythonModule, string, Value | undefined>({
      compute: (module, name) => {
        open.push([module, name]);
        module.#open.add(name);
        const value = module.#findBinding(module.file!, name);
        module.#open.delete(name);
        open.pop();
        // A miss may only mean that the search came back round to where it began.
        if (value && value !== UNKNOWN_VALUE) module.#bindings.set(name, value);
        return value;
      },
      unwind: () => {
        for (const [module, name] of open.splice(0)) module.#open.delete(name);
      },
      circular: undefined,
    });
  });

  /** Star imports lead on only through a module that has no fixed `__all__`. */
  static readonly #stars = derived((system: ModuleSystem) => {
    const files = system.program.files.filter(
      ({ language, facts }) => language === 'python' && importsByAlias(facts).has(STAR),
    );
    // A file stands for its module as an importer, whose own `__all__` does not narrow what it takes.
    return new StarImports<PythonModule | SourceFile>(
      files.flatMap((file) => [file, system.moduleOf(file)]),
      (it) =>
        it instanceof PythonModule ? (it.#passesStarsOn ? it.starSources() : []) : system.moduleOf(it).starSources(),
      (it) => (it instanceof PythonModule ? it.#ownStarNames() : []),
    );
  });

  readonly kind = 'module';
  readonly place: string;
  /** Undefined for a namespace package. */
  readonly file: SourceFile | undefined;
  readonly #system: ModuleSystem;
  readonly #bindings = new Map<string, Value | undefined>();
  /** Names that are being looked up: modules may import from each other in a circle. */
  readonly #open = new Set<string>();
  #exported: SymbolId[] | undefined;

  constructor(system: ModuleSystem, place: string, file: SourceFile | undefined) {
    this.#system = system;
    this.place = place;
    this.file = file;
  }

  member(name: string): Value | undefined {
    if (name === '__path__') return { kind: 'module', member: () => undefined, exported: () => this.#everything() };
    const bound = this.binding(name);
    const submodule = this.#system.moduleAt(joinPath(this.place, name));
    if (!bound || !submodule) return bound ?? submodule;
    // Importing a submodule overwrites a name that the package defined first, but not one that it took from there.
    return this.#system.program.topLevel(this.file!, name).length > 0 ? union(bound, submodule) : bound;
  }

  /** What the module's own statements bind to the name. */
  binding(name: string): Value | undefined {
    if (!this.file || this.#open.has(name)) return undefined;
    if (this.#bindings.has(name)) return this.#bindings.get(name);
    return PythonModule.#lookups(this.#system).ask(this, name);
  }

  exported(): Iterable<SymbolId> {
    this.#exported ??= [...this.#reach()];
    return this.#exported;
  }

  /** The names that `from module import *` takes. */
  starNames(): string[] {
    const modules = new Set<PythonModule>([this]);
    for (const module of modules) if (module.#passesStarsOn) for (const it of module.starSources()) modules.add(it);
    return [...new Set([...modules].flatMap((it) => it.#ownStarNames()))].filter((name) => this.#givesToStar(name));
  }

  starSources(): PythonModule[] {
    const { file } = this;
    const values = file
      ? (importsByAlias(file.facts).get(STAR) ?? []).map((it) => this.#system.importValue(file, it))
      : [];
    return values.filter((value) => value instanceof PythonModule);
  }

  #findBinding(file: SourceFile, name: string): Value | undefined {
    const { program } = this.#system;
    const { facts } = file;
    const imports = importsByAlias(facts);
    const own = program.topLevel(file, name);
    const named = imports.get(name) ?? [];
    let value = named.reduce((all: Value, index) => union(all, this.#system.importValue(file, index)), NOTHING_VALUE);
    value = union(value, symbolsValue(own) ?? NOTHING_VALUE);
    const isStarredOnly = own.length + named.length === 0 && imports.has(STAR) && !name.startsWith('_');
    const declaring = isStarredOnly ? PythonModule.#stars(this.#system).declaring(file, name) : undefined;
    // Of several that bind the name one may hide another, which only a walk can tell.
    if (declaring && declaring.length < 2) return declaring[0] && (declaring[0] as PythonModule).#starred(name);
    const boundAt = Math.max(
      -1,
      ...own.map((it) => program.definition(it).start),
      ...named.map((it) => facts.imports[it]!.start),
    );
    for (const index of imports.get(STAR) ?? []) {
      const source = this.#system.importValue(file, index);
      if (!(source instanceof PythonModule) || !source.#givesToStar(name)) continue;
      // A variable that is set after a star import is often built from the imported one.
      const isHidden =
        facts.imports[index]!.start < boundAt && !own.some((it) => program.definition(it).kind === 'variable');
      if (!isHidden) value = union(value, source.#starred(name) ?? NOTHING_VALUE);
    }
    return value === NOTHING_VALUE ? undefined : value;
  }

  #starred(name: string): Value | undefined {
    return this.file && listedNames(this.file.facts).has(name) ? this.member(name) : this.binding(name);
  }

  get #passesStarsOn(): boolean {
    const listed = this.file && listedNames(this.file.facts);
    return !listed || listed.size === 0 || listed.has(STAR);
  }

  #givesToStar(name: string): boolean {
    return (this.file && listedNames(this.file.facts).has(name)) || (this.#passesStarsOn && !name.startsWith('_'));
  }

  /** Without those that it takes by star imports of its own. */
  #ownStarNames(): string[] {
    const { file } = this;
    if (!file) return [];
    const { program } = this.#system;
    const own = program.topLevel(file).map((it) => program.definition(it).name);
    const names = [...listedNames(file.facts), ...own, ...importsByAlias(file.facts).keys()];
    return names.filter((name) => name !== STAR && this.#givesToStar(name));
  }

  /** Its own symbols, those that it imports, and those of the submodules that it imports. */
  #reach(): Set<SymbolId> {
    const symbols = new Set<SymbolId>();
    const modules = new Set<PythonModule>([this]);
    for (const module of modules) {
      const { file, place } = module;
      if (!file) continue;
      for (const symbol of this.#system.program.topLevel(file)) symbols.add(symbol);
      const starred = module.starSources().flatMap((source) => source.starNames());
      const values = [...importsByAlias(file.facts).keys(), ...starred].flatMap((name) => module.binding(name) ?? []);
      for (const option of values.flatMap(optionsOf)) {
        if (option.kind === 'symbol') symbols.add(option.symbol);
        else if (option instanceof PythonModule && option.place.startsWith(`${place}/`)) modules.add(option);
      }
    }
    return symbols;
  }

  #everything(): SymbolId[] {
    return this.#system.filesUnder(this.place).flatMap((file) => this.#system.program.topLevel(file));
  }
}
