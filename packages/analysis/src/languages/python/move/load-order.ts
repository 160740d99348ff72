// Follows imports in the order in which Python runs them, to find a name taken from a module that is half loaded.

import escapeRegExp from 'escape-string-regexp';
import { memoizeIn } from '../../../base/collections.ts';
import { walkLoading } from '../../../edit/loading/walk.ts';
import { type Move, refuseCycle } from '../../../edit/move/move.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isCallableKind, type SourceFile } from '../../../graph/resolve/program.ts';
import { loading } from '../loading/index.ts';

/** The graph of imports has no edge to the packages above a module, which load before it. */
export function checkLoadOrder(move: Move, after: Graph): void {
  const moved = after.program.fileAt(move.to)!;
  const rest = after.program.fileAt(move.from.path);
  // Whatever is in a loop with the moved code is loaded by it.
  const edited = after.files.filter(
    ({ path, family }) => family === moved.family && move.isChanged(move.oldPath(path)),
  );
  const entries = new Set([moved, rest, ...edited].flatMap((it) => (it ? load(after, it).loaded : [])));
  let isWidened = false;
  for (const entry of entries) {
    const { failure } = load(after, entry);
    // A module that could never be loaded first says nothing, so the programs that load it later are followed too.
    if (failure && !isWidened) {
      isWidened = true;
      for (const it of after.files) if (it.language === 'python') entries.add(it);
    }
    const old = move.graph.program.fileAt(entry === moved ? move.from.path : move.oldPath(entry.path));
    if (!failure || (old && load(move.graph, old).failure)) continue;
    const loop = failure.loop.map(({ path }) => move.show(path)).join(' -> ');
    refuseCycle(
      `importing ${move.show(entry.path)} would ask for ${failure.name} before it is defined: ${loop}`,
      'choose another place',
    );
  }
}

/** An import loads its files, and then takes a name from the last. */
type Step = { start: number } & (
  | { loads: SourceFile }
  | { name: string; target: SourceFile; dotted: string | undefined }
);

function load(graph: Graph, entry: SourceFile) {
  let failure: { name: string; loop: SourceFile[] } | undefined;
  /** The offset of the import that each module has reached. */
  const reached = new Map<SourceFile | null, number>();
  const first = loading.filesLoadedWith(graph, entry).map((loads) => ({ start: 0, loads }));
  // Null stands for whatever imports the entry.
  const visits = walkLoading<SourceFile | null, Step>(
    null,
    (file) => (file ? stepsOf(graph, file) : first),
    (step, visit, soFar) => {
      reached.set(visit.module, step.start);
      if ('loads' in step) return step.loads;
      const { name, target, dotted } = step;
      const isRunning = (file: SourceFile) => !soFar.get(file)!.isDone;
      // A module becomes an attribute of its package only once it has run.
      const attributes = dotted ? loading.filesLoadedWith(graph, target).slice(1 - dotted.split('.').length) : [];
      const isEarly = isRunning(target) && reached.get(target)! < boundAt(graph, target, name);
      const asked = attributes.find(isRunning) ?? (isEarly ? target : undefined);
      if (failure || !asked) return undefined;
      const between: SourceFile[] = [];
      for (let it = visit; it.module !== asked; it = it.from!) between.push(it.module!);
      failure = { name: dotted ?? name, loop: [asked, ...between.reverse(), asked] };
      return undefined;
    },
  );
  return { loaded: [...visits.keys()].filter((it) => it !== null), failure };
}

const stepsOf = memoizeIn((graph: Graph, file: SourceFile) =>
  file.facts.imports.flatMap(({ start, name, kind }, at): Step[] => {
    const found = graph.importTargets(file)[at]!;
    const target = kind === 'runtime' && found.kind === 'files' && found.files[0];
    const isModule =
      target &&
      [`/${name}.py`, `/${name}/__init__.py`].some((it) => target.path.endsWith(it)) &&
      !file.facts.imports[at]!.specifier.endsWith(name);
    if (!target || (target === file && !isBoundElsewhere(graph, file, at))) return [];
    const loads = loading.filesLoadedWith(graph, target).map((it) => ({ start, loads: it }));
    return [...loads, { start, name: isModule ? '' : name, target, dotted: dottedUse(graph, file, at) }];
  }),
);

/** A package may import from itself a compiled module, which no line of it binds. */
function isBoundElsewhere(graph: Graph, file: SourceFile, at: number): boolean {
  const { imports } = file.facts;
  const { name } = imports[at]!;
  const isImported =
    imports.some(({ alias }, other) => other !== at && alias === name) || imports.some((it) => it.name === '*');
  return isImported || graph.program.topLevel(file, name).length > 0;
}

/** For `import a.b`: that name, if code outside every function goes through it. */
function dottedUse(graph: Graph, file: SourceFile, at: number): string | undefined {
  const { imports, definitions } = file.facts;
  const { name, alias, specifier } = imports[at]!;
  if (name || !specifier.startsWith(`${alias}.`)) return undefined;
  const bodies = definitions.filter(({ kind }) => isCallableKind(kind));
  const use = new RegExp(`^(?![ \\t]*(?:import|from)\\b)[^#\\n]*\\b${escapeRegExp(specifier)}\\.`, 'gm');
  const ends = [...graph.texts.read(file.path).matchAll(use)].map((it) => it.index + it[0].length);
  return ends.some((end) => !bodies.some((it) => it.signatureEnd < end && end < it.end)) ? specifier : undefined;
}

/** 0 for a name that the module is not seen to bind. */
function boundAt({ program }: Graph, file: SourceFile, name: string): number {
  // A star takes only what is there so far.
  if (name === '*') return Math.max(0, ...program.topLevel(file).map((it) => program.definition(it).end));
  const spans = [
    ...program.topLevel(file, name).map((it) => program.definition(it)),
    ...file.facts.imports.filter(({ alias }) => alias === name),
  ];
  return name && spans.length > 0 ? Math.min(...spans.map(({ end }) => end)) : 0;
}
