// Which names the imports take from a module, directly or through those that pass on all of it.
import { Op } from '@reforge/parser/internal';
import { closure, derived, memoizeIn } from '../../base/collections.ts';
import { importBinding } from '../../edit/loading/places.ts';
import { usesOf } from '../../edit/references.ts';
import { bindingOf, type ImportAt, importsOf } from '../../edit/remove/site.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

/** The file, and those that pass on all of its exports. */
export const withPassers = memoizeIn((graph: Graph, file: SourceFile) => [
  ...closure([file], (it) => importsOf(graph, it).flatMap((at) => (isStar(at) ? at.file : []))),
]);

/** An import of the whole module counts as taking every name. */
export function isTaken(graph: Graph, file: SourceFile, name: string): boolean {
  return (name === 'default' ? [file] : withPassers(graph, file)).some((it) => {
    const taken = namesTakenFrom(graph, it);
    return taken.has(name) || taken.has('') || matchedByPatterns(graph, file.family).has(it);
  });
}

/** Whether a file that holds the whole module writes the name. Not every way from a module to its member is followed. */
export function isWrittenByHolder(graph: Graph, file: SourceFile, name: string): boolean {
  return withPassers(graph, file).some((it) => namesInHolders(graph, it).has(name));
}

const namesInHolders = memoizeIn(
  (graph: Graph, file: SourceFile) =>
    new Set(takingsFrom(graph, file).flatMap(({ taker, name }) => (name === '' ? taker.facts.names : []))),
);

const namesTakenFrom = memoizeIn(
  (graph: Graph, file: SourceFile) => new Set(takingsFrom(graph, file).map(({ name }) => name)),
);

/** An empty name stands for the whole module. */
function takingsFrom(graph: Graph, file: SourceFile): { taker: SourceFile; name: string }[] {
  const hasDefault = file.facts.exports.some(({ name }) => name === 'default');
  return importsOf(graph, file).flatMap((it) => {
    const { name } = bindingOf(it);
    // Where there is no default export, a default import gets the module itself.
    return isStar(it) ? [] : { taker: it.file, name: name === '*' || (name === 'default' && !hasDefault) ? '' : name };
  });
}

const matchedByPatterns = memoizeIn((graph: Graph, family: string) => {
  const matchedBy = (file: SourceFile) =>
    graph.importTargets(file).flatMap((it, index) => ('files' in it && isPattern(file, index) ? it.files : []));
  return new Set(graph.files.filter((it) => it.family === family).flatMap(matchedBy));
});

function isStar(at: ImportAt): boolean {
  return starsIn(at.file).has(bindingOf(at).start);
}

/** Where each begins. A module that is another as a whole passes on its default too. */
const starsIn = derived(({ facts: { exports } }: SourceFile) => {
  const stars = exports.some(({ name }) => name === '=') ? [] : exports.filter(({ name }) => name === '*');
  return new Set(stars.map(({ start }) => start));
});

/** A framework may import a name by itself, from whichever file exports it. */
export function isUsedWithoutImport(graph: Graph, symbol: SymbolId): boolean {
  return usesOf(graph, symbol).some(({ file, reference }) => {
    const { expressions, facts } = file;
    const expr = facts.references.expr(reference);
    if (file === graph.program.fileOf(symbol) || expressions.op(expr) !== Op.Name) return false;
    return importBinding(file, expressions.name(expr)) === undefined;
  });
}
