// Finds the component that a tag names, and the props that it has once the types among them are followed.
import type { Component, Key, Shape, Tag } from '@reforge/parser/internal';
import { symbolsAt } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { rulesOf } from './rules.ts';
import type { ShapesOf } from './shapes.ts';

export interface ComponentPlace {
  file: SourceFile;
  /** `NO_SYMBOL` for the component that the file is. */
  symbol: SymbolId;
  /** Why the tag may mean another. */
  doubt?: string | undefined;
}

export interface Props {
  keys: Key[];
  /** How many parts of its type could not be read. */
  unread: number;
  /** It may take others: some part is unread, or its code keeps the rest. */
  isOpen: boolean;
  isDeclared: boolean;
  passesOn: boolean;
}

const MAX_DEPTH = 8;

export class Components {
  readonly #graph: Graph;
  readonly #shapesOf: ShapesOf;

  constructor(graph: Graph, shapesOf: ShapesOf) {
    this.#graph = graph;
    this.#shapesOf = shapesOf;
  }

  at(file: SourceFile, tag: Tag): ComponentPlace | undefined {
    const whole = rulesOf(file).shapes!.components!.fileOf(this.#graph, file, tag.name);
    return whole ? { ...whole, symbol: NO_SYMBOL } : this.#namedAt(file, tag.at);
  }

  declaredIn(file: SourceFile): ComponentPlace[] {
    const symbols = this.#graph.program.symbolsIn(file).filter((symbol) => this.#componentOf({ file, symbol }));
    return [...symbols, NO_SYMBOL].map((symbol) => ({ file, symbol }));
  }

  /** The components of its file that are it in a wrapper. */
  wrappersOf(symbol: SymbolId): SymbolId[] {
    const places = this.declaredIn(this.#graph.program.fileOf(symbol));
    return places.flatMap((it) => (it.symbol !== NO_SYMBOL && this.#wrapped(it)?.symbol === symbol ? it.symbol : []));
  }

  propsOf(place: ComponentPlace, depth = 0): Props | undefined {
    const inner = depth < MAX_DEPTH ? this.#wrapped(place) : undefined;
    if (inner) return this.propsOf(inner, depth + 1);
    const { declared, taken, passesOn = false } = this.#componentOf(place) ?? {};
    const shape = declared ?? taken;
    if (!shape) return undefined;
    const { keys, unread } = this.#follow(place.file, shape, 0);
    const withDefault = (key: Key) => {
      const hasDefault = taken?.keys.some((it) => it.name === key.name && it.hasDefault) ?? false;
      // Where the framework fills in defaults, it asks for no value.
      return { name: key.name, isRequired: key.isRequired && !(passesOn && hasDefault), hasDefault };
    };
    const isOpen = unread > 0 || (taken?.isOpen ?? false);
    return { keys: keys.map(withDefault), unread, isOpen, isDeclared: declared !== undefined, passesOn };
  }

  #componentOf({ file, symbol }: ComponentPlace): Component | undefined {
    const shapes = this.#shapesOf(this.#graph, file);
    const definition = symbol === NO_SYMBOL ? undefined : this.#graph.program.definition(symbol);
    return !definition || definition.name === 'default' ? shapes?.main : shapes?.components.get(definition.nameStart);
  }

  #wrapped(place: ComponentPlace): ComponentPlace | undefined {
    const wraps = this.#componentOf(place)?.wraps;
    return wraps === undefined ? undefined : this.#namedAt(place.file, wraps);
  }

  #namedAt(file: SourceFile, offset: number): ComponentPlace | undefined {
    const [symbol, other] = symbolsAt(this.#graph, file, offset);
    return symbol === undefined || other !== undefined
      ? undefined
      : { file: this.#graph.program.fileOf(symbol), symbol };
  }

  #follow(file: SourceFile, { keys, parts, isOpen }: Shape, depth: number): Pick<Props, 'keys' | 'unread'> {
    const { program } = this.#graph;
    const all = { keys: [...keys], unread: Number(isOpen) };
    for (const offset of parts) {
      const types = depth < MAX_DEPTH ? symbolsAt(this.#graph, file, offset) : [];
      if (types.length === 0) all.unread++;
      for (const type of types) {
        const shape = this.#shapesOf(this.#graph, program.fileOf(type))?.types.get(program.definition(type).nameStart);
        const part = shape ? this.#follow(program.fileOf(type), shape, depth + 1) : { keys: [], unread: 1 };
        all.keys.push(...part.keys);
        all.unread += part.unread;
      }
    }
    return all;
  }
}
