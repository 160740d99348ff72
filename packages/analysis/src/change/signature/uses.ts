// Deals with one place that names the function: rewrites it if it is a call, and else lists it for review.
import { type CallSyntax, isListing, type Local, type Signatures, Use } from '@reforge/parser/internal';
import { derived, groupBy } from '../../base/collections.ts';
import { bindingsOf, referencesByOffset } from '../../edit/references.ts';
import { spanAt } from '../../edit/text/spans.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { formsOf } from '../validate/parameters.ts';
import { rulesOf } from '../validate/rules.ts';
import { type CallSite, rewriteCall } from './calls.ts';
import type { Change, Member } from './members.ts';
import { isCallOf, overloadsOf } from './overloads.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

const CONTEXT = 200;

const callsByCallee = derived(({ calls }: Signatures) => groupBy(calls, ({ callee }) => callee));

export class Uses {
  readonly #bench: Workbench;
  readonly #change: Change;

  constructor(bench: Workbench, change: Change) {
    this.#bench = bench;
    this.#change = change;
  }

  /** The call whose callee ends with the name at the offset. */
  async siteAt(file: SourceFile, offset: number): Promise<CallSite | undefined> {
    const syntax = await this.#bench.syntaxOf(file);
    const call = callsByCallee(syntax).get(offset)?.[0];
    if (!call) return undefined;
    const callee = this.#calleeOf(file, call);
    return { file, syntax, call, callee, skipped: Number(this.#passesReceiver(file, call, callee)) };
  }

  /** The name at the offset is known to mean the function, or an overload of it. */
  async take(file: SourceFile, offset: number): Promise<void> {
    if (!this.#bench.claim(file, offset)) return;
    const site = await this.siteAt(file, offset);
    if (!site) {
      const alias = await this.#aliasAt(file, offset);
      for (const { start } of alias?.uses ?? []) await this.take(file, start);
      if (!alias) this.#noteValue(file, offset);
      return;
    }
    const isOurs = await this.isOurs(site);
    if (isOurs) rewriteCall(this.#bench, this.#change, site);
    else if (isOurs === undefined && this.#change.movesArguments)
      this.#bench.doubt(file, offset, 'only a compiler can tell which of several functions this calls');
  }

  /** Undefined if it may as well be a call of another function of the name. */
  async isOurs({ file, call, callee }: CallSite): Promise<boolean | undefined> {
    const { graph } = this.#bench;
    const { symbols, rivals, isConstructor } = this.#change;
    const row = referencesByOffset(file).get(call.callee);
    const { possible } = graph.links(file);
    const bound = bindingsOf(graph, file).get(call.callee) ?? [];
    const reachable = [...bound, ...possible.symbols.filter((_, at) => possible.reference(at) === row)];
    const isKin = (it: SymbolId) => graph.program.definition(it).name === graph.program.definition(callee.symbol).name;
    const others = reachable.filter((it) => !symbols.has(it) && isKin(it));
    if (!graph.evaluator.resolverOf(file).semantics.hasOverloads) {
      const isOtherClass = (it: SymbolId) => formsOf(graph, it).some(({ signature }) => !symbols.has(signature));
      return isConstructor && bound.some(isOtherClass) ? undefined : true;
    }
    const all = isConstructor || bound.length === 0 ? rivals : await overloadsOf(this.#bench, new Set(others));
    return isCallOf(this.#bench, file, call, callee, all);
  }

  /** The local variable that a pattern or an import makes of the name, if nothing else is assigned to it. */
  async #aliasAt(file: SourceFile, offset: number): Promise<Local | undefined> {
    const { names } = await this.#bench.syntaxOf(file);
    const key = /^[\w$]+(?:\s*:\s*|\s+as\s+)/.exec(this.#bench.textOf(file, { start: offset, end: offset + CONTEXT }));
    const declared = [offset, offset + (key?.[0].length ?? 0)]
      .map((it) => spanAt(names, it))
      .find((it) => it?.role === 'declaration');
    return declared?.local?.uses.every(({ role }) => role !== 'write') ? declared.local : undefined;
  }

  /** An override may have other names and more parameters. One that has fewer speaks only for itself. */
  #calleeOf(file: SourceFile, call: CallSyntax): Member {
    const { graph } = this.#bench;
    const { primary, members } = this.#change;
    const bound = bindingsOf(graph, file).get(call.callee) ?? [];
    const speaks = ({ isShort, symbol, syntax, parameters }: Member) =>
      !isShort ||
      (syntax.hasBody &&
        graph.hierarchy.overriding(symbol).length === 0 &&
        call.arguments.items.length <= parameters.length &&
        parameters.every(({ kind }) => kind === 'plain'));
    const own = members.filter((it) => bound.includes(it.symbol) && speaks(it));
    return bound.includes(primary.symbol) ? primary : (own.at(-1) ?? primary);
  }

  #passesReceiver(
    file: SourceFile,
    { passesReceiver, callee: offset }: CallSyntax,
    { symbol, syntax }: Member,
  ): boolean {
    if (passesReceiver === 'if any') return syntax.parameters.items[0]?.kind === 'receiver';
    const { graph } = this.#bench;
    const row = referencesByOffset(file).get(offset);
    if (passesReceiver || row === undefined) return passesReceiver === 'always';
    const form = formsOf(graph, symbol)[0] ?? { signature: symbol, parameters: [], hasReceiver: false };
    return rulesOf(file).passesReceiver(graph, file, file.facts.references.expr(row), form);
  }

  #noteValue(file: SourceFile, offset: number): void {
    const { isConstructor, movesArguments, lostNames } = this.#change;
    const row = referencesByOffset(file).get(offset);
    const use = row === undefined ? undefined : file.facts.references.use(row);
    const isImported = file.facts.imports.some(({ start, end }) => start <= offset && offset < end);
    const isExported = file.facts.exports.some(({ start }) => start === offset);
    if (use === undefined ? isImported || isExported : isListing(use)) return;
    if (isConstructor && use !== Use.Value && use !== Use.Call && use !== Use.Decorator) return;
    const rules = signatureRulesOf(file);
    // Where types are checked, a function that is a value takes no named arguments.
    const mayBeNamed = lostNames.length > 0 && this.#bench.graph.isDynamic(file);
    if (!movesArguments && rules.skipped === undefined && !mayBeNamed) return;
    const text = this.#bench.textOf(file);
    const after = text.slice(offset, offset + CONTEXT).replace(/^[\p{ID_Continue}$#]+/u, '');
    if (rules.isNeverCalled(text.slice(Math.max(offset - CONTEXT, 0), offset), after)) return;
    const reason =
      use === Use.Call
        ? 'it is called here in a way that has no list of arguments to edit'
        : 'it is used as a value, and what calls that passes the old arguments';
    this.#bench.doubt(file, offset, reason);
  }
}
