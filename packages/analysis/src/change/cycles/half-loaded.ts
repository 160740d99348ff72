// Finds an import that would newly meet a module which is still loading, and silently take less than it did.
import { closure, memoize, reversed } from '../../base/collections.ts';
import type { Review } from '../../edit/draft.ts';
import { walkLoading } from '../../edit/loading/walk.ts';
import type { Knot } from '../../findings/cycles/import-knots.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { keyOf } from './tangle.ts';

/** `knots` are what is left in `after`. With none left, every module is whole when it is imported. */
export function newlyHalfLoaded(before: Graph, after: View, knots: readonly Knot[]): Review | undefined {
  const { graph } = after;
  const tied = new Set(knots.flatMap(({ imports }) => imports.map(({ file }) => file)));
  const exposed = [...tied].filter((it) => takesPartly(graph, it));
  if (exposed.length === 0) return undefined;
  const [then, now] = [loadsIn(before), loadsIn(graph)];
  const importers = reversed(graph.files, (file) => now(file).map(({ to }) => to));
  const above = closure(exposed, (it) => importers.get(it) ?? []);
  for (const start of [...above].filter((it) => !importers.has(it) || tied.has(it))) {
    const old = before.program.fileAt(start.path);
    const known = new Set(old && earlyImports(old, then).map(({ file, to }) => keyOf(file, to)));
    const early =
      old && earlyImports(start, now).find((it) => exposed.includes(it.file) && !known.has(keyOf(it.file, it.to)));
    if (!early) continue;
    const reason = `this would get ${after.show(early.to.path)} before it has loaded, when ${after.show(start.path)} is loaded`;
    return { file: after.show(early.file.path), line: lineOf(early.file, early.offset), reason };
  }
  return undefined;
}

/** Says where a program got nothing for a name, and gets its value once the cycle is gone. */
export function mendedImports(view: View, knot: Knot): string[] {
  const { graph } = view;
  const exposed = new Set(knot.imports.map(({ file }) => file).filter((it) => takesPartly(graph, it)));
  const loadsOf = loadsIn(graph);
  const importers = reversed(graph.files, (file) => loadsOf(file).map(({ to }) => to));
  const starts = [...closure(exposed, (it) => importers.get(it) ?? [])].filter((it) => !importers.has(it));
  const early = starts.flatMap((it) => earlyImports(it, loadsOf)).filter(({ file }) => exposed.has(file));
  const warnings = early.flatMap(({ file, to, offset, reached }) => {
    const { name } = file.facts.imports.find(({ start }) => start === offset)!;
    const isMissing = to.facts.exports.some((it) => it.name === name && it.start > reached);
    const place = `${view.show(file.path)}:${lineOf(file, offset)}`;
    return isMissing ? `${place} took ${name} before ${view.show(to.path)} had set it, and now gets its value.` : [];
  });
  return [...new Set(warnings)];
}

function takesPartly(graph: Graph, { language, path }: SourceFile): boolean {
  const { loading } = supportOf(language);
  return loading.unit === 'module' && loading.syntax.partialImport.test(graph.texts.read(path));
}

interface Load {
  file: SourceFile;
  to: SourceFile;
  offset: number;
}

function loadsIn(graph: Graph): (file: SourceFile) => Load[] {
  return memoize((file: SourceFile) =>
    graph
      .importEdges(file)
      .filter(({ kind }) => kind === 'runtime')
      .map(({ to, imports }) => {
        const bindings = imports.map((it) => file.facts.imports[it]!);
        return { file, to, offset: bindings.find(({ kind }) => kind === 'runtime')!.start };
      })
      .sort((a, b) => a.offset - b.offset),
  );
}

/** `reached` is the offset at which the imported module stands still. */
function earlyImports(start: SourceFile, loadsOf: (file: SourceFile) => Load[]) {
  const early: (Load & { reached: number })[] = [];
  walkLoading<SourceFile, Load>(start, loadsOf, (load, _, visits) => {
    const visit = visits.get(load.to);
    if (visit && !visit.isDone) early.push({ ...load, reached: loadsOf(load.to)[visit.begun - 1]!.offset });
    return load.to;
  });
  return early;
}
