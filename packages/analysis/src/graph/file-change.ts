// What an edit changed in the part of a file through which other files' references are bound: all but the bodies.
import { type Definition, type Export, type Expr, type Import, TOP_LEVEL } from '@reforge/parser/internal';
import { groupBy } from '../base/collections.ts';
import { operandKinds } from './operands.ts';
import type { SourceFile } from './resolve/program.ts';

const GONE = -1;

/** Each list holds what came, went or differs, in both its versions. */
export interface FileChange {
  /** For each old definition, its new index or `GONE`. */
  moves: number[];
  definitions: { file: SourceFile; definition: Definition }[];
  imports: Import[];
  exports: Export[];
}

/** Undefined if the file's package, role or order of declarations changed, which could affect anything. */
export function changeBetween(before: SourceFile, after: SourceFile): FileChange | undefined {
  const header = ({ role, facts }: SourceFile) =>
    JSON.stringify([role, facts.packageName, facts.flags, facts.directives]);
  const [old, current] = [before.facts, after.facts];
  const moves = pairUp(definitionKeys(old.definitions), definitionKeys(current.definitions));
  const importMoves = pairUp(importKeys(before), importKeys(after));
  const exportMoves = pairUp(
    old.exports.map(({ name }) => name),
    current.exports.map(({ name }) => name),
  );
  if (header(before) !== header(after) || ![moves, importMoves, exportMoves].every(keepsOrder)) return undefined;

  const same = new Comparison(before, after, moves, importMoves);
  const [oldDefinitions, newDefinitions] = differing(old.definitions, current.definitions, moves, (a, b) =>
    same.definition(a, b),
  );
  return {
    moves,
    definitions: [
      ...oldDefinitions.map((definition) => ({ file: before, definition })),
      ...newDefinitions.map((definition) => ({ file: after, definition })),
    ],
    imports: differing(old.imports, current.imports, importMoves, () => true).flat(),
    exports: differing(old.exports, current.exports, exportMoves, (a, b) => same.expression(a.value, b.value)).flat(),
  };
}

function definitionKeys(definitions: readonly Definition[]): string[] {
  const keys: string[] = [];
  for (const { parent, kind, name } of definitions)
    keys.push(`${parent === TOP_LEVEL ? '' : keys[parent]}/${kind} ${name}`);
  return keys;
}

function importKeys({ facts }: SourceFile): string[] {
  return facts.imports.map(({ specifier, name, alias, kind, owner }) => {
    // Whether TypeScript erases an import depends on the bodies, and binds nothing differently.
    return JSON.stringify([specifier, name, alias, kind === 'lazy', facts.definitions[owner]?.name]);
  });
}

/** For each old key, the index of the new one that equals it. Equal keys pair up in order. */
function pairUp(old: string[], current: string[]): number[] {
  const places = groupBy(current.keys(), (at) => current[at]!);
  return old.map((key) => places.get(key)?.shift() ?? GONE);
}

function keepsOrder(moves: number[]): boolean {
  return moves.filter((to) => to !== GONE).every((to, at, kept) => at === 0 || kept[at - 1]! < to);
}

function differing<T>(
  old: readonly T[],
  current: readonly T[],
  moves: number[],
  isSame: (a: T, b: T) => boolean,
): [T[], T[]] {
  const unchanged = new Set(moves.filter((to, at) => to !== GONE && isSame(old[at]!, current[to]!)));
  return [old.filter((_, at) => !unchanged.has(moves[at]!)), current.filter((_, at) => !unchanged.has(at))];
}

class Comparison {
  readonly #before: SourceFile;
  readonly #after: SourceFile;
  readonly #moves: Record<'d' | 'i', number[]>;

  constructor(before: SourceFile, after: SourceFile, definitionMoves: number[], importMoves: number[]) {
    this.#before = before;
    this.#after = after;
    this.#moves = { d: definitionMoves, i: importMoves };
  }

  definition(a: Definition, b: Definition): boolean {
    if (a.visibility !== b.visibility || a.flags !== b.flags || `${a.decorators}` !== `${b.decorators}`) return false;
    const types = ['value', 'typeParameters', 'supertypes', 'attachesTo'] as const;
    return (
      (this.#moves.d[a.parent] ?? TOP_LEVEL) === b.parent && types.every((type) => this.expression(a[type], b[type]))
    );
  }

  expression(oldRoot: Expr, currentRoot: Expr): boolean {
    const [before, after] = [this.#before.expressions, this.#after.expressions];
    // Equal expressions share a row, so an old one has at most one equal.
    const pairs = new Map([[oldRoot, currentRoot]]);
    for (const [old, current] of pairs) {
      if (before.op(old) !== after.op(current)) return false;
      for (const [at, kind] of [...operandKinds(before, old)].entries()) {
        const [a, b] = [before.operand(old, at), after.operand(current, at)];
        if (kind === 'e' && !pairs.has(a)) pairs.set(a, b);
        const moved = kind === 'e' ? pairs.get(a) : kind === 'd' || kind === 'i' ? this.#moves[kind][a] : a;
        if (kind === 'n' ? before.names[a] !== after.names[b] : moved !== b) return false;
      }
    }
    return true;
  }
}
