// What a file sees by its bare name: its imports, its package and its wildcards.
import { type FileFacts, Want } from '@reforge/parser/internal';
import { append, derived } from '../../base/collections.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { symbolsValue, type Value } from '../../graph/resolve/values.ts';
import type { Imports } from './imports.ts';
import { isScript } from './source-sets.ts';

const importsOf = derived(({ imports }: FileFacts) => {
  const byAlias = new Map<string, number[]>();
  imports.forEach(({ alias }, index) => void append(byAlias, alias, index));
  return byAlias;
});

export class Scopes {
  readonly #evaluation: Evaluation;
  readonly #imports: Imports;

  constructor(evaluation: Evaluation, imports: Imports) {
    this.#evaluation = evaluation;
    this.#imports = imports;
  }

  /** All that the name stands for, of any kind, the closest first. */
  levels(file: SourceFile, name: string): Value[] {
    const { program } = this.#evaluation;
    const { facts } = file;
    const byAlias = importsOf(facts);
    const levels: (Value | undefined)[] = (byAlias.get(name) ?? []).map((index) => this.#imports.value(file, index));
    if (isScript(file.path) || file.language === 'java') levels.push(symbolsValue(program.topLevel(file, name)));
    const packageName = file.role === 'prelude' ? undefined : facts.packageName;
    if (packageName !== undefined) levels.push(this.#imports.declared(packageName, name, Want.Any, file));
    for (const index of byAlias.get('') ?? []) {
      levels.push(this.#imports.throughWildcard(file, index, name));
    }
    return levels.filter((level) => level !== undefined);
  }

  isImported(file: SourceFile, name: string): boolean {
    return importsOf(file.facts).has(name);
  }

  /** Whether the file has a top-level symbol in scope, under its own name. */
  holds(file: SourceFile, symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const { packageName } = program.fileOf(symbol).facts;
    const whole = `${packageName}.${program.definition(symbol).name}`;
    return (
      packageName === file.facts.packageName ||
      file.facts.imports.some(({ specifier }) => specifier === whole || specifier === packageName)
    );
  }
}
