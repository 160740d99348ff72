// The state that a piece of code reads and changes when it runs, with all that it calls in the repository.

import { DefinitionFlag, Op, type Operation, type Operations, type Span } from '@reforge/parser/internal';
import { memoize } from '../../../base/collections.ts';
import { declaredIn, importBinding, placesIn, sourceOf } from '../../../edit/loading/places.ts';
import { Footprint, Shared, type State } from '../../../edit/loading/steps.ts';
import { beginningIn } from '../../../edit/text/spans.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isCallableKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import type { CallRules } from '../../../languages/contract/loading.ts';
import { constructionOf, MUTATOR, onlyMakesValue, qualifiedName } from '../../loading/calls.ts';

/** One top-level statement while it is being followed. */
interface Run {
  footprint: Footprint;
  visited: Set<string>;
  pending: Visit[];
  /** It changes a value that it was handed, which may be any that it reads. */
  changesBorrowed: boolean;
  callsBorrowed: boolean;
  /** The functions that it passes on without calling them. */
  passed: Visit[];
  /** The classes that are told of one which it derives. */
  hooked: SymbolId[];
}

interface Visit {
  file: SourceFile;
  span: Span;
  /** Operations that lie deeper do not run. */
  depth: number;
  /** Of an object literal, only this member runs. */
  member?: string;
  isConditional: boolean;
}

const CHANGES_RECEIVER = new RegExp(`^(?:${MUTATOR})$`);
const WRITES_FILE = /^(?:write\w*|mkdir|touch|unlink)$/;
const LOG_LEVEL = /^(?:log|debug|info|warn(?:ing)?|error)$/;

export class Footprints {
  readonly #rules: CallRules;
  readonly #graph: Graph;
  readonly #operationsOf: (file: SourceFile) => Operations;

  constructor(rules: CallRules, graph: Graph, operationsOf: (file: SourceFile) => Operations) {
    this.#rules = rules;
    this.#graph = graph;
    this.#operationsOf = operationsOf;
  }

  /** `depth` is 1 for the call of a function, and 0 for a statement. */
  of(file: SourceFile, span: Span, depth = 0): Footprint {
    const footprint = new Footprint();
    const pending = [{ file, span, depth, isConditional: false }];
    const run: Run = {
      footprint,
      visited: new Set(),
      pending,
      changesBorrowed: false,
      callsBorrowed: false,
      passed: [],
      hooked: [],
    };
    for (const symbol of declaredIn(file, span)) this.#declare(run, symbol);
    // A function that is handed to one of the repository's may be called at once.
    run.passed.push({ file, span, depth: depth + 1, isConditional: false });
    for (let visit = pending.pop(); visit; visit = pending.pop() ?? (run.callsBorrowed ? run.passed.pop() : undefined))
      this.#visit(run, visit);

    const own = this.#operationsIn(file, span).filter((it) => it.depth === depth);
    const isForEffect = own.some(({ role }) => role);
    for (const state of run.changesBorrowed ? footprint.reads : [])
      if (typeof state === 'number' && this.#isMutable(state))
        (isForEffect ? footprint.writes : footprint.mayWrite).add(state);
    for (const type of run.changesBorrowed ? run.hooked : []) footprint.mayWrite.add(type);
    for (const symbol of footprint.declares) {
      footprint.writes.delete(symbol);
      footprint.mayWrite.delete(symbol);
    }
    return footprint;
  }

  #declare(run: Run, symbol: SymbolId): void {
    const { program, hierarchy } = this.#graph;
    const { kind, start, signatureEnd } = program.definition(symbol);
    const file = program.fileOf(symbol);
    const isHoisted = kind === 'function' && this.#rules.isHoisted(sourceOf(this.#graph, symbol).signature);
    run.footprint.declares.add(symbol);
    if (!isHoisted) run.footprint.defines.add(this.#stateOf(symbol));
    if (kind !== 'class' || !this.#rules.subclassHooks) return;
    const named = this.#operationsIn(file, { start, end: signatureEnd }).flatMap(
      (it) => this.#symbolsAt(file, it).at(-1)!,
    );
    for (const type of [...named, ...hierarchy.ancestors(symbol)]) {
      const hooks = this.#rules.subclassHooks(this.#graph, type);
      for (const hook of hooks) this.#follow(run, hook, false);
      if (hooks.length > 0) run.hooked.push(this.#stateOf(type));
    }
  }

  #visit(run: Run, visit: Visit): void {
    const { file, span, depth } = visit;
    const key = `${file.id} ${span.start} ${depth} ${visit.member} ${visit.isConditional}`;
    if (run.visited.has(key)) return;
    run.visited.add(key);
    for (const operation of this.#operationsIn(file, span)) {
      if (visit.member !== undefined && operation.member !== visit.member) continue;
      const isRun = operation.depth <= depth;
      // A library may call a callback at once, so what that names must exist.
      if (!isRun && !(operation.isInCallback && operation.depth === 1 && depth === 0)) continue;
      if (operation.kind === 'read' && placesIn(this.#graph, file).listed.has(operation.start)) continue;
      const symbols = this.#symbolsAt(file, operation);
      const named = symbols.flat().filter((it) => this.#graph.program.parent(it) === NO_SYMBOL);
      for (const symbol of named) run.footprint[isRun ? 'reads' : 'mayRead'].add(this.#stateOf(symbol));
      if (isRun) this.#act(run, visit, operation, symbols, named);
    }
  }

  #act(run: Run, visit: Visit, operation: Operation, symbols: SymbolId[][], named: SymbolId[]): void {
    const { program } = this.#graph;
    const [{ footprint }, rules] = [run, this.#rules];
    const { kind, path, role } = operation;
    if (kind === 'await' || kind === 'other') return;
    if (kind === 'throw') {
      if (operation.depth === 0) footprint.writes.add(Shared.Process);
      return;
    }
    const isConditional = visit.isConditional || (operation.isConditional && operation.depth > 0);
    const writes = isConditional ? footprint.mayWrite : footprint.writes;
    const isPrototype = path.length > 1 && path[1]!.name === rules.prototype;
    const isLocal = !isPrototype && !placesIn(this.#graph, visit.file).free.has(path[0]!.at) && named.length === 0;
    const targets = symbols.at(-1)!;
    const parts = path.map((it) => it.name);
    const name = qualifiedName(rules, visit.file, parts);
    const outsideState = rules.changesSearchPath.test(name) ? Shared.SearchPath : Shared.Process;
    const change = () => {
      if (isLocal) run.changesBorrowed ||= operation.head === 'borrowed' && path[0]!.name !== '';
      else if (named.length > 0) writes.add(this.#stateOf(named[0]!));
      else if (!rules.exports.test(name)) {
        writes.add(outsideState);
        if (kind === 'write' && !rules.environment.test(name)) for (const it of patchesOf(name)) writes.add(it);
      }
    };
    if (!isLocal && named.length === 0 && kind !== 'write' && rules.readsProcess.test(name))
      footprint.reads.add(Shared.Process);
    if (kind !== 'write') for (const it of patchesOf(name)) footprint.mayRead.add(it);
    footprint.mayFail ||= kind === 'read' && rules.mayFail.test(name);
    this.#followMember(run, visit, operation, symbols, isConditional);
    if (kind === 'write') {
      // To give a parameter another value changes nothing outside.
      if (!isLocal || path.length > 1 || visit.depth === Infinity) change();
      return;
    }
    // A member that is looked up by a computed name may be any that fits.
    for (const { symbol } of beginningIn(this.#computedIn(visit.file), operation))
      run.pending.push(this.#bodyOf(symbol, true));
    if (kind === 'read') {
      for (const it of targets.filter((symbol) => isCallableKind(program.definition(symbol).kind))) {
        const isRun = operation.isCalledBack || rules.isGetter(this.#graph, it);
        (isRun ? run.pending : run.passed).push(this.#bodyOf(it, isConditional));
      }
      return;
    }
    // `@route('/')` calls what `route` returns.
    const callsResult = role === 'decorator' && operation.start === path[0]!.at;
    for (const target of targets) this.#follow(run, target, isConditional, callsResult ? 2 : undefined);
    if (targets.some((it) => !/variable|field/.test(program.definition(it).kind))) return;
    const method = path.at(-1)!.name;
    if (isLocal && path.length === 1) {
      if (operation.head === 'borrowed') run.callsBorrowed = true;
      else run.pending.push({ ...visit, depth: Infinity });
    } else if (isLocal || named.length > 0) {
      for (const it of method === '()' ? symbols.at(-2)! : []) this.#follow(run, it, isConditional, 2);
      // `handlers[key]()` may run any function that the table holds.
      for (const it of method === '[]' ? named : [])
        if (program.definition(it).kind === 'variable') this.#follow(run, it, true);
      if (role === 'statement' && LOG_LEVEL.test(method)) writes.add(Shared.Output);
      else if (role || CHANGES_RECEIVER.test(method)) change();
      if (role === 'statement' && WRITES_FILE.test(method)) writes.add(Shared.Process);
    } else if (name !== '' && !rules.ignored.test(name)) {
      const isStatement = role === 'statement';
      const isImported = importBinding(visit.file, path[0]!.name) !== undefined;
      if (rules.prints.test(name)) writes.add(Shared.Output);
      else if (isStatement && rules.declaresTests.test(name)) writes.add(Shared.Registry);
      else if (rules.changesArgument.test(name)) this.#changeArgument(run, visit, operation, writes);
      else if (isStatement || rules.changesProcess.test(name)) writes.add(outsideState);
      else if (isImported && !operation.isPure && !onlyMakesValue(rules, name)) footprint.mayRead.add(Shared.Process);
    }
  }

  /** The members of an object literal are no symbols. */
  #followMember(
    run: Run,
    visit: Visit,
    { kind, path }: Operation,
    symbols: SymbolId[][],
    isConditional: boolean,
  ): void {
    const { program } = this.#graph;
    const at = symbols.findLastIndex((some) => some.some((it) => program.definition(it).kind === 'variable'));
    const isOwn = path[0]!.name === 'this' && visit.member !== undefined;
    const name = path[isOwn ? 1 : at + 1]?.name;
    if (at < 0 && !isOwn) return;
    const holder = isOwn ? visit : this.#bodyOf(symbols[at]![0]!, isConditional);
    const members = name === undefined ? this.#rules.conversions : [`get ${name}`, ...(kind === 'read' ? [] : [name])];
    for (const member of members) run.pending.push({ ...holder, member });
  }

  #changeArgument(run: Run, visit: Visit, call: Operation, writes: Set<State>): void {
    const { file } = visit;
    const operations = this.#operationsIn(file, { start: call.subject.end, end: call.end });
    const first = operations.find(({ kind }) => kind !== 'await');
    if (!first) return;
    const [symbol] = this.#symbolsAt(file, first).flat();
    if (symbol !== undefined) writes.add(this.#stateOf(symbol));
    else if (!placesIn(this.#graph, file).free.has(first.path[0]!.at))
      run.changesBorrowed ||= first.head === 'borrowed';
    else if (call.role && !this.#rules.exports.test(first.path[0]!.name)) writes.add(Shared.Process);
  }

  /** Runs what a call of the symbol runs. */
  #follow(run: Run, symbol: SymbolId, isConditional: boolean, depth?: number): void {
    const { program, hierarchy } = this.#graph;
    const { kind } = program.definition(symbol);
    if (kind === 'class') {
      for (const member of constructionOf(this.#rules, this.#graph, symbol)) {
        // These fields get their values with the class.
        const isOfClass = this.#isSharedField(member) || this.#rules.hasClassFields;
        if (program.definition(member).kind !== 'field' || !isOfClass)
          run.pending.push({ ...this.#bodyOf(member, isConditional), depth: 1 });
      }
    } else if (isCallableKind(kind)) {
      for (const it of [symbol, ...hierarchy.overriding(symbol)])
        run.pending.push({ ...this.#bodyOf(it, isConditional), ...(depth && { depth }) });
    } else if (kind === 'variable') {
      // It holds a function that was made elsewhere, and may keep a state of its own.
      const { file, span } = this.#bodyOf(symbol, isConditional);
      const makers = this.#operationsIn(file, span).flatMap((it) =>
        it.depth ? [] : this.#symbolsAt(file, it).at(-1)!,
      );
      for (const it of [symbol, ...makers.filter((maker) => isCallableKind(program.definition(maker).kind))])
        run.pending.push({ ...this.#bodyOf(it, isConditional), depth: it === symbol ? 1 : Infinity });
    }
  }

  #bodyOf(symbol: SymbolId, isConditional: boolean): Visit {
    const { program } = this.#graph;
    const span = program.definition(symbol);
    const { nameStart: start, end } = span;
    const depth = span.flags & DefinitionFlag.Local ? Infinity : 1;
    return { file: program.fileOf(symbol), span: { start, end }, depth, isConditional };
  }

  /** The repository's symbols behind each part of the operation's path. */
  #symbolsAt(file: SourceFile, { path, kind, depth }: Operation): SymbolId[][] {
    const { symbols } = placesIn(this.#graph, file);
    // In Python, to assign a top-level name again may be to declare it again.
    const isRebinding = kind === 'write' && path.length === 1 && (depth === 0 || this.#isDefinedAt(file, path[0]!));
    return path.map(
      ({ name, at }) => symbols.get(at) ?? (isRebinding ? [...this.#graph.program.topLevel(file, name)] : []),
    );
  }

  #isDefinedAt(file: SourceFile, { name, at }: Operation['path'][number]): boolean {
    const { program } = this.#graph;
    return program.topLevel(file, name).some((it) => program.definition(it).nameStart === at);
  }

  #stateOf(symbol: SymbolId): SymbolId {
    const { program } = this.#graph;
    const parent = program.parent(symbol);
    if (parent !== NO_SYMBOL) return this.#stateOf(parent);
    return program.topLevel(program.fileOf(symbol), program.definition(symbol).name)[0] ?? symbol;
  }

  #isMutable(symbol: SymbolId): boolean {
    const { program } = this.#graph;
    const { kind } = program.definition(symbol);
    if (kind === 'class') return program.children(symbol).some((it) => this.#isSharedField(it));
    return kind === 'variable' && !/^[\s=]*(?:[-\d'"`]|(?:true|false)\b)/i.test(sourceOf(this.#graph, symbol).body);
  }

  #isSharedField(symbol: SymbolId): boolean {
    const { kind, flags } = this.#graph.program.definition(symbol);
    return kind === 'field' && (flags & DefinitionFlag.Static) !== 0;
  }

  #operationsIn(file: SourceFile, span: Span): Operation[] {
    return file.role === 'prelude' ? [] : beginningIn(this.#operationsOf(file).operations, span);
  }

  /** The functions and methods that each computed name could mean, in the order of the file. */
  readonly #computedIn = memoize((file: SourceFile) =>
    boundReferences(this.#graph, file, 'possible')
      .filter(({ expr }) => file.expressions.op(expr) === Op.Computed)
      .filter(({ symbol }) => isCallableKind(this.#graph.program.definition(symbol).kind))
      .map(({ offset, symbol }) => ({ start: offset, symbol }))
      .sort((a, b) => a.start - b.start),
  );
}

/** The names by which other code meets an assignment to something outside: its module, and what it sets. */
function patchesOf(name: string): State[] {
  const parts = name.split('.').filter((it) => /^[\w$]/.test(it));
  return [...parts.slice(0, 1), ...parts.slice(1).slice(-1)].map((it) => `patched ${it}` as const);
}
