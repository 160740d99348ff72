// Follows a term back through variables, constants, fields, parameters and returns, across files.

import {
  type CallTerm,
  dialectOf,
  loadSketcher,
  type MemberTerm,
  type NameTerm,
  type ParameterTerm,
  type Term,
} from '@reforge/parser/internal';
import type { Graph } from '../graph.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../resolve/program.ts';
import { traceKnownCall } from './known-calls.ts';
import { outsideImports, Sources } from './sources.ts';
import {
  argumentOf,
  concatenate,
  literal,
  NAMELESS,
  type Opaque,
  type Scope,
  spelled,
  type Text,
  type Traced,
} from './values.ts';

/** The terms that one question may visit, and how deep. Past either, a value is unknown. */
const MAX_STEPS = 4000;
const MAX_DEPTH = 300;
const MAX_CALLERS = 12;

/** For `files`, and whatever they can refer to. */
export async function openTracer(graph: Graph, files: readonly SourceFile[]): Promise<Tracer> {
  const families = new Set(files.map(({ family }) => family));
  const dialects = graph.files.flatMap(({ family, path }) => (families.has(family) && dialectOf(path)) || []);
  return new Tracer(new Sources(graph, await loadSketcher(new Set(dialects))));
}

export class Tracer {
  readonly sources: Sources;
  readonly #active: { term: Term; bound: Scope['bound'] }[] = [];
  #steps = 0;

  constructor(sources: Sources) {
    this.sources = sources;
  }

  /** What the term may be. Empty for a null. */
  trace(term: Term | undefined, scope: Scope): Traced[] {
    if (!term) return [];
    if (this.#active.length === 0) this.#steps = 0;
    if (this.#steps++ > MAX_STEPS || this.#active.length > MAX_DEPTH) return [NAMELESS];
    if (this.#active.some((it) => it.term === term && it.bound === scope.bound)) return [];
    this.#active.push({ term, bound: scope.bound });
    const values = this.#trace(term, scope);
    this.#active.pop();
    return values;
  }

  /** Never empty: what is no text is a text with one unknown part. */
  texts(term: Term | undefined, scope: Scope): Text[] {
    return this.asTexts(this.trace(term, scope));
  }

  asTexts(values: readonly Traced[]): Text[] {
    // A function that is read as a text is a property.
    const read = values.flatMap((it) => (it.kind === 'function' ? this.#all(it.term.returns, it.scope) : it));
    return (read.length > 0 ? read : [NAMELESS]).map((it) =>
      it.kind === 'text' ? it : { kind: 'text', parts: [it.kind === 'opaque' ? it : NAMELESS] },
    );
  }

  /** Never empty. `HOLE` stands for each unknown part. */
  spell(values: readonly Traced[]): string[] {
    return this.asTexts(values).map(spelled);
  }

  opaques(term: Term | undefined, scope: Scope): Opaque[] {
    return this.trace(term, scope).filter((it) => it.kind === 'opaque');
  }

  /** With the items of lists in their place. */
  items(values: readonly Traced[]): Traced[] {
    return values.flatMap((it) => (it.kind === 'list' ? this.#all(it.term.items, it.scope) : it));
  }

  /** The first of `names` that a record has, or takes from what it spreads. */
  field(record: Traced, names: readonly string[], depth = 0): Traced[] {
    if (record.kind !== 'record' || depth > 3) return [];
    const found = record.term.fields.find(({ name }) => names.includes(name));
    if (found) return this.trace(found.value, record.scope);
    return this.#all(record.term.spreads, record.scope).flatMap((it) => this.field(it, names, depth + 1));
  }

  /** A named argument, or a field of an argument that is a record. */
  option({ args }: CallTerm, scope: Scope, names: readonly string[]): Traced[] {
    const records = args.filter(({ kind }) => kind !== 'text' && kind !== 'function');
    return records.flatMap((term) => this.trace(term, scope).flatMap((it) => this.field(it, names)));
  }

  #all(terms: readonly Term[], scope: Scope): Traced[] {
    return terms.flatMap((it) => this.trace(it, scope));
  }

  #trace(term: Term, scope: Scope): Traced[] {
    switch (term.kind) {
      case 'text':
        return concatenate(term.parts.map((it) => (typeof it === 'string' ? [literal(it)] : this.texts(it, scope))));
      case 'name':
        return aliased(this.#name(term, scope), term.name);
      case 'member':
        return this.#member(term, scope);
      case 'call':
        return traceKnownCall(this, term, scope) ?? this.#call(term, scope);
      case 'parameter':
        return this.#typed(this.#parameter(term, scope), term.type, scope);
      case 'typed':
        return this.#typed(term.value ? this.trace(term.value, scope) : [], term.type, scope);
      case 'choice':
        return this.#all(term.options, scope);
      case 'unknown':
        return [NAMELESS];
      default:
        return [{ kind: term.kind, term, scope } as Traced];
    }
  }

  #typed(values: Traced[], declared: Term | undefined, scope: Scope): Traced[] {
    if (!declared || (values.length > 0 && !values.some(({ kind }) => kind === 'opaque'))) return values;
    const [type] = this.opaques(declared, scope);
    return (values.length > 0 ? values : [NAMELESS]).map((it) => (it.kind === 'opaque' ? { type, ...it } : it));
  }

  #name({ name, at, values }: NameTerm, scope: Scope): Traced[] {
    const { graph } = this.sources;
    const { file } = scope;
    const symbols = this.sources.symbolsAt(file, at);
    if (values && symbols.every((it) => graph.program.fileOf(it) === file)) return declared(this.#all(values, scope));
    if (symbols.length > 0) return symbols.flatMap((it) => this.#symbol(it));
    const outside = outsideImports(graph)(file).find(({ alias }) => alias === name);
    if (outside) return [{ kind: 'opaque', name: outside.name || name, module: outside.module }];
    const imported = file.facts.imports.findIndex(({ alias }) => alias === name);
    return imported < 0 ? [{ kind: 'opaque', name, module: name }] : this.#exported(file, imported, name);
  }

  #exported(file: SourceFile, index: number, name: string): Traced[] {
    const target = this.sources.graph.importTargets(file)[index];
    const files = target?.kind === 'files' && this.sources.rulesOf(file).hasValueModules ? target.files : [];
    const values = files.flatMap((it) => this.trace(this.sources.sketchOf(it).exported, { file: it }));
    return values.length > 0 ? values : [{ kind: 'opaque', name }];
  }

  #member({ object, name, at }: MemberTerm, scope: Scope): Traced[] {
    const objects = this.trace(object, scope);
    if (name === '[]' && objects.some(({ kind }) => kind === 'list')) return [NAMELESS];
    const fields = objects.flatMap((it) => this.field(it, [name]));
    if (fields.length > 0) return aliased(fields, name);
    const bound = this.sources.symbolsAt(scope.file, at).flatMap((it) => this.#symbol(it));
    const isGiven = (it: Traced) => scope.isOpen && it.kind === 'opaque' && it.parameter;
    const isTraced = bound.some((it) => it.kind !== 'opaque' || it.symbol === undefined || it.call || it.name !== name);
    if (isTraced && !objects.some(isGiven)) return aliased(bound, name);
    const stored = bound.length === 0 ? this.#stored(object, name, scope.file) : [];
    if (stored.length > 0) return aliased(stored, name);
    const froms = objects.filter((it) => it.kind === 'opaque');
    const symbol = bound.find((it) => it.kind === 'opaque')?.symbol;
    const { environment } = this.sources.rulesOf(scope.file);
    return (froms.length > 0 ? froms : [undefined]).map((from) => ({
      kind: 'opaque',
      name,
      from,
      parameter: scope.isOpen ? from?.parameter : undefined,
      ...(symbol !== undefined && { symbol }),
      ...(from && (from.name === 'env' || from.name === environment) && { isSetting: true }),
    }));
  }

  /** What the file puts under a key of an outside object, as in `app.config["URL"] = ...`. */
  #stored(object: Term, key: string, file: SourceFile): Traced[] {
    if (key === '[]' || (object.kind !== 'name' && object.kind !== 'member')) return [];
    return this.sources.sketchOf(file).assignments.flatMap(({ target, value }) => {
      if (target.name !== key || target.kind !== 'member') return [];
      return target.object.kind === object.kind && target.object.name === object.name
        ? this.trace(value, { file })
        : [];
    });
  }

  /** A type has no value to follow, and of generated stubs only the names matter. */
  #symbol(symbol: SymbolId): Traced[] {
    const { program } = this.sources.graph;
    const file = program.fileOf(symbol);
    const { name, kind, nameStart } = program.definition(symbol);
    const itself: Traced[] = [{ kind: 'opaque', name, symbol }];
    if (isTypeKind(kind) || kind === 'constructor' || kind === 'module') return itself;
    if (file.role === 'generated' && kind !== 'variable') return itself;
    const sketch = this.sources.sketchOf(file);
    const assigned = sketch.assignments.filter(
      ({ target }) =>
        target.name === name && (target.at === nameStart || this.sources.symbolsAt(file, target.at).includes(symbol)),
    );
    const written = sketch.declared.get(nameStart) ?? (name === 'default' && sketch.exported ? [sketch.exported] : []);
    const values = declared(this.#all([...written, ...assigned.map(({ value }) => value)], { file }));
    return values.length > 0 ? values : itself;
  }

  #call(term: CallTerm, scope: Scope): Traced[] {
    if (term.args[0]?.kind === 'text' && (term.name === '' || this.sources.meaningsOf(term).includes('module'))) {
      const specifier = spelled(this.texts(term.args[0], scope)[0]!);
      const index = scope.file.facts.imports.findIndex((it) => it.specifier === specifier);
      const isOwn = this.sources.graph.importTargets(scope.file)[index]?.kind === 'files';
      if (isOwn) return this.#exported(scope.file, index, '');
      if (index >= 0) return [{ kind: 'opaque', name: specifier, module: specifier }];
    }
    return this.trace(term.callee, scope).flatMap((callee): Traced[] => {
      const result: Opaque = { kind: 'opaque', name: term.name, call: { term, scope } };
      if (callee.kind === 'opaque') return [{ ...callee, call: result.call!, parameter: undefined, aliases: [] }];
      if (callee.kind !== 'function') return [result];
      const bound = { callee: callee.term, call: term, scope, next: callee.scope.bound };
      const returned = this.#all(callee.term.returns, { ...callee.scope, bound });
      return returned.length > 0 ? returned : [result];
    });
  }

  #parameter(term: ParameterTerm, scope: Scope): Traced[] {
    const given = (call: CallTerm, from: Scope) => {
      const takesRest = this.sources.rulesOf(scope.file).restOfNamed?.test(term.name);
      const argument = argumentOf(call, term.index, term.name) ?? (takesRest ? call.args.at(-1) : undefined);
      return argument ? this.trace(argument, from) : this.trace(term.fallback, scope);
    };
    let binding = scope.bound;
    while (binding && binding.callee !== term.owner) binding = binding.next;
    if (binding) return given(binding.call, binding.scope);
    const callers = scope.isOpen ? [] : this.sources.callersOf(scope.file, term.owner);
    const values = callers.slice(0, MAX_CALLERS).flatMap(({ call, file }) => given(call, { file }));
    const isComplete = values.length > 0 && callers.length <= MAX_CALLERS;
    return isComplete ? values : [...values, { kind: 'opaque', name: term.name, parameter: term }];
  }
}

function aliased(values: Traced[], name: string): Traced[] {
  return values.map((it) => (it.kind === 'opaque' ? { ...it, aliases: [name, ...(it.aliases ?? [])] } : it));
}

/** A declaration without a value only lends its type to what is assigned later. */
function declared(values: Traced[]): Traced[] {
  const isBare = (it: Traced) => it.kind === 'opaque' && !it.name && !it.call && it.type !== undefined;
  const type = values.filter((it) => it.kind === 'opaque').find(isBare)?.type;
  const given = values.filter((it) => !isBare(it));
  return type && given.length > 0 ? given.map((it) => (it.kind === 'opaque' ? { ...it, type } : it)) : values;
}
