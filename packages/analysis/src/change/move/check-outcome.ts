// Holds a move against the graph as it would be: each name means what it meant, and no cycle is new.

import { isListing, Op, Use } from '@reforge/parser/internal';
import { groupBy, memoize } from '../../base/collections.ts';
import { type Move, refuse } from '../../edit/move/move.ts';
import { boundReferences } from '../../graph/bound-uses.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import { lineOf, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Moving } from '../../languages/contract/moving.ts';
import { supportOf } from '../../languages/index.ts';
import { previewOf } from '../plan/plan.ts';
import { checkCycles } from './cycles.ts';
import { checkLoading, checkRole } from './loading.ts';

/** Closes the move, and returns the graph as it would be. Refuses if that could not be parsed or loaded. */
export async function outcomeOf(moving: Moving, move: Move, allowsPackageCycle: boolean): Promise<Graph> {
  const changed = move.close();
  const { graph: after } = await previewOf(move.draft);
  for (const file of changed.flatMap((path) => after.program.fileAt(path) ?? [])) {
    const gap = file.facts.gaps[oldFile(move, file)?.facts.gaps.length ?? 0];
    const place = gap && `${move.show(file.path)} would not parse at line ${lineOf(file, gap.start)}`;
    if (place) refuse(place, 'keep the extension, or make this move yourself');
  }
  checkCycles(moving, move, after, allowsPackageCycle);
  moving.checkOutcome?.(move, after);
  return after;
}

export function reviewOutcome(move: Move, after: Graph): void {
  checkImports(move, after);
  checkBindings(move, after);
  if (move.symbols.size > 0) checkWholeModules(move, after);
  if (move.paths.size > 0) checkRole(move, after);
  else if (supportOf(move.from.language).loading.unit === 'module') checkLoading(move, after);
}

function oldFile(move: Move, { path }: SourceFile): SourceFile | undefined {
  return move.graph.program.fileAt(move.oldPath(path));
}

export function checkImports(move: Move, after: Graph): void {
  const { graph: before, draft, from } = move;
  const { loading } = supportOf(from.language);
  const unresolved = (graph: Graph, file: SourceFile) =>
    file.facts.imports.filter((_, at) => graph.importTargets(file)[at]!.kind === 'unresolved');
  const matched = (graph: Graph, file: SourceFile) =>
    graph
      .importTargets(file)
      .flatMap((it, at) => (isPattern(file, at) && 'files' in it ? it.files.map(({ path }) => ({ path, at })) : []));
  for (const file of after.files.filter(({ family }) => family === from.family)) {
    const old = oldFile(move, file);
    const isDestination = file.path === move.to && move.symbols.size > 0;
    const known = [old, isDestination && from].flatMap((it) => (it ? unresolved(before, it) : []));
    const broken = unresolved(after, file).filter((it) => !known.some(({ specifier }) => specifier === it.specifier));
    for (const { specifier, start } of unresolved(after, file).length > known.length ? broken : [])
      draft.review(old?.path ?? file.path, lineOf(file, start), `${specifier} would lead nowhere`);
    if (!old) continue;
    const leadsHere = (at: number) =>
      !isPattern(file, at) &&
      after.importEdges(file).some(({ to, imports }) => to.path === move.to && imports.includes(at));
    for (const [at, { specifier, start }] of before.tree.has(move.to) ? [] : old.facts.imports.entries()) {
      // Whether a standard module is hidden depends on the search path, and is settled with the module's name.
      const isStandard = loading.unit === 'module' && loading.searchPath && loading.isStandard(specifier);
      const isOutside = !isStandard && ['external', 'asset'].includes(before.importTargets(old)[at]!.kind);
      if (isOutside && file.facts.imports.some((it, now) => it.specifier === specifier && leadsHere(now)))
        refuse(
          `${move.target} would hide the ${specifier} that ${move.show(old.path)}:${lineOf(old, start)} imports`,
          'choose another name',
        );
    }
    const [then, now] = [matched(before, old), matched(after, file)];
    const review = (at: number, reason: string) => {
      const { start, specifier } = old.facts.imports[at]!;
      move.review(old.path, start, `${specifier} ${reason}`);
    };
    for (const { path, at } of then)
      if (move.paths.has(path)) {
        const isMatched = now.some((it) => it.path === move.newPath(path));
        review(
          at,
          isMatched ? `would know ${move.show(path)} by another name` : `would no longer load ${move.show(path)}`,
        );
      }
    const left = move.symbols.size > 0 && then.find(({ path }) => path === from.path);
    if (left && !now.some(({ path }) => path === move.to))
      review(left.at, `loads ${move.source}, and would not load ${move.target}`);
    const gained = now.find(({ path }) => path === move.to);
    if (gained && then[0] && !then.some(({ path }) => move.newPath(path) === move.to))
      review(then[0].at, `would load ${move.target} too`);
  }
}

/** Code that is handed a module may go through all its names. */
function checkWholeModules(move: Move, after: Graph): void {
  const namesIn = (graph: Graph, file: SourceFile) => {
    const names = new Map<string, number>();
    for (const { symbol, offset, use, expr } of boundReferences(graph, file, 'possible'))
      if (use === Use.Value && file.expressions.op(expr) === Op.Name)
        names.set(graph.program.definition(symbol).name, offset);
    return names;
  };
  for (const old of move.files.filter(({ path }) => path !== move.from.path && path !== move.to)) {
    const file = after.program.fileAt(old.path);
    if (!file) continue;
    const [then, now] = [namesIn(move.graph, old), namesIn(after, file)];
    const odd = [...then.keys(), ...now.keys()].find((it) => then.has(it) !== now.has(it));
    const [first] = then.values();
    if (odd && first !== undefined)
      move.review(
        old.path,
        then.get(odd) ?? first,
        `this takes a module as a whole, which would ${then.has(odd) ? 'lose' : 'gain'} ${odd}`,
      );
  }
}

/** Each use of a symbol, as a key that says whose file uses which symbol, in the terms of after the move. */
export function checkBindings(move: Move, after: Graph): void {
  const { graph: before, from, to, symbols } = move;
  // Code passes between the two files, so they count as one.
  const placeOf = (path: string) => (symbols.size > 0 && path === from.path ? to : path);
  const usesIn = (graph: Graph, pathOf: (path: string) => string) => {
    const keyOf = memoize(
      (symbol: SymbolId) => `${placeOf(pathOf(graph.program.fileOf(symbol).path))}#${qualifiedName(graph, symbol)}`,
    );
    const files = graph.files.filter(({ family }) => family === from.family);
    const uses = files.flatMap((file) =>
      boundReferences(graph, file).flatMap(({ symbol, offset, use, expr }) => {
        const { expressions, facts } = file;
        if (isListing(use) || graph.program.fileOf(symbol).role === 'prelude') return [];
        // A look-up among all of a module's names counts as a use of every import.
        if (expressions.op(expr) === Op.Import && facts.imports[expressions.importIndex(expr)]!.alias) return [];
        return { key: `${placeOf(pathOf(file.path))}\0${keyOf(symbol)}`, file, symbol, offset };
      }),
    );
    return groupBy(uses, ({ key }) => key);
  };
  const [then, now] = [usesIn(before, (it) => move.newPath(it)), usesIn(after, (it) => it)];
  for (const [key, uses] of then) {
    if (uses.length <= (now.get(key)?.length ?? 0)) continue;
    const { file, symbol, offset } = uses[0]!;
    const home = move.show(before.program.fileOf(symbol).path);
    move.review(file.path, offset, `${qualifiedName(before, symbol)} may no longer mean the one from ${home}`);
  }
  for (const [key, uses] of now) {
    const { file, symbol, offset } = uses[0]!;
    const home = after.program.fileOf(symbol);
    if (then.has(key) || after.program.definition(symbol).parent >= 0 || (home.path !== to && file.path !== to))
      continue;
    const old = oldFile(move, file);
    const { name } = after.program.definition(symbol);
    const links = old && before.links(old);
    // What it could have meant before, it may now be seen to mean.
    if (links?.loose.has(name) || links?.possible.symbols.some((it) => before.program.definition(it).name === name))
      continue;
    const reason = `${qualifiedName(after, symbol)} would now mean the one from ${move.show(home.path)}`;
    move.draft.review(old?.path ?? file.path, lineOf(file, offset), reason);
  }
}
