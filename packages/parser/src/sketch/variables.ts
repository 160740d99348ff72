// Which of the values that a variable is given can reach each use of it.
import type { NameTerm, Term } from './sketch.ts';

export interface Write {
  value: Term;
  /** From here on the variable holds it. */
  at: number;
  /** The block that it stands in. */
  start: number;
  end: number;
  /** The variable does not outlive that block. */
  isDeclaration: boolean;
}

/** A function's variables, or a file's. */
export class Variables {
  readonly outer: Variables | undefined;
  readonly #writes = new Map<string, (Write & { scope: Variables })[]>();

  constructor(outer?: Variables) {
    this.outer = outer;
  }

  declare(name: string, write: Write): void {
    if (!this.#writes.has(name)) this.#writes.set(name, []);
    this.assign(name, write);
  }

  assign(name: string, write: Write): void {
    for (let scope: Variables | undefined = this; scope; scope = scope.outer) {
      if (scope.#writes.get(name)?.push({ ...write, scope: this })) return;
    }
  }

  valuesOf({ name, at }: NameTerm): Term[] | undefined {
    const encloses = ({ start, end }: Write) => start <= at && at < end;
    for (let scope: Variables | undefined = this; scope; scope = scope.outer) {
      const writes = scope.#writes.get(name)?.filter((it) => !it.isDeclaration || encloses(it)) ?? [];
      const last = writes.findLastIndex((it) => it.scope === this && it.at <= at && encloses(it));
      // Another function's writes may come at any time.
      const reaching = writes.filter((it, index) => it.scope !== this || (index >= last && it.at <= at));
      const isHoisted = (it: Write) => it.value.kind === 'function';
      const found = reaching.length > 0 ? reaching : writes.filter(isHoisted);
      if (found.length > 0) return found.map(({ value }) => value);
    }
    return undefined;
  }
}
