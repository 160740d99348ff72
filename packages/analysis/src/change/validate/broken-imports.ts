// Imports that lead nowhere now, and did not before.
import { type Import, Want } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import type { Comparison, Fate } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { ImportTarget } from '../../graph/resolve/resolver.ts';
import { symbolsOf, UNKNOWN_VALUE } from '../../graph/resolve/values.ts';
import type { BrokenImport, Found } from '../../languages/contract/faults.ts';
import { whyNamesAreOpen } from './open-scopes.ts';
import { rulesOf } from './rules.ts';

type Breakage = Omit<Found<BrokenImport>, 'file' | 'line' | 'import'>;

const BUILT = /\/\.[a-z]|(?:^|[/._])(?:dist|build|out|gen|generated|pb2?|pb2_grpc|version)(?:[/._]|$)/;

export function brokenImports(comparison: Comparison, file: SourceFile): Found<BrokenImport>[] {
  const found = new Map<string, Found<BrokenImport>>();
  file.facts.imports.forEach((binding, index) => {
    if (isPattern(file, index)) return;
    const breakage =
      missingModule(comparison, file, index) ??
      (isNameMissing(comparison.after, file, index) ? missingName(comparison, file, index) : undefined) ??
      lostExport(comparison, file, index);
    const key = `${binding.specifier}\0${breakage?.name ?? ''}`;
    if (!breakage || found.has(key)) return;
    const doubt = rulesOf(file).whyImportMayFail(comparison.after, file, binding);
    if (doubt) breakage.doubt ??= doubt;
    found.set(key, { file: file.path, line: lineOf(file, binding.start), import: binding.specifier, ...breakage });
  });
  return [...found.values()];
}

function missingModule(comparison: Comparison, file: SourceFile, index: number): Breakage | undefined {
  const { before, after, view } = comparison;
  const binding = file.facts.imports[index]!;
  const target = after.importTargets(file)[index]!;
  if ('files' in target) return undefined;
  const old = comparison.oldFile(file);
  const was = old ? oldIndexOf(old, binding) : -1;
  const former = old && before.importTargets(old)[was];
  if (target.kind !== 'unresolved') {
    // Once its files are gone, a module that is named without a path looks like someone else's.
    const sources = former ? filesOf(former) : [];
    if (sources.length === 0 || sources.some(({ path }) => after.tree.has(path))) return undefined;
    // Generated code takes a source file's place only with something new to make it from.
    const isInput = (path: string) =>
      !before.tree.has(path) && !after.program.fileAt(path) && !/\.(?:md|txt)$/.test(path);
    const isGenerated = target.kind === 'asset' && [...comparison.changed].some(isInput);
    const doubt = isGenerated
      ? 'the build may generate it'
      : comparison.hasNewManifest
        ? 'a dependency may supply it now'
        : '';
    return { ...fateOfModule(comparison, old!, was), ...(doubt && { doubt }) };
  }
  if (former?.kind === 'unresolved') return undefined;
  if (former && filesOf(former).length > 0) return fateOfModule(comparison, old!, was);
  if (former && old.path !== file.path)
    return { reason: `it was written for the file's old place, ${view.show(old.path)}` };
  const isKnownGap = BUILT.test(binding.specifier) || unresolvedIn(before).has(lastPartOf(binding.specifier));
  const doubt = isKnownGap ? 'the build may generate it' : undefined;
  return { reason: former ? 'what it named is gone' : 'it names nothing in the repository', ...(doubt && { doubt }) };
}

function fateOfModule(comparison: Comparison, old: SourceFile, index: number): Breakage {
  const { before, after, view, moves } = comparison;
  const sources = filesOf(before.importTargets(old)[index]!);
  const gone = sources.find(({ path }) => !after.tree.has(path));
  const [symbol] = symbolsOf(before.evaluator.resolverOf(old).importValue(old, index));
  const fate = symbol === undefined ? undefined : comparison.fateOf(symbol);
  if (fate && (!gone || fate.renamed_to)) return breakageOf(fate);
  const source = gone ?? sources[0]!;
  const [cause, shown] = [source.path, view.show(source.path)];
  if (!gone && moves.has(old.path)) return { reason: `this file moved, and the import no longer leads to ${shown}` };
  if (!gone) return { reason: `it no longer leads to ${shown}`, cause };
  const moved_to = moves.has(cause) ? view.show(moves.get(cause)!) : fate?.moved_to;
  return moved_to
    ? { reason: `${shown} was ${moves.has(cause) ? 'renamed to' : 'merged into'} ${moved_to}`, moved_to, cause }
    : { reason: `${shown} was deleted`, cause };
}

function missingName(comparison: Comparison, file: SourceFile, index: number): Breakage | undefined {
  const { before, after, view } = comparison;
  const old = comparison.oldFile(file);
  const binding = file.facts.imports[index]!;
  const { name } = binding;
  const was = old ? oldIndexOf(old, binding) : -1;
  const isOld = old !== undefined && old.facts.imports[was]?.name === name;
  if (isOld && isNameMissing(before, old, was)) return undefined;
  // The name may have been that of a submodule.
  const formerSources = isOld ? filesOf(before.importTargets(old)[was]!) : [];
  if (formerSources.some(({ path }) => !after.tree.has(path))) return fateOfModule(comparison, old!, was);
  const sources = filesOf(after.importTargets(file)[index]!);
  const [source] = sources as [SourceFile];
  const formerSource = comparison.oldFile(source);
  const offered = isOld
    ? before.evaluator.resolverOf(old).importValue(old, was)
    : formerSource && before.evaluator.resolverOf(formerSource).moduleOf(formerSource).member(name, Want.Any);
  const [symbol] = symbolsOf(offered);
  const fate = symbol === undefined ? undefined : comparison.fateOf(symbol);
  const doubt = fate?.renamed_to ? undefined : whyNamesAreOpen(sources, symbol !== undefined);
  if (fate) return { name, ...breakageOf(fate), ...(doubt && { doubt }) };
  // Where any name may turn up, only the loss of one says anything.
  if (doubt && symbol === undefined) return undefined;
  const reason = `${view.show(source.path)} ${offered ? 'no longer offers' : 'has no'} ${name}`;
  return { name, reason, cause: source.path, ...(doubt && { doubt }) };
}

function lostExport(comparison: Comparison, file: SourceFile, index: number): Breakage | undefined {
  const { name } = file.facts.imports[index]!;
  const [source, other] = filesOf(comparison.after.importTargets(file)[index]!);
  const reason = source && !other && rulesOf(file).lostExport(comparison, source, name);
  if (!reason) return undefined;
  const doubt = whyNamesAreOpen([source], false);
  return { name, reason, cause: source.path, ...(doubt && { doubt }) };
}

/** A barrel's broken line is the fault, and not each import through it. */
function isNameMissing(graph: Graph, file: SourceFile, index: number): boolean {
  const { name } = file.facts.imports[index]!;
  const sources = filesOf(graph.importTargets(file)[index]!);
  const resolver = graph.evaluator.resolverOf(file);
  if (name === '' || name === '*' || sources.length === 0) return false;
  if (resolver.importValue(file, index) !== UNKNOWN_VALUE) return false;
  return !resolver.semantics.isDynamic || sources.every((it) => !resolver.moduleOf(it).member(name, Want.Any));
}

/** The same binding, or else another import from the same place. */
function oldIndexOf({ facts: { imports } }: SourceFile, { specifier, name }: Import): number {
  const same = imports.findIndex((it) => it.specifier === specifier && it.name === name);
  return same >= 0 ? same : imports.findIndex((it) => it.specifier === specifier);
}

function breakageOf({ symbol: _, ...breakage }: Fate): Breakage {
  return breakage;
}

function filesOf(target: ImportTarget): readonly SourceFile[] {
  return 'files' in target ? target.files : [];
}

const unresolvedIn = derived((graph: Graph) => {
  const specifiers = graph.files.flatMap((file) =>
    file.facts.imports.filter((_, at) => graph.importTargets(file)[at]!.kind === 'unresolved'),
  );
  return new Set(specifiers.map(({ specifier }) => lastPartOf(specifier)));
});

function lastPartOf(specifier: string): string {
  return specifier.slice(specifier.search(specifier.includes('/') ? /[^/]*$/ : /[^.:]*$/));
}
