// Whether an argument can be dropped, or change places with another, without changing what the program does.
import { type BareName, type ExpressionSyntax, type Signatures, Use } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { shorten } from '../../base/words.ts';
import { bindingsOf } from '../../edit/references.ts';
import { headerOf } from '../../edit/rename/declarations.ts';
import { beginningIn } from '../../edit/text/spans.ts';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, isTypeKind, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

const MAX_QUOTED = 40;
/** A name in capitals, or such a member of a type or a module. */
const CONSTANT = /^[-&!]?(?:\w+(?:\.|::))*[A-Z][A-Z\d_]+$|^\w+::[A-Z]\w*$|^(?:None|self|this)$/;
const RECEIVER = /\bself\b/;
const GETTER = /^[^(]*(?:\bget\s|property\b)/;

const referencesOf = derived(({ facts: { references } }: SourceFile) =>
  Array.from({ length: references.count }, (_, row) => ({ row, start: references.offset(row) })).sort(
    (a, b) => a.start - b.start,
  ),
);

export class Evaluation {
  readonly #bench: Workbench;
  readonly #file: SourceFile;
  readonly #syntax: Signatures;

  constructor(bench: Workbench, file: SourceFile, syntax: Signatures) {
    this.#bench = bench;
    this.#file = file;
    this.#syntax = syntax;
  }

  hasEffect(value: ExpressionSyntax): boolean {
    if (value.does === 'constant') return false;
    const onlyReads = value.does === 'read' || value.callees?.every((it) => this.#callsPlainGetter(it));
    return !onlyReads || this.#runsGetter(value);
  }

  /** Both lists have the same values, in the order in which they are evaluated. */
  whyOrderMatters(before: readonly ExpressionSyntax[], after: readonly ExpressionSyntax[]): string | undefined {
    if (after.every((it, at) => it === before[at])) return undefined;
    for (const [at, first] of before.entries()) {
      const second = before
        .slice(at + 1)
        .find((it) => after.indexOf(it) < after.indexOf(first) && !this.#commute(first, it));
      if (second)
        return `${this.quote(second)} is now evaluated before ${this.quote(first)}, and one may affect the other`;
    }
    return undefined;
  }

  quote(value: ExpressionSyntax): string {
    return `\`${shorten(this.#bench.textOf(this.#file, value).replace(/\s+/g, ' '), MAX_QUOTED)}\``;
  }

  #commute(a: ExpressionSyntax, b: ExpressionSyntax): boolean {
    if (signatureRulesOf(this.#file).movesArguments && this.#shareVariable(a, b)) return false;
    const isSafeFrom = (value: ExpressionSyntax, other: ExpressionSyntax) =>
      !this.hasEffect(other) || this.#isSteady(value, other);
    if (this.hasEffect(a) && this.hasEffect(b)) return false;
    return this.hasEffect(a) ? isSafeFrom(b, a) : isSafeFrom(a, b);
  }

  /** Whether one takes a whole variable, or borrows it to change it, and the other uses it too. */
  #shareVariable(a: ExpressionSyntax, b: ExpressionSyntax): boolean {
    const variablesIn = (value: ExpressionSyntax) => [
      ...this.#namesIn(value).flatMap(({ local }) => local ?? []),
      ...(this.#bench.textOf(this.#file, value).match(RECEIVER) ?? []),
    ];
    const takes = (value: ExpressionSyntax, other: ExpressionSyntax) => {
      const text = this.#bench.textOf(this.#file, value);
      const isPart = /^&(?!mut)|^[\w.]+\.\w+$/.test(text) && !this.hasEffect(value);
      return !isPart && variablesIn(value).some((it) => variablesIn(other).includes(it));
    };
    return takes(a, b) || takes(b, a);
  }

  /** Whether nothing that `other` does can change the value. */
  #isSteady(value: ExpressionSyntax, other: ExpressionSyntax): boolean {
    const text = this.#bench.textOf(this.#file, value);
    if (value.does === 'constant' || CONSTANT.test(text)) return true;
    const [name] = this.#namesIn(value);
    if (name?.name !== text.replace(/^&(?:mut )?/, '')) return false;
    const { local } = name;
    if (local) return !local.isShared && !this.#namesIn(other).some((it) => it.local === local && it.role === 'write');
    const { graph } = this.#bench;
    const kinds = bindingsOf(graph, this.#file)
      .get(name.start)
      ?.map((it) => graph.program.definition(it).kind);
    return kinds?.every((it) => isCallableKind(it) || isTypeKind(it)) ?? false;
  }

  #namesIn(value: ExpressionSyntax): BareName[] {
    return beginningIn(this.#syntax.names, value);
  }

  #callsPlainGetter(offset: number): boolean {
    const { graph } = this.#bench;
    const bound = bindingsOf(graph, this.#file).get(offset);
    const isPlain = (it: SymbolId) =>
      /^(?:function|method)$/.test(graph.program.definition(it).kind) &&
      graph.program.definition(it).decorators.length === 0 &&
      onlyReturns(graph, it) &&
      graph.hierarchy.overrideLinks(it).length === 0;
    return bound?.every(isPlain) ?? false;
  }

  /** What is only matched by name counts too. */
  #runsGetter(value: ExpressionSyntax): boolean {
    const { graph } = this.#bench;
    const file = this.#file;
    return beginningIn(referencesOf(file), value).some(({ row, start }) => {
      if (file.facts.references.use(row) === Use.Call) return false;
      const name = file.expressions.name(file.facts.references.expr(row));
      const isLoose = graph.links(file).loose.get(name)?.includes(row);
      const symbols = isLoose ? graph.program.byName.get(name) : bindingsOf(graph, file).get(start);
      return symbols?.some((it) => isGetterWithEffect(graph, it)) ?? false;
    });
  }
}

/** One that only returns what it reads is as good as a field. */
function isGetterWithEffect(graph: Graph, symbol: SymbolId): boolean {
  const { start, end, kind } = graph.program.definition(symbol);
  const text = graph.texts.read(graph.program.fileOf(symbol).path);
  if (kind === 'field' && /\bget\(\)/.test(text.slice(start, end)))
    return /\bget\(\).*[(+]/s.test(text.slice(start, end));
  return GETTER.test(headerOf(graph, symbol)) && !onlyReturns(graph, symbol);
}

/** Whether its body gives a variable or a field, and does nothing else. */
function onlyReturns({ program, texts }: Graph, symbol: SymbolId): boolean {
  const { end, signatureEnd } = program.definition(symbol);
  return /^[\s{=]*(?:return )?&?\w+(?:\.#?\w+)?;?[\s}]*$/.test(
    texts.read(program.fileOf(symbol).path).slice(signatureEnd, end),
  );
}
