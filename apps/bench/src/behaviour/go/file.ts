// A generated Go file, with its imports.
import path from 'node:path';
import { type Project, type Thing, Unit } from '../unit.ts';
import type { Casing } from '../words.ts';

export const MODULE = 'example.com/shop';

type Offer = Pick<Thing<GoFile>, 'role' | 'members'>;

export class GoFile extends Unit<GoFile> {
  /** A build constraint. */
  constraint: string | undefined;
  /** By path, the name that is written before it. */
  readonly #imports = new Map<string, string>();

  constructor(project: Project<GoFile>, file: string) {
    super(project, file);
    // The files of a package share one scope.
    this.taken = project.units.find(({ folder }) => folder === this.folder)!.taken;
  }

  /** Most names are exported. */
  casing(): Casing {
    return this.dice.chance(0.7) ? 'pascal' : 'camel';
  }

  /** Adds a declaration, and lets later code use it. */
  offer(name: string, code: string, use: (ref: string) => string, offer: Offer = {}): void {
    this.project.things.push({ name, home: this, use, isExported: /^[A-Z]/.test(name), ...offer });
    if (code) this.add(this.dice.chance(0.2) ? `// ${name} is part of ${this.stem}.\n${code}` : code);
  }

  refer({ home, name }: Thing<GoFile>): string {
    if (home.folder === this.folder) return name;
    const [from, usual] = [`${MODULE}/${home.folder}`, path.posix.basename(home.folder)];
    if ((this.#imports.get(from) ?? '_') === '_') this.#imports.set(from, this.dice.chance(0.15) ? `${usual}pkg` : '');
    return `${this.#imports.get(from) || usual}.${name}`;
  }

  /** Imports a package of the standard library, and gives its name. */
  uses(from: string): string {
    this.#imports.set(from, '');
    return path.posix.basename(from);
  }

  /** Imports a package for its effects alone. */
  load(from: string): void {
    if (!this.#imports.has(from)) this.#imports.set(from, '_');
  }

  render(): string {
    const specs = [...this.#imports.keys()].sort().map((from) => `${this.#imports.get(from)} "${from}"`.trim());
    const groups = [specs.filter((it) => !it.includes(MODULE)), specs.filter((it) => it.includes(MODULE))];
    const grouped = groups.flatMap((group) => (group.length > 0 ? `\t${group.join('\n\t')}` : [])).join('\n\n');
    const parts = [
      this.constraint && `//go:build ${this.constraint}`,
      `package ${path.posix.basename(this.folder) || 'main'}`,
      specs.length > 1 ? `import (\n${grouped}\n)` : specs[0] && `import ${specs[0]}`,
      ...this.blocks,
    ];
    return `${parts.filter(Boolean).join('\n\n')}\n`;
  }

  protected canSee({ home, isExported }: Thing<GoFile>): boolean {
    return home.folder === this.folder || isExported;
  }
}
