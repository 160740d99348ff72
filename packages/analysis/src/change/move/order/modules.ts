// Follows the loading of modules, in which an import runs a file's statements once.

import { type Import, type Operations, type Span, Use } from '@reforge/parser/internal';
import { append, closure, derived, groupBy, memoize, reversed } from '../../../base/collections.ts';
import { baseName } from '../../../base/paths.ts';
import { declaredIn } from '../../../edit/loading/places.ts';
import {
  Footprint,
  type Part,
  Shared,
  type State,
  type Step,
  stepOf,
  type Trace,
} from '../../../edit/loading/steps.ts';
import { walkLoading } from '../../../edit/loading/walk.ts';
import type { Move } from '../../../edit/move/move.ts';
import { usesOf } from '../../../edit/references.ts';
import { beginningIn, spanAt } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isPattern } from '../../../graph/imports.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import type { ModuleLoading } from '../../../languages/contract/loading.ts';
import { isAlsoStart } from '../../loading/starts.ts';
import type { Footprints } from './footprints.ts';

/** What a file does next: it loads another, or takes a step. */
interface Item {
  next: SourceFile | Step;
  /** It runs only in the file at which the program starts. */
  isForMain: boolean;
}

export type OperationsIn = (graph: Graph, file: SourceFile) => Operations;

interface Context {
  move: Move;
  loading: ModuleLoading;
  operationsIn: OperationsIn;
  footprints: Footprints;
}

/** The files that some function imports when it is called. */
export const loadedLate = derived(
  (graph: Graph) =>
    new Set(graph.files.flatMap((it) => graph.importEdges(it).flatMap(({ to, kind }) => (kind === 'lazy' ? to : [])))),
);

export function* moduleTraces(context: Context, after: Graph): Iterable<Trace> {
  const { move } = context;
  const then = new Modules(context, move.graph);
  const now = new Modules(context, after, then);
  const counterpart = (file: SourceFile) => after.program.fileAt(move.newPath(file.path));
  const changed = move.files.filter((file) => {
    const other = counterpart(file);
    return !other || (move.isChanged(file.path) && then.outline(file) !== now.outline(other));
  });
  // Programs that load the same files in the same order differ in the same way.
  const alike = groupBy(then.startsAbove(changed), (it) => (move.isChanged(it.path) ? it : then.prelude(it)));
  for (const starts of alike.values()) {
    const start = starts.find(({ role }) => role !== 'test') ?? starts[0]!;
    const other = counterpart(start);
    if (other) yield { start, before: then.trace(start), after: now.trace(other) };
  }
}

class Modules {
  readonly #context: Context;
  readonly #graph: Graph;
  /** For the graph after the move: the one before, whose steps it takes over. */
  readonly #before: Modules | undefined;

  constructor(context: Context, graph: Graph, before?: Modules) {
    this.#context = context;
    this.#graph = graph;
    this.#before = before;
  }

  /** The starts of the programs that load any of `changed`. */
  startsAbove(changed: readonly SourceFile[]): SourceFile[] {
    const [{ move, loading }, graph] = [this.#context, this.#graph];
    const loads = memoize((file: SourceFile) => {
      const edges = graph.importEdges(file).filter(({ imports }) => imports.some((at) => this.#loadsAtOnce(file, at)));
      return [...edges.map(({ to }) => to), ...loading.filesLoadedWith(graph, file)].filter((it) => it !== file);
    });
    const importers = reversed(move.files, loads);
    const above = closure(changed, (it) => importers.get(it) ?? []);
    const starts = [...above].filter((file) => {
      const isImported = importers.get(file)?.some((it) => it.role !== 'test' || file.role === 'test');
      return !isImported || loadedLate(graph).has(file) || isAlsoStart(loading, graph, file);
    });
    const reached = closure(starts, (file) => loads(file).filter((it) => above.has(it)));
    // Any file of a loop that nothing else imports may be the first.
    return [...starts, ...[...above].filter((it) => !reached.has(it))];
  }

  trace(start: SourceFile): Step[] {
    const steps = new Map<string, Step>();
    const first = this.#filesLoadedWith(start).map((next) => ({ next, isForMain: false }));
    // Null stands for whatever runs the start.
    walkLoading<SourceFile | null, Item>(
      null,
      (file) => (file ? this.#itemsOf(file) : first),
      ({ next, isForMain }, { module }) => {
        if (isForMain && module !== start) return undefined;
        if (!('key' in next)) return next;
        if (!steps.has(next.key)) steps.set(next.key, next);
        return undefined;
      },
    );
    return [...steps.values()];
  }

  /** Equal for a file that loads in the same way before and after. */
  outline(file: SourceFile): string {
    const all = [...this.#filesLoadedWith(file), ...this.#itemsOf(file).map(({ next }) => next)];
    return all.map((it) => ('key' in it ? it.key : this.#oldPath(it))).join('\0');
  }

  /** What a start does until it has loaded its last file. Nothing after that can be displaced. */
  prelude(start: SourceFile): string {
    const items = this.#itemsOf(start).map(({ next }) => next);
    const lead = items.slice(this.#context.loading.searchPath ? 1 : 0, items.findLastIndex((it) => !('key' in it)) + 1);
    const packages = this.#filesLoadedWith(start).filter((it) => it !== start);
    return [...packages, ...lead].map((it) => ('key' in it ? it.key : it.path)).join('\0');
  }

  #filesLoadedWith(file: SourceFile, isStar = false): readonly SourceFile[] {
    return this.#context.loading.filesLoadedWith(this.#graph, file, isStar);
  }

  #loadsAtOnce(file: SourceFile, at: number): boolean {
    const isLazy = file.facts.imports[at]!.kind === 'lazy' || isPattern(file, at);
    return !isLazy && this.#context.loading.isLoading(this.#graph, file, at);
  }

  #oldPath({ path }: SourceFile): string {
    return this.#before ? this.#context.move.oldPath(path) : path;
  }

  readonly #itemsOf = memoize((file: SourceFile): Item[] => {
    const { move, loading, operationsIn } = this.#context;
    const { declarations, syntax } = loading;
    const { imports } = file.facts;
    const text = this.#graph.texts.read(file.path);
    const path = this.#oldPath(file);
    const isHoisting = declarations?.areHoisted(this.#graph, file);
    const isHoisted = ({ start }: { start: number }) => {
      if (!declarations || !isHoisting) return false;
      if (declarations.areAll(file)) return true;
      const statement = spanAt(operationsIn(this.#graph, file).statements, start);
      return statement !== undefined && declarations.pattern.test(text.slice(statement.start, statement.end));
    };
    const placed = imports
      .flatMap(({ start }, at) => (this.#loadsAtOnce(file, at) ? { at, start } : []))
      .sort((a, b) => a.start - b.start);
    const [hoisted, inPlace] = [placed.filter(isHoisted), placed.filter((it) => !isHoisted(it))];
    const edges = new Map<number, SourceFile[]>();
    for (const { to, imports: behind } of this.#graph.importEdges(file)) for (const at of behind) append(edges, at, to);
    const loadsAt = ({ at }: { at: number }) => [
      ...(edges.get(at)?.flatMap((it) => this.#filesLoadedWith(it, imports[at]!.name === '*')) ??
        this.#outside(file, at, text)),
      ...(loading.copiesVariables ? this.#copying(file, at) : []),
    ];
    const items = (all: Item['next'][], isForMain = false) => all.map((next) => ({ next, isForMain }));
    // A module is found on the search path as that is at the moment.
    const finding = () =>
      touching(`${path}\0found`, { file, span: { start: 0, end: 0 } }, 'mayRead', Shared.SearchPath);
    const head = [...(loading.searchPath ? [finding()] : []), ...hoisted.flatMap(loadsAt)];
    const lastImport = inPlace.at(-1)?.start ?? 0;
    const hasHeadOnly = lastImport === 0 || !syntax.beyondImports.test(text.slice(0, lastImport));
    if (hasHeadOnly && !move.isChanged(path) && !syntax.mentionsMain.test(text)) {
      const old = move.graph.program.fileAt(path)!;
      const parts = () => (this.#before ?? this).#statementsOf(old).flatMap((it) => it.step?.parts() ?? []);
      return items([...head, ...inPlace.flatMap(loadsAt), stepOf(path, parts)]);
    }
    const rest = this.#statementsOf(file).flatMap(({ span, step, isForMain }) =>
      items([...beginningIn(inPlace, span).flatMap(loadsAt), ...(step ? [step] : [])], isForMain),
    );
    return [...items(head), ...rest];
  });

  readonly #statementsOf = memoize((file: SourceFile): { span: Span; step?: Step; isForMain: boolean }[] => {
    const { move, loading, operationsIn } = this.#context;
    const { from, to, symbols } = move;
    const path = this.#oldPath(file);
    const text = this.#graph.texts.read(file.path);
    const isParty = symbols.size > 0 && (path === from.path || path === to);
    const counts = new Map<string, number>();
    const isModule = (at: number) => this.#graph.importValue(file, at).kind === 'module';
    const modules = new Set(file.facts.imports.flatMap(({ alias }, at) => (isParty && isModule(at) ? alias : [])));
    // Code comes from the old file, and the steps of both are those from before the move.
    const origins = (isParty && path === to ? [from.path, path] : [path]).flatMap(
      (it) => move.graph.program.fileAt(it) ?? [],
    );
    const before = this.#before;
    const known = new Map(
      origins.flatMap((old) =>
        (before ? before.#statementsOf(old) : []).flatMap(({ step }) =>
          step ? [[step.key.slice(old.path.length + 1), step] as const] : [],
        ),
      ),
    );
    return operationsIn(this.#graph, file).statements.map((span) => {
      const code = text.slice(span.start, span.end);
      const isForMain = loading.syntax.mainGuard.test(code);
      if (loading.syntax.onlyImports.test(code)) return { span, isForMain };
      const names = declaredIn(file, span)
        .map((it) => this.#graph.program.definition(it))
        .flatMap(({ kind, name }) => (kind === 'field' || kind === 'method' ? [] : name));
      const label = isParty ? names.join() || essenceOf(code, modules) : '';
      // Equal labels are told apart by their order.
      counts.set(label, (counts.get(label) ?? 0) + 1);
      const name = `${label} ${counts.get(label)}`;
      const step = before ? known.get(name) : stepOf(`${path}\0${name}`, () => [this.#partAt(file, span)]);
      return { span, isForMain, ...(step && { step }) };
    });
  });

  #partAt(file: SourceFile, span: Span): Part {
    const [{ loading, footprints }, graph] = [this.#context, this.#graph];
    const footprint = footprints.of(file, span);
    for (const { symbol } of beginningIn(loading.addedReads(graph, file), span)) footprint.reads.add(symbol);
    if (declaredIn(file, span).some((it) => loading.registersItself(graph, it))) footprint.writes.add(Shared.Registry);
    return { file, span, footprint };
  }

  /** It matters whether an import copies a variable before or after an assignment to it. */
  #copying(file: SourceFile, at: number): Step[] {
    const span = file.facts.imports[at]!;
    const [symbol] = symbolsOf(this.#graph.importValue(file, at));
    if (symbol === undefined || this.#graph.program.definition(symbol).kind !== 'variable') return [];
    if (!usesOf(this.#graph, symbol).some(({ use }) => use === Use.Write)) return [];
    return [touching(`${this.#oldPath(file)}\0copies ${span.alias}`, { file, span }, 'reads', symbol)];
  }

  #outside(file: SourceFile, at: number, text: string): Step[] {
    const { loading, move } = this.#context;
    const binding = file.facts.imports[at]!;
    const { kind } = this.#graph.importTargets(file)[at]!;
    if (kind === 'files' || kind === 'package' || loading.isStandard(binding.specifier)) return [];
    const [span, library] = [lineAround(text, binding), loading.libraryOf(file, binding.specifier)];
    const effect = loading.effectOfImport(text.slice(span.start, span.end), binding.specifier);
    // A style sheet may move with its folder, and then only its name is the same.
    const key = move.folder && kind === 'asset' ? baseName(binding.specifier) : library;
    if (effect) return [touching(`\0effect of ${key}`, { file, span, library }, 'writes', effect)];
    if (kind === 'asset' || loading.outsideEffects(this.#graph, file, at).length === 0) return [];
    return [touching(`\0${library}`, { file, span, library }, 'mayRead', Shared.Process, Shared.SearchPath)];
  }
}

/** A step that does nothing but touch the states. */
function touching(key: string, part: Omit<Part, 'footprint'>, how: 'reads' | 'writes' | 'mayRead', ...states: State[]) {
  return stepOf(key, () => {
    const footprint = new Footprint();
    for (const state of states) footprint[how].add(state);
    return [{ ...part, footprint }];
  });
}

function lineAround(text: string, { start }: Import): Span {
  const from = text.lastIndexOf('\n', start) + 1;
  return { start: from, end: from + /^.*/.exec(text.slice(from, from + 400))![0].trimEnd().length };
}

/** A statement's first line without what a move may change in it: the names of modules, paths and the encoding. */
function essenceOf(code: string, modules: ReadonlySet<string>): string {
  return code
    .split('\n', 1)[0]!
    .replace(/(?<![\w$.])([\w$]+)(?:\.[\w$]+)*\./g, (qualifier, head) => (modules.has(head) ? '' : qualifier))
    .replace(/(['"])[.@~][^'"]*\1|[^!-~]/g, '');
}
