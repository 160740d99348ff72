// One extraction while it is being planned: the copies of a run of statements, and the function that they would share.

import type { Literal, Region, RegionLocal, Signature } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { refuse as refuseMerge } from '../merge/copy.ts';
import { bracketed } from '../merge/writing.ts';
import type { SourceText } from '../text/source-text.ts';
import { contains, type Replacement, spanFrom } from '../text/spans.ts';

export interface Copy {
  file: SourceFile;
  source: SourceText;
  region: Region;
}

/** A `nested` function stands inside one that holds all the copies, and shares its locals. */
export type Home = 'top' | 'method' | 'nested';

/** In `tail` position a block ends its function. An `early` exit is one that the code after the block must not follow. */
export type Exit = 'none' | 'tail' | 'early';

/** A literal in which the copies differ. */
export interface Slot {
  name: string;
  /** Into each region's `literals`. */
  places: number[];
}

/** Locals are given by their index, which is the same in each copy's region. */
export interface Extraction {
  graph: Graph;
  copies: readonly Copy[];
  name: string;
  home: Home;
  exit: Exit;
  /** What the function calls each local. */
  names: readonly string[];
  receiver: number | undefined;
  inputs: readonly number[];
  slots: readonly Slot[];
  outputs: readonly number[];
  /** Those that it assigns, and neither declares, takes nor shares. */
  undeclared: readonly number[];
  /** What is written of the definition that the reference at the offset surely means. */
  definitionAt(file: SourceFile, offset: number): Defined | undefined;
}

export interface Defined {
  file: SourceFile;
  kind: string;
  name: string;
  signature: Signature;
}

/** How a caller learns of an early exit: from a flag, from its one result being absent, or from a value to return. */
export type Guard = { by: 'flag' | 'result'; constant: (copy: Copy) => string } | { by: 'value' };

export function refuse(problem: string, remedy = 'extract what the copies share yourself'): never {
  return refuseMerge(problem, remedy);
}

export function localAt({ region }: Copy, index: number): RegionLocal {
  return region.locals[index]!;
}

export function literalAt({ region }: Copy, { places }: Slot): Literal {
  return region.literals[places[0]!]!;
}

/** What all copies give. Undefined if they differ. */
export function agreed<T>(copies: readonly Copy[], read: (copy: Copy) => T): T | undefined {
  const values = copies.map(read);
  return values.every((it) => it === values[0]) ? values[0] : undefined;
}

export function argumentsOf({ inputs, slots }: Extraction, copy: Copy): string[] {
  return [...inputs.map((it) => localAt(copy, it).name), ...slots.map((it) => literalAt(copy, it).text)];
}

export function returnsValue({ region }: Copy): boolean {
  return region.returns.some((it) => it.constants.length > 0 || it.rest);
}

/** The constants that every return of the copy gives, if they are always the same. */
export function constantExit({ region }: Copy): string | undefined {
  const texts = new Set(region.returns.map((it) => it.constants.join(', ')));
  return texts.size === 1 ? [...texts][0] : undefined;
}

/** For a language whose functions have one result. `isPresent` says whether the output is true after the block. */
export function guardOf({ copies, outputs }: Extraction, isPresent: (copy: Copy, name: string) => boolean): Guard {
  const { returns } = copies[0]!.region;
  if (outputs.length === 0 && returns.every((it) => it.isPresent)) return { by: 'value' };
  if (returns.some((it) => it.rest) || copies.some((it) => constantExit(it) === undefined))
    refuse('the block may return a value from its function, or go on', 'make it throw, or return a result to test');
  const constant = (copy: Copy) => constantExit(copy)!;
  if (outputs.length === 0) return { by: 'flag', constant };
  if (outputs.length === 1 && copies.every((it) => isPresent(it, localAt(it, outputs[0]!).name)))
    return { by: 'result', constant };
  return refuse('the block has results, and may also return from its function', 'return a result that says which');
}

/** On one line if that fits, or else with an item to a line. A tab stands for one step of indentation. */
export function wrapped(head: string, items: readonly string[], tail: string, room: number): string[] {
  return bracketed(head, items, tail, '', { width: room, lastComma: ',', step: '\t' }).split('\n');
}

/** The lines that return `values`. If the last statement only declares them, an edit makes it return them instead. */
export function ending(
  copy: Copy,
  outputs: readonly number[],
  values: string,
  opening: RegExp,
): { lines: string[]; edits: Replacement[] } {
  const { source, region } = copy;
  const last = region.statements.at(-1)!;
  const uses = region.uses.filter((it) => it.local === outputs[0]);
  const [target] = opening.exec(source.slice(last)) ?? [];
  const isAlone = outputs.length === 1 && /^[\w$]+;?$/.test(values) && uses.length === 1;
  if (isAlone && target && contains(spanFrom(last.start, target), uses[0]!.start))
    return { lines: [], edits: [{ ...spanFrom(last.start, target), text: 'return ' }] };
  const isSpaced = region.statements.slice(1).some((it) => source.isBlank(source.lineAt(it.start) - 1));
  return { lines: values ? [...(isSpaced ? [''] : []), `\treturn ${values}`] : [], edits: [] };
}
