// Turns the differences between two states into a verdict.
import { counted } from '@reforge/host/internal';
import { groupBy } from '../../base/collections.ts';
import type { BlindSpot } from '../../base/file-tree.ts';
import { joinPath } from '../../base/paths.ts';
import { showUnit } from '../../findings/cycles/index.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { Comparison } from '../../graph/comparison.ts';
import { NO_SYMBOL } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Found } from '../../languages/contract/faults.ts';
import { testsFor } from '../../queries/gates/tests-for.ts';
import { type ReachingTest, testFields } from '../../queries/gates/tests-reaching.ts';
import type { Base } from '../../workspace/base.ts';
import { changedSymbols, type SymbolChange } from './changed-symbols.ts';
import { findFaults } from './faults.ts';
import { newCycles } from './new-cycles.ts';
import { newDeadCode, newDuplicates } from './new-findings.ts';
import { newFlaws } from './new-flaws.ts';
import type { Validation } from './result.ts';
import { rulesOf } from './rules.ts';

/** `isChecked` picks the changed files that are judged. If `isWhole`, that is all of them. */
export async function assess(
  base: Base,
  view: View,
  isChecked: (path: string) => boolean,
  isWhole: boolean,
  namesTests = true,
): Promise<Validation> {
  const comparison = new Comparison(base.view, view, base.changed);
  const { after, moves } = comparison;
  const checked = new Set(base.changed.filter(isChecked));
  // Both ends of a move are one change.
  for (const [from, to] of moves) if (checked.has(from) || checked.has(to)) checked.add(from).add(to);
  const isAllChecked = isWhole || checked.size === base.changed.length;
  const shown = <T extends { file: string }>(found: Found<T>[]) =>
    found
      .filter(({ file, cause }) => isAllChecked || isChecked(file) || checked.has(cause ?? ''))
      .map(({ cause: _, ...it }) => ({ ...it, file: view.show(it.file) }) as unknown as T);

  const isIdle = base.changed.length === 0;
  const faults = isIdle ? { imports: [], missed: [], syntax: [], toReview: [] } : await findFaults(comparison);
  const isBroken = [...faults.imports, ...faults.missed, ...faults.syntax].some(({ doubt }) => !doubt);
  const cycles = isIdle ? [] : newCycles(comparison).filter(({ file }) => isAllChecked || checked.has(file.path));
  const symbols = changedSymbols(comparison).filter(({ file }) => checked.has(file));
  const isInChecked = ({ file }: { file: string }) => checked.has(joinPath(view.prefix, file));
  const usedByChecked = isAllChecked ? undefined : formerlyImported(comparison, checked);
  // What a broken reference was meant to reach only looks dead.
  const dead = checked.size === 0 || isBroken ? [] : newDeadCode(comparison);
  const duplicates = checked.size === 0 ? [] : newDuplicates(comparison);
  const toReview = shown(faults.toReview);
  const lists = {
    broken_imports: shown(faults.imports),
    missed_dependents: shown(faults.missed),
    syntax_errors: shown(faults.syntax),
    new_cycles: cycles.map(({ loop }) => loop.map((it) => showUnit(view, it))),
    new_dead_code: dead.filter(
      (it) => !usedByChecked || isInChecked(it) || usedByChecked.has(joinPath(view.prefix, it.file)),
    ),
    new_duplicates: duplicates.filter(({ locations }) => locations.some(isInChecked)),
    ...newFlaws(comparison, checked, isBroken),
    ...(toReview.length > 0 && { needs_review: toReview }),
  };
  const unread = after.unread.filter(({ file }) => checked.has(file));
  const hasFatalCycle = cycles.some(({ file }) => rulesOf(file).forbidsCycles);
  const extent = counted(checked.size, 'changed file');
  const noFault = `No fault found in ${extent}. Types and behaviour were not checked.`;
  const { assessment, found, first } = verdictOn(lists, hasFatalCycle, unread);
  const allClear = checked.size === 0 ? `Nothing differs from ${base.name}.` : noFault;
  return {
    root: view.root,
    assessment,
    summary: found ? `${found} from ${extent}.${first}` : allClear,
    base: base.name,
    checked_paths: [...checked].sort().map((path) => view.show(path)),
    ...lists,
    changed_symbols: symbols.map(({ id: _, ...it }) => ({ ...it, file: view.show(it.file) })),
    ...testFields(view, namesTests ? await testsOf(comparison, checked, symbols) : []),
    ...incompleteField(view, [...base.unread, ...blindSpotsFor(comparison, checked, symbols)]),
  };
}

type Lists = Omit<
  Validation,
  'root' | 'assessment' | 'summary' | 'base' | 'checked_paths' | 'changed_symbols' | 'tests'
>;

function verdictOn(lists: Lists, hasFatalCycle: boolean, unread: readonly BlindSpot[]) {
  const sure = (faults: { doubt?: string }[]) => faults.filter(({ doubt }) => !doubt).length;
  const faults = [...lists.syntax_errors, ...lists.broken_imports, ...lists.missed_dependents];
  const counts: [number, string][] = [
    [sure(lists.syntax_errors), 'syntax error'],
    [sure(lists.broken_imports), 'broken import'],
    [sure(lists.missed_dependents), 'missed dependent'],
    [faults.length - sure(faults), 'possible break'],
    [lists.new_undeclared_dependencies?.length ?? 0, 'undeclared import'],
    [lists.new_boundary_violations?.length ?? 0, 'new boundary violation'],
    [lists.new_cycles.length, 'new import cycle'],
    [lists.needs_review?.length ?? 0, 'unchecked use'],
    [lists.new_dead_code.length, 'newly dead symbol'],
    [lists.new_duplicates.length, 'new duplicate'],
    [lists.new_unused_imports?.length ?? 0, 'newly unused import'],
    [lists.new_complex_functions?.length ?? 0, 'new complex function'],
    [unread.length, 'unread source file'],
  ];
  const found = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  const assessment = sure(faults) > 0 || hasFatalCycle ? 'STOP' : found.length > 0 ? 'CAUTION' : 'GO';
  const fault = faults.find(({ doubt }) => !doubt) ?? faults[0];
  const first = fault ? ` First: ${fault.file}:${fault.line}: ${fault.reason}.` : '';
  return { assessment, found: found.join(', '), first } as const;
}

function formerlyImported({ before }: Comparison, checked: ReadonlySet<string>): Set<string> {
  const files = [...checked].flatMap((path) => before.program.fileAt(path) ?? []);
  const used = files.flatMap((file) => before.links(file).exact.symbols);
  return new Set(used.map((symbol) => before.program.fileOf(symbol).path));
}

/** A file whose change touches no symbol is followed whole. What was removed is followed in the base. */
async function testsOf(
  comparison: Comparison,
  checked: ReadonlySet<string>,
  changes: readonly SymbolChange[],
): Promise<ReachingTest[]> {
  const { before, after, edited, olds } = comparison;
  const symbols = changes.flatMap(({ id }) => (id === NO_SYMBOL ? [] : id));
  const withSymbols = new Set(changes.map(({ file }) => file));
  const files = edited.filter(({ path }) => checked.has(path) && !withSymbols.has(path));
  const departed = olds.filter(({ file, symbol }) => checked.has(file.path) && comparison.fateOf(symbol));
  const former = await testsFor(before, { symbols: departed.map(({ symbol }) => symbol) });
  const tests = [...(await testsFor(after, { files, symbols })), ...former].flatMap((test) => {
    const file = after.program.fileAt(comparison.newPath(test.file.path));
    return file ? { ...test, file } : [];
  });
  return [...groupBy(tests, ({ file }) => file).values()].map(([nearest]) => nearest!);
}

/** The changed files that were not read whole, and any other such file that has the name of a symbol that others must follow. */
function blindSpotsFor(
  { after, before }: Comparison,
  checked: ReadonlySet<string>,
  changes: readonly SymbolChange[],
): BlindSpot[] {
  if (checked.size === 0) return [];
  const binding = changes.filter(({ change }) => change !== 'body' && change !== 'added');
  const names = new Set(
    binding.map(({ symbol, change, from }) =>
      change === 'renamed' ? from! : symbol.slice(symbol.lastIndexOf('.') + 1),
    ),
  );
  const isWhole = ({ file, reason }: BlindSpot) => after.program.fileAt(file) && reason.startsWith('cannot resolve');
  const couldUse = (path: string) => {
    if (names.size === 0 || !before.tree.has(path)) return names.size > 0 && !after.tree.has(path);
    const text = after.texts.read(path);
    return [...names].some((name) => text.includes(name));
  };
  return blindSpots(after).filter((spot) => !isWhole(spot) && (checked.has(spot.file) || couldUse(spot.file)));
}
