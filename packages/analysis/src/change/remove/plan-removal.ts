// Plans the removal of what is unused, and of whatever its going leaves dead or unused. Nothing is written.
import { ReforgeError } from '@reforge/host/internal';
import { compareText } from '../../base/paths.ts';
import { Site } from '../../edit/remove/site.ts';
import { fileSubject, isSameSubject, type Kept, keyOf, type Subject, subjectOf } from '../../edit/remove/subjects.ts';
import type { Confidence } from '../../findings/dead-code/findings.ts';
import { type Selection, select } from '../../findings/selection.ts';
import { findSourceFile, findSymbol } from '../../graph/find-symbol.ts';
import { lineOf, type SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { previewOf } from '../plan/plan.ts';
import { editsOf, keptForLoading, type RemovalEdits, subjectsOf } from './account.ts';
import { Chooser } from './chooser.ts';
import { DependencyChooser } from './dependencies.ts';
import { EntryChooser } from './entry-chooser.ts';
import { excise } from './excise.ts';
import { findUncommitted } from './obstacles.ts';
import type { LockObstacle, Step, Wishes } from './steps.ts';

export interface RemovalOptions extends AnalysisOptions {
  /** Each a name, `Parent.name` or `file#name`. Default: all that is dead. */
  symbols?: readonly string[] | undefined;
  /** Files, folders or globs. What must go with the code in them may lie elsewhere. */
  paths?: readonly string[] | undefined;
  /** Default: `high`. */
  minConfidence?: Confidence | undefined;
  /** These stay, with what they use. */
  keep?: readonly Kept[] | undefined;
  /** These stay too, unless they are named. */
  remembered?: readonly Kept[] | undefined;
  /** Default: every lock file is taken to be one that its package manager can write anew. */
  lockObstacle?: LockObstacle | undefined;
}

/** The edits that remove dead code, and what was kept. */
export interface RemovalPlan extends RemovalEdits {
  kept: Kept[];
  /** What goes, in an order in which nothing goes before its users. */
  steps: Subject[][];
  /** The plan for only the first steps. */
  upTo(count: number): Promise<RemovalEdits>;
}

/** A round rarely frees anything after the fifth. */
const MAX_ROUNDS = 24;

export async function planRemoval(root: string, options: RemovalOptions = {}): Promise<RemovalPlan> {
  const view = await openView(root, options);
  const selection = select(view, { paths: options.paths });
  if (options.symbols?.length === 0)
    throw new ReforgeError('BAD_ARGUMENT', 'symbols is empty', 'name some, or leave it out to remove all dead code');
  const named = new Set(options.symbols?.flatMap((it) => symbolsNamed(selection, it)));
  const subjects = [...named].flatMap((it) => [subjectOf(view, it), fileSubject(view, view.graph.program.fileOf(it))]);
  const isNamed = (kept: Kept) => subjects.some((it) => isSameSubject(kept, it));
  const site = new Site(view, await findUncommitted(view, options), (it) => supportOf(it.language).editing);
  const keep = [...(options.keep ?? []), ...(options.remembered ?? []).filter((it) => !isNamed(it))];
  const wishes: Wishes = {
    named,
    includes: selection.includes,
    minConfidence: options.minConfidence ?? 'high',
    keep: new Map(keep.map((it) => [keyOf(it), it])),
    lockObstacle: options.lockObstacle ?? (() => undefined),
  };
  const choosers = [
    new Chooser(site, wishes),
    ...(named.size === 0 ? [new EntryChooser(site, wishes), new DependencyChooser(site, wishes)] : []),
  ];
  const steps: Step[] = [];
  let excision = await excise(site, steps);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    options.signal?.throwIfAborted();
    const now = round === 0 ? view : await previewOf(excision.draft);
    const count = steps.length;
    for (const it of choosers) steps.push(...(await it.round(now, round === 0 ? undefined : excision)));
    if (steps.length === count) break;
    excision = await excise(site, steps);
  }
  // No code needs a dependency to go first, and a trial that stops short of them runs no package manager.
  steps.sort((a, b) => a.dependencies.length - b.dependencies.length);
  const kept = [...choosers.flatMap((it) => it.kept), ...excision.kept, ...keptForLoading(excision, steps)];
  return {
    ...editsOf(excision, steps),
    kept: kept.sort((a, b) => compareText(a.file, b.file)),
    steps: steps.map((step) => subjectsOf(view, step)),
    async upTo(count) {
      const first = steps.slice(0, count);
      return editsOf(await excise(site, first), first);
    },
  };
}

/** `paths` narrow a name that would be ambiguous. */
function symbolsNamed({ view, files }: Selection, written: string): SymbolId[] {
  const [, file, symbol = written] = /^(.+\.\w+)#(.+)$/.exec(written) ?? [];
  const name = symbol.split(/\.|::/).at(-1);
  const homes = files.filter(({ facts }) => facts.definitions.some((it) => it.name === name));
  const query = { symbol, file: file ?? (homes.length === 1 ? view.show(homes[0]!.path) : undefined) };
  // A method has `Parent.name`, so `file#name` means its namesake at the top level if there is one.
  const { program } = view.graph;
  const home = file === undefined ? undefined : findSourceFile(view, file);
  const [top] = home ? program.topLevel(home, symbol) : [];
  return findSymbol(view, {
    ...query,
    line: top === undefined ? undefined : lineOf(home!, program.definition(top).nameStart),
  });
}
