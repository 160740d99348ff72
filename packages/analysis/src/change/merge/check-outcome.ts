// Holds a merge to what it was meant to do, in the graph as it would be.
import { type Span, TOP_LEVEL } from '@reforge/parser/internal';
import { refuse, type Shared } from '../../edit/merge/copy.ts';
import { usesOf } from '../../edit/references.ts';
import { importsOf } from '../../edit/remove/site.ts';
import { beginningIn, contains } from '../../edit/text/spans.ts';
import { importKnots } from '../../findings/cycles/import-knots.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { isEntry } from './homes.ts';
import { importKey, meaningOf } from './meanings.ts';
import type { Needs } from './needs.ts';
import { freeNames } from './pages.ts';

export interface Intent {
  shared: Shared;
  home: string;
  needs: Needs;
  /** The files that call the shared function. */
  callers: ReadonlySet<string>;
  changed: readonly string[];
}

const ELSEWHERE = 'name another file as to';

export function checkOutcome(view: View, after: Graph, intent: Intent): void {
  const before = view.graph;
  for (const file of intent.changed.flatMap((it) => after.program.fileAt(it) ?? [])) checkFile(view, after, file);
  const home = after.program.fileAt(intent.home)!;
  const shown = view.show(home.path);
  const isFoundByPath =
    supportOf(home.language).loading.unit === 'module' &&
    importsOf(after, home).some(({ file, index }) => isPattern(file, index) || !intent.changed.includes(file.path));
  if (!before.tree.has(home.path) && (isEntry(after, home) || isFoundByPath))
    refuse(`a framework, or an import that means something else, would load ${shown} by its path`, ELSEWHERE);
  const knot = importKnots(after).find(
    ({ units }) => !importKnots(before).some((old) => units.every((it) => old.units.includes(it))),
  );
  if (knot)
    refuse(`with the function in ${shown}, ${knot.units.slice(0, 4).join(', ')} would import each other`, ELSEWHERE);
  checkFunction(view, after, home, intent);
}

function checkFile(view: View, after: Graph, file: SourceFile): void {
  const before = view.graph;
  const old = before.program.fileAt(file.path);
  const place = (offset: number) => `${view.show(file.path)}:${lineOf(file, offset)}`;
  const gap = file.facts.gaps[old?.facts.gaps.length ?? 0];
  if (gap) refuse(`${place(gap.start)} would not parse`);
  const unresolved = (graph: Graph, it: SourceFile) =>
    it.facts.imports.filter((_, at) => graph.importTargets(it)[at]!.kind === 'unresolved');
  const known = new Set(
    before.files.flatMap((it) => (it.family === file.family ? unresolved(before, it) : [])).map((it) => it.specifier),
  );
  const broken = unresolved(after, file).find(({ specifier }) => !known.has(specifier));
  if (broken) refuse(`${broken.specifier} would lead nowhere in ${view.show(file.path)}`, ELSEWHERE);
  if (!old) return;
  const isBound = (graph: Graph, it: SourceFile, use: { name: string; start: number }) => {
    const { symbols, imports } = meaningOf({ graph, file: it }, use);
    return symbols.length + imports.length > 0;
  };
  const bound = new Map<string, boolean>();
  for (const use of freeNames(old)) if (bound.get(use.name) !== false) bound.set(use.name, isBound(before, old, use));
  const lost = freeNames(file).find((it) => bound.get(it.name) && !isBound(after, file, it));
  if (lost) refuse(`${lost.name} would mean nothing at ${place(lost.start)}`);
}

/** Each of its free names means what it did, and each caller reaches it. */
function checkFunction(view: View, after: Graph, home: SourceFile, { shared, needs, callers }: Intent): void {
  const { name, lead, level } = shared;
  if (level === 'local') return;
  const isShared = ({ name: own, kind, parent }: SourceFile['facts']['definitions'][number]) =>
    own === name && (level === 'member' || (parent === TOP_LEVEL && kind !== 'method') || shared.indent !== '');
  const indexes = home.facts.definitions.flatMap((it, at) => (isShared(it) ? at : []));
  const reaches = (at: number) => {
    const users = new Set(usesOf(after, home.firstSymbol + at).map(({ file }) => file.path));
    return [...callers].every((it) => users.has(it));
  };
  const index = indexes.find(reaches);
  if (index === undefined) refuse(`not every caller would reach ${name} in ${view.show(home.path)}`, ELSEWHERE);
  if (level === 'member') return;
  const definition = home.facts.definitions[index]!;
  const odd = beginningIn(freeNames(home), definition).find((use) => {
    const { key } = meaningOf({ graph: after, file: home }, use);
    const isOfAddedType =
      !needs.meanings.has(use.name) && shared.added.some(({ type }) => type.text.includes(use.name));
    return use.name !== name && needs.meanings.get(use.name) !== key && !isOfAddedType;
  });
  if (odd) refuse(`${odd.name} would mean something else in ${view.show(home.path)}`, ELSEWHERE);
  const importsIn = (graph: Graph, file: SourceFile, span: Span) =>
    file.facts.imports.flatMap(({ start }, at) => (contains(span, start) ? importKey(graph, file, at) : [])).join();
  if (importsIn(after, home, definition) !== importsIn(view.graph, lead.page.file, lead.form))
    refuse(`an import inside the function would lead elsewhere from ${view.show(home.path)}`, ELSEWHERE);
}
