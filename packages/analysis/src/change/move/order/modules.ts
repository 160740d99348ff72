// Follows the loading of scripts and Python modules, in which an import runs a file's statements once.
import { isBuiltin } from 'node:module';
import type { Import, Span } from '@reforge/parser';
import { append, groupBy, memoize } from '../../../base/collections.ts';
import { folderOf, joinPath } from '../../../base/paths.ts';
import { metadataIn } from '../../../edit/loading/hidden-calls.ts';
import { filesLoadedWith, hasOnlyDeclarations, isDeclared } from '../../../edit/loading/imports.ts';
import { isStandardModule } from '../../../edit/loading/known-packages.ts';
import { Shared } from '../../../edit/loading/outside-calls.ts';
import { outsideEffects } from '../../../edit/loading/outside-modules.ts';
import { keepsImportsInPlace } from '../../../edit/loading/settings.ts';
import { walkLoading } from '../../../edit/loading/walk.ts';
import type { Move } from '../../../edit/move/move.ts';
import { beginningIn } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { copying } from './copies.ts';
import { Footprint, type Footprints } from './footprints.ts';
import { registersItself } from './registration.ts';
import { declaredIn } from './spans.ts';
import { loadingEdges, loadsAtOnce, startsAbove } from './starts.ts';
import { numbering, type OperationsIn, type Part, type Step, stepOf, type Trace } from './steps.ts';

/** What a file does next: it loads another, or takes a step. */
interface Item {
  next: SourceFile | Step;
  /** It runs only in the file at which the program starts. */
  isForMain: boolean;
}

const MAIN_GUARD = /^if\s*\(?\s*(?:__name__\s*==\s*['"]__main__|require\.main\s*===?\s*module|import\.meta\.main)/;
const ONLY_IMPORTS =
  /^(?:(?:import|from)\b(?!\()|export\s*(?:type\s*)?[{*]|if (?:\w+\.)?TYPE_CHECKING:|(?:(?:const|let|var)\b[^=]*=\s*)?require\([^)]*\)(?:\.[\w$]+)?\s*;?$)/;
const FOR_EFFECT = /^(?:import\s*['"]|require\([^)]*\);?$)/;

export function moduleTraces(
  move: Move,
  after: Graph,
  operationsIn: OperationsIn,
  footprints: Footprints,
): Iterable<Trace> {
  const then = new Modules(move, move.graph, operationsIn, footprints);
  const now = new Modules(move, after, operationsIn, footprints, then);
  const counterpart = (file: SourceFile) => after.program.fileAt(move.newPath(file.path));
  const changed = move.context().files.filter((file) => {
    const other = counterpart(file);
    return !other || (move.isChanged(file.path) && then.outline(file) !== now.outline(other));
  });
  return (function* () {
    // Programs that load the same files in the same order differ in the same way.
    const alike = groupBy(startsAbove(move, changed), (it) => (move.isChanged(it.path) ? it : then.prelude(it)));
    for (const starts of alike.values()) {
      const start = starts.find(({ role }) => role !== 'test') ?? starts[0]!;
      const other = counterpart(start);
      if (other) yield { start, before: then.trace(start), after: now.trace(other) };
    }
  })();
}

class Modules {
  readonly #move: Move;
  readonly #graph: Graph;
  readonly #operationsIn: OperationsIn;
  readonly #footprints: Footprints;
  /** For the graph after the move: the one before, whose steps it takes over. */
  readonly #before: Modules | undefined;

  constructor(move: Move, graph: Graph, operationsIn: OperationsIn, footprints: Footprints, before?: Modules) {
    this.#move = move;
    this.#graph = graph;
    this.#operationsIn = operationsIn;
    this.#footprints = footprints;
    this.#before = before;
  }

  trace(start: SourceFile): Step[] {
    const steps = new Map<string, Step>();
    const first = filesLoadedWith(this.#graph, start).map((next) => ({ next, isForMain: false }));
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
    const all = [...filesLoadedWith(this.#graph, file), ...this.#itemsOf(file).map(({ next }) => next)];
    return all.map((it) => ('key' in it ? it.key : this.#oldPath(it))).join('\0');
  }

  /** What a start does until it has loaded its last file. Nothing after that can be displaced. */
  prelude(start: SourceFile): string {
    const items = this.#itemsOf(start).map(({ next }) => next);
    const lead = items.slice(start.language === 'python' ? 1 : 0, items.findLastIndex((it) => !('key' in it)) + 1);
    const packages = filesLoadedWith(this.#graph, start).filter((it) => it !== start);
    return [...packages, ...lead].map((it) => ('key' in it ? it.key : it.path)).join('\0');
  }

  #oldPath({ path }: SourceFile): string {
    return this.#before ? this.#move.oldPath(path) : path;
  }

  readonly #itemsOf = memoize((file: SourceFile): Item[] => {
    const { imports } = file.facts;
    const loading = imports.flatMap((_, at) => (loadsAtOnce(this.#graph, file, at) ? at : []));
    const text = this.#graph.texts.read(file.path);
    const isHoisting = file.family === 'javascript' && !keepsImportsInPlace(this.#graph, file.path);
    const isHoisted = ({ start }: { start: number }) =>
      isHoisting &&
      (hasOnlyDeclarations(file) ||
        isDeclared(this.#graph, file, this.#operationsIn(this.#graph, file).statements, start));
    const placed = loading.map((at) => ({ at, start: imports[at]!.start })).sort((a, b) => a.start - b.start);
    const [hoisted, inPlace] = [placed.filter(isHoisted), placed.filter((it) => !isHoisted(it))];
    const edges = new Map<number, SourceFile[]>();
    for (const { to, imports: behind } of loadingEdges(this.#graph, file))
      for (const at of behind) append(edges, at, to);
    const loadsAt = (at: number, isForMain = false) =>
      [
        ...(edges.get(at)?.flatMap((it) => filesLoadedWith(this.#graph, it, imports[at]!.name === '*')) ??
          this.#outside(file, at, text)),
        ...copying(this.#graph, file, at, this.#oldPath(file)),
      ].map((next) => ({
        next,
        isForMain,
      }));
    const path = this.#oldPath(file);
    const finding = file.language === 'python' ? [{ next: this.#finding(file, path), isForMain: false }] : [];
    const lastImport = inPlace.at(-1)?.start ?? 0;
    const hasHeadOnly = lastImport === 0 || !/^(?!import\b|from\b|[\s#'")])/m.test(text.slice(0, lastImport));
    if (hasHeadOnly && !this.#move.isChanged(path) && !/__main__|\.main\b/.test(text)) {
      const old = this.#move.graph.program.fileAt(path)!;
      const whole = stepOf(path, () =>
        (this.#before ?? this).#statementsOf(old).flatMap((it) => it.step?.parts() ?? []),
      );
      return [
        ...finding,
        ...[...hoisted, ...inPlace].flatMap(({ at }) => loadsAt(at)),
        { next: whole, isForMain: false },
      ];
    }
    const statements = this.#statementsOf(file);
    return [
      ...finding,
      ...hoisted.flatMap(({ at }) => loadsAt(at)),
      ...statements.flatMap(({ span, step, isForMain }) => {
        const loads = beginningIn(inPlace, span).flatMap(({ at }) => loadsAt(at, isForMain));
        return step ? [...loads, { next: step, isForMain }] : loads;
      }),
    ];
  });

  readonly #statementsOf = memoize((file: SourceFile): { span: Span; step?: Step; isForMain: boolean }[] => {
    const { from, to, symbols } = this.#move;
    const path = this.#oldPath(file);
    const text = this.#graph.texts.read(file.path);
    const isParty = symbols.size > 0 && (path === from.path || path === to);
    const numbered = numbering();
    const isModule = (at: number) => this.#graph.evaluator.resolverOf(file).importValue(file, at).kind === 'module';
    const modules = new Set(file.facts.imports.flatMap(({ alias }, at) => (isParty && isModule(at) ? alias : [])));
    // Code comes from the old file, and the steps of both are those from before the move.
    const origins = (isParty && path === to ? [from.path, path] : [path]).flatMap(
      (it) => this.#move.graph.program.fileAt(it) ?? [],
    );
    const before = this.#before;
    const known = new Map(
      origins.flatMap((old) =>
        (before ? before.#statementsOf(old) : []).flatMap(({ step }) =>
          step ? [[step.key.slice(old.path.length + 1), step] as const] : [],
        ),
      ),
    );
    return this.#operationsIn(this.#graph, file).statements.map((span) => {
      const code = text.slice(span.start, span.end);
      const isForMain = MAIN_GUARD.test(code);
      if (ONLY_IMPORTS.test(code)) return { span, isForMain };
      const names = declaredIn(file, span)
        .map((it) => this.#graph.program.definition(it))
        .flatMap(({ kind, name }) => (kind === 'field' || kind === 'method' ? [] : name));
      const name = numbered(isParty ? names.join() || essenceOf(code, modules) : '');
      const step = before ? known.get(name) : stepOf(`${path}\0${name}`, () => [this.#partAt(file, span)]);
      return { span, isForMain, ...(step && { step }) };
    });
  });

  #partAt(file: SourceFile, span: Span): Part {
    const footprint = this.#footprints.of(file, span);
    for (const { symbol } of beginningIn(metadataIn(this.#graph, file), span)) footprint.reads.add(symbol);
    if (registersItself(this.#graph, file, span)) footprint.writes.add(Shared.Registry);
    return { file, span, footprint };
  }

  /** Python finds a module on the search path as it is at that moment. */
  #finding(file: SourceFile, path: string): Step {
    const footprint = new Footprint();
    footprint.mayRead.add(Shared.SearchPath);
    return stepOf(`${path}\0found`, () => [{ file, span: { start: 0, end: 0 }, footprint }]);
  }

  #outside(file: SourceFile, at: number, text: string): (SourceFile | Step)[] {
    const binding = file.facts.imports[at]!;
    const target = this.#graph.importTargets(file)[at]!;
    if (target.kind === 'files' || target.kind === 'package') return [];
    const { specifier } = binding;
    const isStandard = file.language === 'python' ? isStandardModule(specifier) : isBuiltin(specifier);
    const footprint = new Footprint();
    const span = lineAround(text, binding);
    const isForEffect = !isStandard && FOR_EFFECT.test(text.slice(span.start, span.end));
    if (isForEffect)
      footprint.writes.add(/\.(?:s?css|sass|less|styl)$/.test(specifier) ? Shared.Styles : Shared.Process);
    else if (target.kind === 'asset' || isStandard) return [];
    else if (outsideEffects(this.#graph, file, at).length === 0) return [];
    else footprint.mayRead.add(Shared.Process).add(Shared.SearchPath);
    const place = specifier.startsWith('.') ? joinPath(folderOf(file.path), specifier) : specifier;
    const module = file.language === 'python' ? specifier.split('.')[0]! : place;
    return [stepOf(`\0${isForEffect} ${module}`, () => [{ file, span, footprint, library: module }])];
  }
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
