// Says what a removal's steps came to: the edits, what went, and what had to stay after all.
import { Op } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { compareText } from '../../base/paths.ts';
import type { EditPlan } from '../../edit/draft.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import { bindingOf } from '../../edit/remove/site.ts';
import {
  entrySubject,
  fileSubject,
  type Kept,
  type Removed,
  type RemovedEntry,
  removalOf,
  type Subject,
  subjectOf,
} from '../../edit/remove/subjects.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { planOf } from '../plan/plan.ts';
import { type Batch, batchesOf } from './batches.ts';
import { lineOfDependency } from './dependencies.ts';
import type { Step } from './steps.ts';

export interface RemovalEdits extends EditPlan {
  removed: Removed[];
  /** Those that nothing used. The ones that go with a declaration are not listed. */
  removed_imports: RemovedEntry[];
  /** Their declarations stay. */
  removed_exports: RemovedEntry[];
  removed_dependencies: RemovedEntry[];
  /** Their package managers must write these anew. They are not among the edits, since planning runs nothing. */
  locks: { file: string; dependencies: string[] }[];
  /** The edited files, in sets that each build without the others. */
  batches: Batch[];
}

interface Entry {
  kind: 'import' | 'export';
  file: SourceFile;
  name: string;
  start: number;
  /** The module that it loads, if any. */
  specifier: string | undefined;
}

export function editsOf(excision: Excision, steps: readonly Step[]): RemovalEdits {
  const { view } = excision.site;
  const symbols = [...steps.flatMap((it) => it.symbols), ...excision.constants].sort((a, b) => a - b);
  const all = new Set(symbols);
  // Members of a removed type are not listed again.
  const listed = symbols.filter((it) => !all.has(view.graph.evaluator.holderOf(it)));
  const plan = planOf(excision.draft);
  const entries = steps
    .flatMap(entriesOf)
    .filter((it) => !excision.deleted.has(it.file) && !staysForLoading(excision, it))
    .sort((a, b) => compareText(a.file.path, b.file.path) || a.start - b.start);
  const dependencies = steps.flatMap((it) => it.dependencies);
  const pins = dependencies.flatMap(({ pinning, dependency }) => pinning.map((lock) => ({ lock, ...dependency })));
  const listOf = (wanted: Entry['kind']) =>
    entries.flatMap(({ kind, file, name, start }) =>
      kind === wanted ? { name, file: view.show(file.path), line: lineOf(file, start) } : [],
    );
  return {
    ...plan,
    removed: listed.map((it) => removalOf(view, it)),
    removed_imports: listOf('import'),
    removed_exports: listOf('export'),
    removed_dependencies: dependencies
      .map((it) => ({
        name: it.dependency.name,
        file: view.show(it.dependency.file),
        line: lineOfDependency(excision, it),
      }))
      .sort((a, b) => compareText(a.file, b.file) || a.line - b.line),
    locks: [...groupBy(pins, ({ lock }) => lock)].map(([lock, all]) => ({
      file: view.show(lock),
      dependencies: all.map(({ name }) => name),
    })),
    batches: batchesOf(excision, plan, symbols, steps),
    ...incompleteIn(view),
  };
}

export function keptForLoading(excision: Excision, steps: readonly Step[]): Kept[] {
  const isListed = ({ file, specifier }: Entry) =>
    excision.kept.some((it) => it.symbol === specifier && it.file === excision.site.view.show(file.path));
  return steps
    .flatMap(entriesOf)
    .filter((it) => staysForLoading(excision, it) && !isListed(it))
    .map(({ file, kind, name, specifier }) => ({
      ...entrySubject(excision.site.view, file.path, kind, name),
      reason: `nothing uses it, but loading ${specifier} here may have an effect; delete it if that has none`,
    }));
}

export function subjectsOf(view: View, step: Step): Subject[] {
  const deleted = new Set(step.files);
  const parts = step.symbols.filter((it) => !deleted.has(view.graph.program.fileOf(it)));
  return [
    ...step.files.map((it) => fileSubject(view, it)),
    ...parts.map((it) => subjectOf(view, it)),
    ...entriesOf(step).map(({ file, kind, name }) => entrySubject(view, file.path, kind, name)),
    ...step.dependencies.map(({ dependency: { file, name } }) => entrySubject(view, file, 'dependency', name)),
  ];
}

function staysForLoading(excision: Excision, { file, start, specifier }: Entry): boolean {
  return specifier !== undefined && !excision.isGone(file, start);
}

function entriesOf({ imports, exports }: Step): Entry[] {
  return [
    ...imports.map((it): Entry => {
      const { start, specifier } = bindingOf(it);
      return { kind: 'import', file: it.file, name: it.name, start, specifier };
    }),
    ...exports.map(({ file, entry: { name, value, start } }): Entry => {
      const { expressions, facts } = file;
      const binding = expressions.op(value) === Op.Import ? facts.imports[expressions.importIndex(value)] : undefined;
      return { kind: 'export', file, name, start, specifier: binding?.specifier };
    }),
  ];
}
