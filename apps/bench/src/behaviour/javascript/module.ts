// A generated JavaScript file, with the ways in which ES modules and CommonJS import and export.
import path from 'node:path';
import { type Project, type Thing, Unit } from '../unit.ts';

export interface Style {
  hasSemicolons: boolean;
  quote: string;
  newline: string;
  /** Whether package.json maps `#app/*` to `src`. */
  hasAlias: boolean;
}

/** A file that exports a thing, and the keys that lead from its exports to the thing. */
interface Route {
  from: Module;
  keys: string[];
}

type Offer = Pick<Thing<Module>, 'role' | 'members'> & { isExported?: boolean };

export class Module extends Unit<Module> {
  readonly style: Style;
  readonly isEsm: boolean;
  /** For what it declares: its own export, and those of barrels. */
  readonly routes = new Map<Thing<Module>, Route[]>();
  /** What stands in the list of exports at its end. */
  readonly #listed: string[] = [];
  readonly #listsExports = this.dice.chance(0.5);
  readonly #imports = new Map<Module, { whole?: string; default?: string; named: string[] }>();
  readonly #head: string[] = [];
  readonly #refs = new Map<Thing<Module>, string>();
  #default: string | undefined;

  constructor(project: Project<Module>, file: string, style: Style, isEsm: boolean) {
    super(project, file);
    this.style = style;
    this.isEsm = isEsm;
  }

  /** Adds a declaration, exports it in one of the usual ways or not at all, and lets later code use it. */
  offer(name: string, code: string, use: (ref: string) => string, offer: Offer = {}): Thing<Module> {
    const { dice } = this;
    const thing = { name, home: this, use, isExported: dice.chance(0.8), ...offer };
    this.project.things.push(thing);
    let [text, key] = [code, name];
    if (!thing.isExported) {
      // It stays private.
    } else if (this.isEsm && !this.#default && /^(function|class) /.test(code) && dice.chance(0.2)) {
      [key, this.#default] = ['default', name];
      text = dice.chance(0.6) ? `export default ${code}` : `${code}\n\nexport default ${name};`;
    } else if (this.isEsm && !(this.#listsExports && dice.chance(0.6))) text = `export ${code}`;
    else if (!this.isEsm && !this.#listsExports) text = `${code}\nexports.${name} = ${name};`;
    else {
      if (dice.chance(0.1)) key = `${name}V1`;
      this.#listed.push(key === name ? name : this.isEsm ? `${name} as ${key}` : `${key}: ${name}`);
    }
    this.add(dice.chance(0.15) ? `/** Part of ${this.stem}. */\n${text}` : text);
    this.routes.set(thing, thing.isExported ? [{ from: this, keys: [key] }] : []);
    return thing;
  }

  refer(thing: Thing<Module>): string {
    if (thing.home === this) return thing.name;
    const ref = this.#refs.get(thing) ?? this.#import(thing, this.routeTo(thing));
    this.#refs.set(thing, ref);
    return ref;
  }

  routeTo(thing: Thing<Module>): Route {
    return this.dice.pick(thing.home.routes.get(thing)!.filter(({ from }) => this.canLoad(from)))!;
  }

  canLoad(other: Module): boolean {
    return this.isEsm || !other.isEsm;
  }

  /** With its quotes. */
  specifierOf(other: Module): string {
    if (this.style.hasAlias && other.folder !== this.folder) return `"${other.path.replace(/^src/, '#app')}"`;
    const relative = path.posix.relative(this.folder, other.path).replace(/^(?!\.)/, './');
    return `"${this.isEsm ? relative : relative.replace(/(\/index)?\.js$/, '')}"`;
  }

  /** Loads a file for its effects alone. */
  load(other: Module): void {
    if (!this.#imports.has(other)) this.#imports.set(other, { named: [] });
  }

  /** Imports a file's default export, or all of them, and gives the local name. CommonJS has one way for both. */
  importWhole(other: Module, way: 'default' | 'whole'): string {
    const name = this.bind(other.stem);
    this.#imports.set(other, { [this.isEsm ? way : 'whole']: name, named: [] });
    return name;
  }

  /** Imports from Node's own library, and gives the local name. */
  builtIn(name: string): string {
    const line = this.isEsm ? `import ${name} from "node:${name}";` : `const ${name} = require("node:${name}");`;
    if (!this.#head.includes(line)) this.#head.push(line);
    return name;
  }

  /** Passes on another file's exports, as a barrel does. */
  reexport(other: Module): void {
    const from = this.specifierOf(other);
    const own = [...other.routes.values()].flatMap((all) => (all[0] ? [{ all, key: all[0].keys[0]! }] : []));
    const named = own.filter(({ key }) => key !== 'default');
    if (own.length === 0) return;
    const way =
      this.isEsm === other.isEsm ? this.dice.pick(['star', 'star', 'names', 'names', 'namespace']) : 'default';
    if (way === 'star' && !named.some(({ key }) => this.taken.has(key))) {
      if (this.isEsm) this.add(`export * from ${from};`);
      else this.#listed.push(`...require(${from})`);
      for (const { all, key } of named) all.push({ from: this, keys: [this.bind(key)] });
    } else if (way === 'namespace' || way === 'default') {
      const name = this.bind(other.stem);
      if (!this.isEsm) this.#listed.push(`${name}: require(${from})`);
      else this.add(`export ${way === 'default' ? `{ default as ${name} }` : `* as ${name}`} from ${from};`);
      for (const { all, key } of own) all.push({ from: this, keys: [name, key] });
    } else {
      const entries = own.map(({ all, key }) => {
        const name = this.bind(key === 'default' ? other.#default! : key);
        all.push({ from: this, keys: [name] });
        if (!this.isEsm) this.#listed.push(name);
        return this.#entry(key, name);
      });
      const list = `{ ${entries.join(', ')} }`;
      this.add(this.isEsm ? `export ${list} from ${from};` : `const ${list} = require(${from});`);
    }
  }

  render(): string {
    const imports = [...this.#imports].flatMap(([other, { whole, default: main, named }]) => {
      const from = this.specifierOf(other);
      const list = named.length > 0 ? `{ ${named.join(', ')} }` : undefined;
      const clauses = this.isEsm ? [whole && `* as ${whole}`, [main, list].filter(Boolean).join(', ')] : [whole, list];
      const lines = clauses
        .filter(Boolean)
        .map((it) => (this.isEsm ? `import ${it} from ${from};` : `const ${it} = require(${from});`));
      return lines.length > 0 ? lines : [this.isEsm ? `import ${from};` : `require(${from});`];
    });
    const list = this.#listed.length > 3 ? `{\n  ${this.#listed.join(',\n  ')},\n}` : `{ ${this.#listed.join(', ')} }`;
    const exports = this.#listed.length > 0 && (this.isEsm ? `export ${list};` : `module.exports = ${list};`);
    const strict = !this.isEsm && this.dice.chance(0.4) && '"use strict";';
    const parts = [strict, [...this.#head, ...imports].join('\n'), ...this.blocks, exports];
    const text = `${parts.filter(Boolean).join('\n\n')}\n`.replaceAll('"', this.style.quote);
    const punctuated = this.style.hasSemicolons ? text : text.replace(/;$/gm, '').replace(/^[([]/gm, ';$&');
    return punctuated.replaceAll('\n', this.style.newline);
  }

  protected canSee({ home, isExported }: Thing<Module>): boolean {
    return home === this || (isExported && this.canLoad(home));
  }

  #import(thing: Thing<Module>, { from, keys }: Route): string {
    this.load(from);
    const imported = this.#imports.get(from)!;
    const [key, ...rest] = keys as [string, ...string[]];
    const stem = from.stem === 'index' ? path.posix.basename(from.folder) : from.stem;
    if (this.isEsm && !from.isEsm) {
      imported.default ??= this.bind(stem);
      return [imported.default, ...keys].join('.');
    }
    if (key === 'default') {
      imported.default = this.bind(this.dice.chance(0.8) ? thing.name : `${thing.name}Impl`);
      return imported.default;
    }
    if (imported.whole || (imported.named.length === 0 && this.dice.chance(0.25))) {
      imported.whole ??= this.bind(stem);
      return [imported.whole, ...keys].join('.');
    }
    const name = this.bind(this.dice.chance(0.12) ? `${key}Of${stem[0]!.toUpperCase()}${stem.slice(1)}` : key);
    imported.named.push(this.#entry(key, name));
    return [name, ...rest].join('.');
  }

  #entry(key: string, name: string): string {
    return key === name ? name : `${key}${this.isEsm ? ' as' : ':'} ${name}`;
  }
}
