// What an expression evaluates to.
import { type Expr, MAX_UNION } from '@reforge/parser/internal';
import { append, groupBy } from '../../base/collections.ts';
import type { SourceFile, SymbolId } from './program.ts';

export type Value = Marker | SymbolValue | ObjectValue | ModuleValue | Closure | UnionValue;
/** Any value but a union. */
export type Option = Exclude<Value, UnionValue>;

export interface Marker {
  kind: 'unknown' | 'opaque' | 'outside' | 'nothing' | 'by-name';
}

/** Could be anything: a reference that gives this matches every symbol of its name. */
export const UNKNOWN_VALUE: Marker = { kind: 'unknown' };
/** Is no symbol of the repository, but may hold an instance of one: a member of an outside object. */
export const OPAQUE: Marker = { kind: 'opaque' };
/** An outside module or type, or an instance of one. Its members bind to nothing here. */
export const OUTSIDE_VALUE: Marker = { kind: 'outside' };
export const NOTHING_VALUE: Marker = { kind: 'nothing' };
/** In a union: the reference also matches by name, though the other options say what its value is. */
export const BY_NAME: Marker = { kind: 'by-name' };

/** A name that is bound to a definition. Only these become `exact` references. */
export interface SymbolValue {
  kind: 'symbol';
  symbol: SymbolId;
  bindings: Bindings;
  /** It is a function that is read as a property, and so holds its result. */
  isAccessor?: boolean;
}

/** An instance of a type, or the type itself. */
export interface ObjectValue {
  kind: 'object';
  symbol: SymbolId;
  typeArguments: readonly Value[];
  isStatic: boolean;
}

/** A module, package or crate. Each language builds its own. */
export interface ModuleValue {
  kind: 'module';
  member(name: string, want: number): Value | undefined;
  /** All that code which holds the module could take from it, re-exports and nested modules included. */
  exported(): Iterable<SymbolId>;
}

export interface Closure {
  kind: 'function' | 'record';
  file: SourceFile;
  expr: Expr;
  bindings: Bindings;
}

export interface UnionValue {
  kind: 'union';
  options: readonly Option[];
  /** It was too wide, and `UNKNOWN_VALUE` stands for the rest. */
  isCut?: boolean;
}

/** Type parameters by name. */
export type Bindings = { name: string; value: Value; next: Bindings } | undefined;

/** Of one generic type or function in a set. Recursive generics would make new ones for ever. */
const MAX_VARIANTS = 256;
/** Types that take more comparisons than this count as different, which only keeps both. */
const MAX_COMPARISONS = 64;
/** Up to this size, a list is searched faster than an index is built. */
const SMALL_SET = 8;

/** Distinct options, in the order in which they came. */
export class OptionSet {
  readonly options: Option[] = [];
  /** An option was refused though it was new. */
  isFull = false;
  #index: Map<unknown, Option[]> | undefined;

  /** Whether it was taken. */
  add(option: Option): boolean {
    const rivals = this.#index ? (this.#index.get(keyOf(option)) ?? []) : this.options;
    for (const known of rivals) if (isSame(option, known)) return false;
    if (rivals.length >= MAX_VARIANTS) {
      this.isFull = true;
      return false;
    }
    this.options.push(option);
    if (this.#index) append(this.#index, keyOf(option), option);
    else if (this.options.length > SMALL_SET) this.#index = groupBy(this.options, keyOf);
    return true;
  }
}

function keyOf(option: Option): unknown {
  return 'symbol' in option ? option.symbol : 'expr' in option ? `${option.file.id} ${option.expr}` : option;
}

export function boundValue(bindings: Bindings, name: string): Value | undefined {
  let binding = bindings;
  while (binding && binding.name !== name) binding = binding.next;
  return binding?.value;
}

/** Undefined for no symbols, so that lookups can be chained with `??`. */
export function symbolsValue(symbols: readonly SymbolId[], bindings?: Bindings): Value | undefined {
  if (symbols.length < 2) return symbols.length === 0 ? undefined : { kind: 'symbol', symbol: symbols[0]!, bindings };
  return { kind: 'union', options: symbols.map((symbol) => ({ kind: 'symbol', symbol, bindings })) };
}

export function optionsOf(value: Value): readonly Option[] {
  return value.kind === 'union' ? value.options : [value];
}

/** The definitions to which a value is bound. */
export function symbolsOf(value: Value | undefined): SymbolId[] {
  if (value?.kind === 'symbol') return [value.symbol];
  return value?.kind === 'union' ? value.options.filter((it) => it.kind === 'symbol').map((it) => it.symbol) : [];
}

export function union(a: Value, b: Value): Value {
  if (a === b || b === NOTHING_VALUE) return a;
  if (a === NOTHING_VALUE) return b;
  return unionOf([a, b])!;
}

/** Undefined if all are. */
export function unionOf(values: readonly (Value | undefined)[]): Value | undefined {
  let first: Value | undefined;
  let all: OptionSet | undefined;
  for (const value of values) {
    if (!value || value === first || (value === NOTHING_VALUE && first)) continue;
    if (!first || first === NOTHING_VALUE) {
      first = value;
      continue;
    }
    if (!all) {
      all = new OptionSet();
      for (const option of optionsOf(first)) all.add(option);
    }
    for (const option of optionsOf(value)) all.add(option);
  }
  if (!all) return first;
  const { options, isFull } = all;
  if (isFull || options.length > MAX_UNION) {
    const kept = options.filter((it) => it !== UNKNOWN_VALUE).slice(0, MAX_UNION);
    return { kind: 'union', options: [...kept, UNKNOWN_VALUE], isCut: true };
  }
  return options.length === 1 ? options[0] : { kind: 'union', options };
}

/** What is called or instantiated. `require` gives a module together with the function or class that it is set to. */
export function withoutModules(value: Value): Value {
  const hasModule = optionsOf(value).some(({ kind }) => kind === 'module');
  return (hasModule && mapOptions(value, (option) => (option.kind === 'module' ? undefined : option))) || value;
}

/** The union of what `transform` gives for each option; undefined if it gives nothing for all. */
export function mapOptions(value: Value, transform: (option: Option) => Value | undefined): Value | undefined {
  return value.kind === 'union' ? unionOf(value.options.map((option) => transform(option))) : transform(value);
}

/** Instances of one type count as the same, unless the newer one has other arguments. So do their members. */
function isSame(newer: Option, known: Option): boolean {
  if (newer === known) return true;
  if (newer.kind === 'symbol')
    return known.kind === 'symbol' && newer.symbol === known.symbol && areBoundAlike(newer.bindings, known.bindings);
  if (newer.kind === 'object')
    return known.kind === 'object' && newer.isStatic === known.isStatic && isLike(newer, known);
  if (!('expr' in newer && 'expr' in known)) return false;
  return newer.expr === known.expr && newer.file === known.file && areBoundAlike(newer.bindings, known.bindings);
}

function areBoundAlike(newer: Bindings, known: Bindings): boolean {
  for (let binding = newer; binding && binding !== known; binding = binding.next) {
    if (!isLike(boundValue(newer, binding.name)!, boundValue(known, binding.name))) return false;
  }
  return true;
}

function isLike(newer: Value, known: Value | undefined, budget = { left: MAX_COMPARISONS }): boolean {
  if (newer === known) return true;
  if (newer.kind !== 'object' || known?.kind !== 'object') return newer.kind === known?.kind && newer.kind !== 'union';
  return (
    newer.symbol === known.symbol &&
    budget.left-- > 0 &&
    newer.typeArguments.every((argument, at) => isLike(argument, known.typeArguments[at], budget))
  );
}
