// The order in which Go initialises a package: its variables, each as soon as it can be, and then its init functions.

import { type Span, TOP_LEVEL } from '@reforge/parser/internal';
import { append, closure, memoize } from '../../../base/collections.ts';
import { compareText, folderOf } from '../../../base/paths.ts';
import { declaredIn } from '../../../edit/loading/places.ts';
import { type Step, stepOf, type Trace } from '../../../edit/loading/steps.ts';
import type { Move } from '../../../edit/move/move.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import type { CodeReader } from '../../contract/loading.ts';
import { type GoPackage, packagesOf } from '../packages.ts';
import { PackageGraph } from './program-order.ts';

interface Declaration {
  file: SourceFile;
  isInit: boolean;
  symbols: SymbolId[];
  step: Step;
}

/** Of the one package, if the code stays in it. Otherwise imports change, and with them the order of whole programs. */
export function traces(move: Move, reader: CodeReader, after: Graph): Trace[] {
  const { graph, from, to } = move;
  const packages = packagesOf(graph.program);
  const own = packages.of(from);
  const contentOf = memoize((home: GoPackage) => {
    const files = home.files.filter((it) => it.role !== 'test' || (from.role === 'test' && home === own));
    const declarations = files.flatMap((file) => declarationsIn(graph, file, reader));
    return { declarations, needs: dependencies(graph, files, declarations) };
  });
  const needs = (it: Declaration) => contentOf(packages.of(it.file)).needs(it);
  const isMoved = ({ file, symbols }: Declaration) =>
    (move.isMerge && file === from) || symbols.some((it) => move.symbols.has(it));
  const pathAfter = (it: Declaration) => (isMoved(it) ? to : move.newPath(it.file.path));
  // The compiler takes files by name, and moved code goes at the end of its new one.
  const rearranged = (declarations: readonly Declaration[]) =>
    inOrder(
      declarations.toSorted(
        (a, b) => compareText(pathAfter(a), pathAfter(b)) || Number(isMoved(a)) - Number(isMoved(b)),
      ),
      needs,
    );
  const stepsBefore = memoize((home: GoPackage) => inOrder(contentOf(home).declarations, needs));
  if (folderOf(to) === folderOf(from.path))
    return [{ start: from, before: stepsBefore(own), after: rearranged(contentOf(own).declarations) }];

  const [then, now] = [new PackageGraph(graph), new PackageGraph(after)];
  const stepsAfter = memoize(({ built }: GoPackage) => {
    const origins = built.flatMap(({ path }) => graph.program.fileAt(move.oldPath(path)) ?? []);
    const declarations = [...new Set([own, ...origins.map((it) => packages.of(it))])].flatMap(
      (it) => contentOf(it).declarations,
    );
    return rearranged(declarations.filter((it) => built.some(({ path }) => path === pathAfter(it))));
  });
  const builtSteps = memoize((home: GoPackage) =>
    inOrder(
      contentOf(home).declarations.filter(({ file }) => home.built.includes(file)),
      needs,
    ),
  );
  const unsure = (move.folder ? [] : packagesOf(after.program).all).filter((home) => {
    const old = packages.all.find(({ folder, name }) => folder === home.folder && name === home.name);
    return !old || then.librariesOf(old) !== now.librariesOf(home);
  });
  return then.starts().flatMap((start) => {
    const files = start.built.flatMap(({ path }) =>
      path === from.path && !move.folder && start.built.length > 1
        ? []
        : (after.program.fileAt(move.newPath(path)) ?? []),
    );
    if (!files[0]) return [];
    const before = then.orderFrom(start).flatMap(builtSteps);
    const orders = now.ordersFrom(packagesOf(after.program).of(files[0]), unsure);
    return orders.map((order) => ({ start: start.built[0]!, before, after: order.flatMap(stepsAfter) }));
  });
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
