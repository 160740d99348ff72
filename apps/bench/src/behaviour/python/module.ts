// A generated Python file, with the ways in which modules import each other.
import path from 'node:path';
import { type Project, type Thing, Unit } from '../unit.ts';

type Offer = Pick<Thing<Module>, 'role' | 'members'>;

export class Module extends Unit<Module> {
  /** Its dotted name. */
  readonly name: string;
  readonly hasAll = this.dice.chance(0.25);
  /** For what it declares, the package that passes it on. */
  readonly barrels = new Map<Thing<Module>, Module>();
  /** Whether nothing more will be added, so that a wildcard import of it is known in full. */
  isComplete = false;
  readonly #isRelative = this.dice.chance(0.4);
  readonly #standard = new Set<string>();
  /** By the start of a statement, what it imports. */
  readonly #imports = new Map<string, string[]>();
  readonly #wholes = new Map<Module, string>();
  readonly #refs = new Map<Thing<Module>, string>();
  readonly #all: string[] = [];

  constructor(project: Project<Module>, file: string) {
    super(project, file);
    this.name = file.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
  }

  /** Adds a declaration, and lets later code use it. */
  offer(name: string, code: string, use: (ref: string) => string, offer: Offer = {}): void {
    const isExported = !name.startsWith('_');
    this.project.things.push({ name, home: this, use, isExported, ...offer });
    if (isExported) this.#all.push(name);
    this.add(this.dice.chance(0.15) ? `# Part of ${this.stem}.\n${code}` : code);
  }

  refer(thing: Thing<Module>): string {
    if (thing.home === this) return thing.name;
    const ref =
      this.#refs.get(thing) ?? this.#import(thing, this.dice.pick([thing.home.barrels.get(thing), undefined]));
    this.#refs.set(thing, ref);
    return ref;
  }

  /** Imports a module as a whole, and gives its name here. */
  whole(other: Module): string {
    const known = this.#wholes.get(other);
    if (known) return known;
    const [parent, last] = [other.name.replace(/\.\w+$/, ''), other.name.split('.').at(-1)!];
    // A package is no attribute of its parent until its `__init__.py` has run.
    const way = this.dice.pick(other.folder === this.folder ? ['from', 'as'] : ['from', 'from', 'as', 'dotted']);
    const name = way === 'dotted' ? other.name : this.bind(way === 'as' ? `${last}_module` : last);
    if (way === 'from') this.#from(parent, last, name);
    else this.#imports.set(way === 'as' ? `import ${other.name} as ${name}` : `import ${other.name}`, []);
    this.#wholes.set(other, name);
    return name;
  }

  /** An import from the standard library. */
  needs(statement: string): void {
    this.#standard.add(statement);
  }

  /** Passes on a module's public names, as an `__init__.py` does. */
  reexport(other: Module): void {
    for (const thing of other.things.filter(({ isExported, name }) => isExported && !this.taken.has(name))) {
      if (!this.#refs.has(thing) && !this.#importAll(other)) this.#from(other.name, thing.name, this.bind(thing.name));
      this.#all.push(thing.name);
      other.barrels.set(thing, this);
    }
  }

  render(): string {
    const imports = [...this.#imports].map(([start, names]) => {
      const list = names.length > 3 ? `(\n    ${names.join(',\n    ')},\n)` : names.join(', ');
      return `${start} ${list}`.trimEnd();
    });
    const head = [
      this.dice.chance(0.3) && `"""The ${this.stem} of the shop."""`,
      [...this.#standard].sort().join('\n'),
      imports.join('\n'),
      this.hasAll && this.#all.length > 0 && `__all__ = [${this.#all.map((it) => `"${it}"`).join(', ')}]`,
    ];
    const text = [head.filter(Boolean).join('\n\n'), ...this.blocks].filter(Boolean).join('\n\n\n');
    return text && `${text}\n`;
  }

  protected canSee({ home, isExported }: Thing<Module>): boolean {
    return home === this || isExported;
  }

  #import(thing: Thing<Module>, barrel: Module | undefined): string {
    const [from, { name }] = [barrel ?? thing.home, thing];
    if (this.#wholes.has(from) || this.dice.chance(0.3)) return `${this.whole(from)}.${name}`;
    if (!barrel && this.#importAll(from)) return name;
    const local = this.bind(this.dice.chance(0.12) ? `${name}_of_${path.posix.basename(from.folder)}` : name);
    this.#from(from.name, name, local);
    return local;
  }

  /** Sometimes makes a wildcard import, if it would hide no name. */
  #importAll(other: Module): boolean {
    const things = other.things.filter(({ isExported }) => isExported);
    const isFree = other.isComplete && other.hasAll && !things.some(({ name }) => this.taken.has(name));
    if (!isFree || !this.dice.chance(0.4)) return false;
    this.#imports.set(`from ${this.#spell(other.name)} import *`, []);
    for (const thing of things) this.#refs.set(thing, this.bind(thing.name));
    return true;
  }

  #from(module: string, name: string, local: string): void {
    const start = `from ${this.#spell(module)} import`;
    this.#imports.set(start, [...(this.#imports.get(start) ?? []), name === local ? name : `${name} as ${local}`]);
  }

  #spell(module: string): string {
    if (!this.#isRelative || !this.folder) return module;
    const parts = path.posix.relative(this.folder, module.replaceAll('.', '/')).split('/');
    const down = parts.filter((it) => it !== '..');
    return '.'.repeat(1 + parts.length - down.length) + down.join('.');
  }
}
