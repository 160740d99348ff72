// The values of Go's standard library: what the preludes outline, and `standard` for all the rest.
import { derived, memoize } from '../../base/collections.ts';
import type { Program, SourceFile } from '../../graph/resolve/program.ts';
import { type ModuleValue, type ObjectValue, symbolsValue, type Value } from '../../graph/resolve/values.ts';
import { GENERIC_PACKAGES, PREDECLARED } from './prelude.ts';

export const standardLibraryOf = derived((program: Program) => new StandardLibrary(program));

export class StandardLibrary {
  /** Any standard function, type or value. Its members and results are more of the same. */
  readonly anything: ObjectValue;
  readonly packageNamed = memoize((name: string): ModuleValue => {
    const rest = GENERIC_PACKAGES.has(name) ? this.#outlined('builtin', 'generic') : this.anything;
    return { kind: 'module', member: (member) => this.#outlined(name, member) ?? rest, exported: () => [] };
  });
  readonly #program: Program;
  readonly #preludes: Map<string, SourceFile>;

  constructor(program: Program) {
    this.#program = program;
    const preludes = program.files.filter(({ language, role }) => language === 'go' && role === 'prelude');
    this.#preludes = new Map(preludes.map((file) => [file.facts.packageName, file]));
    const symbol = program.topLevel(this.#preludes.get('builtin')!, 'standard')[0]!;
    this.anything = { kind: 'object', symbol, typeArguments: [], isStatic: false };
  }

  /** A name that needs no import. */
  predeclared(name: string): Value | undefined {
    if (PREDECLARED.has(name)) return this.anything;
    return name === 'standard' || name === 'generic' ? undefined : this.#outlined('builtin', name);
  }

  #outlined(packageName: string, name: string): Value | undefined {
    const prelude = this.#preludes.get(packageName);
    return prelude && symbolsValue(this.#program.topLevel(prelude, name));
  }
}
