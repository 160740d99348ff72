// Plans the removal of dead code, and of whatever its going leaves dead or unused. Nothing is written.
import { ReforgeError } from '@reforge/host/internal';
import { compareText } from '../../base/paths.ts';
import type { EditPlan } from '../../edit/draft.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import { Site } from '../../edit/remove/site.ts';
import {
  fileSubject,
  isSameSubject,
  type Kept,
  type Removed,
  removalOf,
  type Subject,
  subjectOf,
} from '../../edit/remove/subjects.ts';
import type { Confidence } from '../../findings/dead-code/findings.ts';
import { type Selection, select } from '../../findings/selection.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import { findSourceFile, findSymbol } from '../../graph/find-symbol.ts';
import { lineOf, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { planOf, previewOf } from '../plan/plan.ts';
import { type Batch, batchesOf } from './batches.ts';
import { Chooser } from './chooser.ts';
import { excise, type Step } from './excise.ts';
import { findUncommitted } from './obstacles.ts';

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
}

export interface RemovalEdits extends EditPlan {
  removed: Removed[];
  /** The edited files, in sets that each build without the others. */
  batches: Batch[];
}

/** The edits that remove dead code, and what was kept. */
export interface RemovalPlan extends RemovalEdits {
  kept: Kept[];
  /** What goes, in an order in which nothing goes before its users. */
  steps: Subject[][];
  /** The plan for only the first steps. */
  upTo(count: number): Promise<RemovalEdits>;
}

/** A round rarely frees anything after the third. */
const MAX_ROUNDS = 12;

export async function planRemoval(root: string, options: RemovalOptions = {}): Promise<RemovalPlan> {
  const view = await openView(root, options);
  const selection = select(view, { paths: options.paths });
  if (options.symbols?.length === 0)
    throw new ReforgeError('BAD_ARGUMENT', 'symbols is empty', 'name some, or leave it out to remove all dead code');
  const named = new Set(options.symbols?.flatMap((it) => symbolsNamed(selection, it)));
  const subjects = [...named].flatMap((it) => [subjectOf(view, it), fileSubject(view, view.graph.program.fileOf(it))]);
  const isNamed = (kept: Kept) => subjects.some((it) => isSameSubject(kept, it));
  const site = new Site(view, await findUncommitted(view, options), (it) => supportOf(it.language).editing);
  const chooser = new Chooser(site, {
    named,
    includes: selection.includes,
    minConfidence: options.minConfidence ?? 'high',
    keep: [...(options.keep ?? []), ...(options.remembered ?? []).filter((it) => !isNamed(it))],
  });
  let excision = await excise(site, []);
  let hasGrown = await chooser.round(view);
  for (let round = 1; hasGrown; round++) {
    options.signal?.throwIfAborted();
    excision = await excise(site, chooser.steps);
    hasGrown = round < MAX_ROUNDS && (await chooser.round(await previewOf(excision.draft), excision));
  }
  const { steps, kept } = chooser;
  return {
    ...editsOf(excision, steps),
    kept: [...kept, ...excision.kept].sort((a, b) => compareText(a.file, b.file)),
    steps: steps.map((step) => subjectsOf(view, step)),
    async upTo(count) {
      const first = steps.slice(0, count);
      return editsOf(await excise(site, first), first);
    },
  };
}

function editsOf(excision: Excision, steps: readonly Step[]): RemovalEdits {
  const { view } = excision.site;
  const symbols = [...steps.flatMap((it) => it.symbols), ...excision.constants].sort((a, b) => a - b);
  const all = new Set(symbols);
  // Members of a removed type are not listed again.
  const listed = symbols.filter((it) => !all.has(view.graph.evaluator.holderOf(it)));
  const plan = planOf(excision.draft);
  return {
    ...plan,
    removed: listed.map((it) => removalOf(view, it)),
    batches: batchesOf(excision, plan, symbols),
    ...incompleteIn(view),
  };
}

function subjectsOf(view: View, { symbols, files }: Step): Subject[] {
  const whole = files.map((it) => fileSubject(view, it));
  const deleted = new Set(files);
  const parts = symbols.filter((it) => !deleted.has(view.graph.program.fileOf(it)));
  return [...whole, ...parts.map((it) => subjectOf(view, it))];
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
