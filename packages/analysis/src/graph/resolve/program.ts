// All parsed files, with their definitions numbered as one list of symbols.
import {
  type Definition,
  DefinitionFlag,
  type DefinitionKind,
  type Expressions,
  type FileFacts,
  type Language,
  lineAt,
  TOP_LEVEL,
} from '@reforge/parser/internal';
import { append, derived } from '../../base/collections.ts';
import type { FileRole } from '../../base/file-roles.ts';
import type { Project } from '../../base/project.ts';

/** A definition's number in the whole program: its file's `firstSymbol` plus its index there. */
export type SymbolId = number;
export const NO_SYMBOL: SymbolId = -1;

export interface SourceFile {
  /** Its index in `Program.files`. */
  id: number;
  path: string;
  language: Language;
  /** Files of one family, such as Kotlin and Java, can refer to each other. */
  family: string;
  role: FileRole;
  /** The nearest project of its own family. */
  project: Project | undefined;
  facts: FileFacts;
  expressions: Expressions;
  firstSymbol: SymbolId;
}

const NONE: readonly SymbolId[] = [];

export class Program {
  /** Sorted by path, with the preludes last. */
  readonly files: readonly SourceFile[];
  readonly symbolCount: number;
  readonly #byPath: Map<string, SourceFile>;
  readonly #fileIds: Int32Array;
  readonly #scopes = new Map<number, SymbolId[]>();
  #byName: Map<string, SymbolId[]> | undefined;

  constructor(files: readonly Omit<SourceFile, 'id' | 'firstSymbol'>[]) {
    let count = 0;
    this.files = files.map(({ path, language, family, role, project, facts, expressions }, id) => {
      const firstSymbol = count;
      count += facts.definitions.length;
      return { id, path, language, family, role, project, facts, expressions, firstSymbol };
    });
    this.symbolCount = count;
    this.#byPath = new Map(this.files.map((file) => [file.path, file]));
    this.#fileIds = new Int32Array(count);
    for (const file of this.files)
      this.#fileIds.fill(file.id, file.firstSymbol, file.firstSymbol + file.facts.definitions.length);
  }

  fileAt(path: string): SourceFile | undefined {
    return this.#byPath.get(path);
  }

  fileOf(symbol: SymbolId): SourceFile {
    return this.files[this.#fileIds[symbol]!]!;
  }

  definition(symbol: SymbolId): Definition {
    const file = this.fileOf(symbol);
    return file.facts.definitions[symbol - file.firstSymbol]!;
  }

  /** The definition in whose text this one stands. */
  parent(symbol: SymbolId): SymbolId {
    const { parent } = this.definition(symbol);
    return parent === TOP_LEVEL ? NO_SYMBOL : this.fileOf(symbol).firstSymbol + parent;
  }

  symbolsIn(file: SourceFile): SymbolId[] {
    return file.facts.definitions.map((_, index) => file.firstSymbol + index);
  }

  /** The file's top-level symbols, or those of one name. Locals and attached methods are in no scope. */
  topLevel(file: SourceFile, name?: string): readonly SymbolId[] {
    return name === undefined
      ? this.#allIn(this.symbolCount + file.id, file, TOP_LEVEL)
      : inScope(file, TOP_LEVEL, name);
  }

  /** The symbols written directly inside another, or those of one name. */
  children(symbol: SymbolId, name?: string): readonly SymbolId[] {
    const file = this.fileOf(symbol);
    const index = symbol - file.firstSymbol;
    return name === undefined ? this.#allIn(symbol, file, index) : inScope(file, index, name);
  }

  /** Every symbol of the repository by its bare name. */
  get byName(): ReadonlyMap<string, readonly SymbolId[]> {
    if (this.#byName) return this.#byName;
    const byName = new Map<string, SymbolId[]>();
    for (const { facts, firstSymbol, role } of this.files) {
      if (role !== 'prelude')
        facts.definitions.forEach(({ name }, index) => void append(byName, name, firstSymbol + index));
    }
    this.#byName = byName;
    return byName;
  }

  #allIn(key: number, file: SourceFile, parent: number): readonly SymbolId[] {
    const scope = scopesOf(file.facts)[parent + 1];
    if (!scope) return NONE;
    if (!this.#scopes.has(key)) {
      const symbols: SymbolId[] = [];
      for (const indexes of scope.values()) for (const index of indexes) symbols.push(file.firstSymbol + index);
      this.#scopes.set(key, symbols);
    }
    return this.#scopes.get(key)!;
  }
}

export function lineOf(file: SourceFile, offset: number): number {
  return lineAt(file.facts.lineStarts, offset);
}

export function linesIn(files: readonly { facts: FileFacts }[]): number {
  return files.reduce((total, { facts }) => total + facts.lineStarts.length, 0);
}

export function isTypeKind(kind: DefinitionKind): boolean {
  return kind === 'class' || kind === 'interface' || kind === 'enum' || kind === 'type';
}

export function isCallableKind(kind: DefinitionKind): boolean {
  return kind === 'function' || kind === 'method' || kind === 'constructor';
}

function inScope(file: SourceFile, parent: number, name: string): readonly SymbolId[] {
  return (
    scopesOf(file.facts)
      [parent + 1]?.get(name)
      ?.map((index) => file.firstSymbol + index) ?? NONE
  );
}

/** For the file and then each definition: its children's indexes by name. */
const scopesOf = derived((facts: FileFacts) => {
  const scopes = new Array<Map<string, number[]> | undefined>(facts.definitions.length + 1).fill(undefined);
  facts.definitions.forEach(({ name, kind, parent, flags }, index) => {
    if (flags & DefinitionFlag.Local || kind === 'impl' || (kind === 'method' && parent === TOP_LEVEL)) return;
    scopes[parent + 1] ??= new Map();
    append(scopes[parent + 1]!, name, index);
  });
  return scopes;
});
