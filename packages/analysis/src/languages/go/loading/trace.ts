// The order in which Go initialises a package: its variables, each as soon as it can be, and then its init functions.

import { type Span, TOP_LEVEL } from '@reforge/parser/internal';
import { append, closure, memoize } from '../../../base/collections.ts';
import { folderOf } from '../../../base/paths.ts';
import { declaredIn } from '../../../edit/loading/places.ts';
import { type Step, stepOf, type Trace } from '../../../edit/loading/steps.ts';
import type { Move } from '../../../edit/move/move.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import type { CodeReader } from '../../contract/loading.ts';

interface Declaration {
  file: SourceFile;
  isInit: boolean;
  symbols: SymbolId[];
  step: Step;
}

export function trace(move: Move, reader: CodeReader): Trace {
  const { graph, from, to } = move;
  const files = move.files
    .filter((it) => folderOf(it.path) === folderOf(from.path) && it.facts.packageName === from.facts.packageName)
    .filter((it) => it.role !== 'test' || from.role === 'test');
  const declarations = files.flatMap((file) => declarationsIn(graph, file, reader));
  const needs = dependencies(graph, files, declarations);
  // What leaves the package is reviewed by itself.
  const isMoved = ({ file, symbols }: Declaration) =>
    folderOf(to) === folderOf(from.path) &&
    (move.paths.has(file.path) || (move.isMerge && file === from) || symbols.some((it) => move.symbols.has(it)));
  // The compiler takes files by name, and moved code goes at the end of its new one.
  const staying = declarations.filter((it) => !isMoved(it));
  const place = staying.findLastIndex(({ file }) => file.path <= to) + 1;
  const rearranged = staying.toSpliced(place, 0, ...declarations.filter(isMoved));
  return { start: from, before: inOrder(declarations, needs), after: inOrder(rearranged, needs) };
}

function declarationsIn(graph: Graph, file: SourceFile, reader: CodeReader): Declaration[] {
  const text = graph.texts.read(file.path);
  const runs = ({ start, end }: Span) =>
    !/^(?:package|import|type|const|func(?!\s+init\s*\())\b/.test(text.slice(start, end));
  return reader
    .statementsOf(file)
    .filter(runs)
    .map((span) => {
      const isInit = text.startsWith('func ', span.start);
      const symbols = declaredIn(file, span);
      const step = stepOf(`${file.path}\0${span.start}`, () => {
        const footprint = reader.footprintOf(file, span, Number(isInit));
        // The compiler sees to it that a variable has its first value before it is read.
        footprint.defines.clear();
        return [{ file, span, footprint }];
      });
      return { file, isInit, symbols, step };
    });
}

/** The variables that each one names, itself or through the package's functions. */
function dependencies(graph: Graph, files: readonly SourceFile[], declarations: readonly Declaration[]) {
  const { program } = graph;
  const outermost = (symbol: SymbolId): SymbolId =>
    program.parent(symbol) === NO_SYMBOL ? symbol : outermost(program.parent(symbol));
  const named = new Map<SymbolId, SymbolId[]>();
  for (const file of files) {
    for (const { row, symbol } of boundReferences(graph, file)) {
      const owner = file.facts.references.owner(row);
      if (owner !== TOP_LEVEL) append(named, outermost(file.firstSymbol + owner), symbol);
    }
  }
  const bySymbol = new Map(declarations.flatMap((it) => it.symbols.map((symbol) => [symbol, it] as const)));
  return memoize((declaration: Declaration) => {
    const reached = closure(declaration.symbols, (it) => named.get(it) ?? []);
    return [...reached].flatMap((it) => bySymbol.get(it) ?? []).filter((it) => it !== declaration);
  });
}

function inOrder(declarations: readonly Declaration[], needs: (it: Declaration) => Declaration[]): Step[] {
  const waiting = new Set(declarations.filter(({ isInit }) => !isInit));
  const steps: Step[] = [];
  while (waiting.size > 0) {
    let [next] = waiting;
    for (const it of waiting) {
      if (needs(it).some((other) => waiting.has(other))) continue;
      next = it;
      break;
    }
    waiting.delete(next!);
    steps.push(next!.step);
  }
  return [...steps, ...declarations.filter(({ isInit }) => isInit).map(({ step }) => step)];
}
