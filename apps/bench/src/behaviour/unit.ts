// A source file while it is generated: its names, its declarations, and its uses of what was declared before.
import path from 'node:path';
import type { Dice } from '../dice.ts';
import type { Declared, Program } from './program.ts';
import { actionName, type Casing, FILES, FOLDERS, valueName, word } from './words.ts';

/** A top-level declaration that later code may use. */
export interface Thing<U> {
  name: string;
  home: U;
  isExported: boolean;
  /** An expression that uses it and gives a string. `ref` is how the using file spells it. */
  use(ref: string): string;
  /** For the features that need more of it than a string. */
  role?: 'base' | 'registry' | 'setting' | 'function' | 'hook';
  /** A base's members, of which the first is a method that gives a string. */
  members?: string[];
}

/** Writes some declarations into a file. The number is its weight in the draw. */
export type Feature<U> = [weight: number, write: (unit: U) => void];

export class Project<U extends Unit<U>> {
  readonly dice: Dice;
  readonly units: U[] = [];
  readonly things: Thing<U>[] = [];
  readonly symbols: Declared[] = [];
  /** The files that hold no code. */
  readonly assets = new Map<string, string>();

  constructor(dice: Dice) {
    this.dice = dice;
  }

  /** Two or three folders, each with the stems of its files. Code uses only what comes before it. */
  layOut(): [folder: string, stems: string[]][] {
    const { dice } = this;
    const folders = dice.shuffle(FOLDERS).slice(0, dice.between(2, 3));
    return folders.map((folder) => [folder, dice.shuffle(FILES).slice(0, dice.between(1, 3))]);
  }

  finish(): Program {
    const sources = this.units.map((unit): [string, string] => [unit.path, unit.render()]);
    return {
      files: new Map([...this.assets, ...sources]),
      sources: sources.map(([file]) => file),
      symbols: this.symbols,
    };
  }
}

export abstract class Unit<U extends Unit<U>> {
  readonly project: Project<U>;
  readonly dice: Dice;
  readonly path: string;
  readonly folder: string;
  readonly stem: string;
  /** The names that are bound at its top level. */
  taken = new Set<string>();
  protected readonly blocks: string[] = [];

  constructor(project: Project<U>, file: string) {
    this.project = project;
    this.dice = project.dice;
    this.path = file;
    ({ dir: this.folder, name: this.stem } = path.posix.parse(file));
    project.units.push(this.self);
  }

  abstract render(): string;

  /** How this file spells a thing, which it imports if it must. */
  abstract refer(thing: Thing<U>): string;

  protected abstract canSee(thing: Thing<U>): boolean;

  protected get self(): U {
    return this as Unit<U> as U;
  }

  get things(): Thing<U>[] {
    return this.project.things.filter(({ home }) => home === this.self);
  }

  fill(features: readonly Feature<U>[], count: number): void {
    const drawn = features.flatMap(([weight, write]) => Array.from({ length: weight }, () => write));
    for (let done = 0; done < count; done++) this.dice.pick(drawn)!(this.self);
  }

  add(block: string): void {
    this.blocks.push(block);
  }

  /** Names a new top-level function. */
  action(casing: Casing, prefix = ''): string {
    return this.declare(() => prefix + actionName(this.dice, casing), this.taken);
  }

  /** Names a new top-level variable or type. */
  noun(casing: Casing, prefix = ''): string {
    return this.declare(() => prefix + valueName(this.dice, casing), this.taken);
  }

  /** Names the members of a type, each unlike the others and those that it inherits. */
  membersOf(parent: string, casing: Casing, inherited: readonly string[] = []) {
    const taken = new Set([parent, ...inherited]);
    return {
      method: (prefix = '') => this.declare(() => prefix + actionName(this.dice, casing), taken, parent),
      field: (prefix = '') => this.declare(() => prefix + valueName(this.dice, casing), taken, parent),
    };
  }

  /** Names a subclass that overrides its base's first method, `inner`, and adds `extra`. */
  heirOf(base: Thing<U>, casing: Casing) {
    const [name, inherited] = [this.noun('pascal'), base.members!];
    const [inner, outer] = inherited as [string, string];
    const extra = this.membersOf(name, casing, inherited).method();
    this.note(inner, name);
    return { name, inner, outer, extra, members: [...inherited, extra] };
  }

  /** Records a declaration whose name is given, such as an override. */
  note(name: string, parent?: string): void {
    this.project.symbols.push({ file: this.path, name, parent });
  }

  /** Something that was declared before, and that this file can reach. */
  find(role?: Thing<U>['role']): Thing<U> | undefined {
    const all = this.project.things.filter((it) => this.canSee(it) && (!role || it.role === role));
    const near = all.filter(({ home }) => home === this.self);
    return this.dice.pick(near.length > 0 && this.dice.chance(0.3) ? near : all);
  }

  /** An expression that gives a string, most often by using earlier code. */
  value(probability = 0.7): string {
    const thing = this.dice.chance(probability) ? this.find() : undefined;
    return thing ? thing.use(this.refer(thing)) : this.text();
  }

  text(): string {
    return `"${word(this.dice)}"`;
  }

  /** Uses of about half of all that it can reach. What these do not lead to is dead. */
  usesOfProgram(): string[] {
    const seen = this.dice.shuffle(this.project.things.filter((it) => this.canSee(it)));
    return seen.slice(0, Math.ceil(seen.length * 0.55)).map((it) => it.use(this.refer(it)));
  }

  /** Binds `wanted` at the top level, or a name like it. */
  protected bind(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.taken.has(name); count++) name = wanted + count;
    this.taken.add(name);
    return name;
  }

  private declare(draw: () => string, taken: Set<string>, parent?: string): string {
    let name = draw();
    while (taken.has(name)) name = draw();
    taken.add(name);
    this.note(name, parent);
    return name;
  }
}
