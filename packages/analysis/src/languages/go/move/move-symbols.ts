// Moves Go declarations to another file, with the imports that this takes.

import type { Span } from '@reforge/parser/internal';
import { append } from '../../../base/collections.ts';
import { folderOf } from '../../../base/paths.ts';
import { recoded } from '../../../edit/move/encodings.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { headerOf, Selection } from '../../../edit/move/selection.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { findBoundUses } from '../../../graph/bound-uses.ts';
import { NO_SYMBOL, type SymbolId } from '../../../graph/resolve/program.ts';
import { isExported } from '../imports.ts';
import { Crossing, leavesPackage } from './crossing.ts';
import { importSpec } from './imports.ts';
import { applyChanges, checkBuilds, checkImportsAreNamed, crossingOfFile } from './move-file.ts';
import { importPathOf } from './qualifiers.ts';
import { type ImportChanges, requalify } from './requalify.ts';
import { splitting } from './splitting.ts';

/** Blank imports that a directive needs. */
const DIRECTIVES: Record<string, string> = { embed: '//go:embed', unsafe: '//go:linkname' };

export async function renamesNeeded(move: Move, names: readonly string[] | undefined): Promise<Map<SymbolId, string>> {
  if (!leavesPackage(move)) return new Map();
  checkBuilds(move);
  checkImportsAreNamed(move);
  return (names ? crossingOf(move, await select(move, names)) : crossingOfFile(move)).renames();
}

export async function moveGoSymbols(move: Move, names: readonly string[]): Promise<void> {
  const { from, to, graph } = move;
  const target = graph.program.fileAt(to);
  checkBuilds(move);
  const selection = await select(move, names);
  const source = selection.file;
  selection.warnOfCompany(names);
  checkImportsAreNamed(move);
  const { imports } = from.facts;
  const crossing = leavesPackage(move) ? crossingOf(move, selection) : undefined;
  const packageName = crossing?.name ?? from.facts.packageName;
  const file = target ? await move.open(to) : move.create(to, newFileText(source, packageName), source.eol);
  const changes: ImportChanges = crossing
    ? await requalify(move, crossing, () => to)
    : { added: new Map(), removed: new Map() };
  const ownPath = crossing && importPathOf(move, folderOf(to));

  const resolver = graph.evaluator.resolverOf(from);
  const stranded = (isMoving: boolean) => resolver.strandedImports!(from, (it) => selection.holds(it) === isMoving);
  const everyUsed = resolver.strandedImports!(from, () => true);
  const [orphaned, staying] = [stranded(true), stranded(false)];
  const needed = everyUsed.filter(
    ({ index }) => imports[index]!.specifier !== ownPath && !staying.some((it) => it.index === index),
  );
  const text = selection.cut(1);
  const forDirectives = imports.flatMap(({ specifier, alias }, index) =>
    text.includes(DIRECTIVES[specifier] ?? '\0') || (move.isMerge && alias === '_') ? index : [],
  );
  const theirs = target ? resolver.strandedImports!(target, () => true) : [];
  const missing = needed.filter(({ index, name }) => {
    const namesake = theirs.find((it) => it.name === name);
    if (namesake && target!.facts.imports[namesake.index]!.specifier !== imports[index]!.specifier)
      refuse(
        `${name} is another package in ${move.target}`,
        'choose another file, or give one of the imports an alias',
      );
    return !namesake;
  });
  const isNew = (index: number) =>
    !missing.some((it) => it.index === index) &&
    !target?.facts.imports.some((it) => it.specifier === imports[index]!.specifier);
  const specs = missing.map(({ index }) => importSpec(source, imports[index]!));
  const blanks = forDirectives
    .filter(isNew)
    .map((index) => ({ ...importSpec(source, imports[index]!), text: `_ "${imports[index]!.specifier}"` }));
  for (const spec of [...specs, ...blanks]) append(changes.added, to, spec);

  const isKept = (it: Span) => !selection.statements.includes(it) && !splitting.isBoilerplate(it, source);
  const hasPackageDoc = source.withComments(source.statements[0]!).start < source.statements[0]!.start;
  const isEmpty = !source.statements.some(isKept) && (move.isMerge || orphaned.length === imports.length);
  if (isEmpty && !hasPackageDoc && !source.text.includes('//go:generate')) {
    move.deleted.add(from.path);
    changes.removed.delete(from.path);
  } else {
    // Whether the import of the new package stays has been settled with the qualifiers.
    for (const { index } of orphaned.filter((it) => imports[it.index]!.specifier !== ownPath))
      append(changes.removed, from.path, imports[index]!);
  }
  await applyChanges(move, changes);
  file.insertLines(file.text.length, recoded(move, text, file.text), 1);
}

/** Code that leaves its package takes along the unexported helpers that nothing else uses. */
async function select(move: Move, names: readonly string[]): Promise<Selection> {
  const { from, graph } = move;
  const source = await move.open(from.path);
  const selection = new Selection(move, source, names, { pragma: undefined, movesMethods: true, unwritten: [] });
  if (move.isMerge) selection.takeAll((it) => !splitting.isBoilerplate(it, source));
  const isHelper = (name: string) =>
    !isExported(name) &&
    graph.program
      .topLevel(from, name)
      .every(
        (symbol) =>
          graph.evaluator.holderOf(symbol) === NO_SYMBOL &&
          graph.evaluator.ownMembers(symbol).every((it) => graph.program.fileOf(it) === from) &&
          findBoundUses(graph, symbol).every(({ file }) => file === from),
      );
  if (leavesPackage(move)) selection.takeHelpers(isHelper);
  return selection;
}

function crossingOf(move: Move, selection: Selection): Crossing {
  return new Crossing(move, (file, offset) => file === move.from && selection.holds(offset));
}

function newFileText(source: EditedFile, packageName: string): string {
  const constraints = source.text.slice(0, source.statements[0]!.start).match(/^\/\/(?:go:| \+)build.*/gm) ?? [];
  const licence = headerOf(source).replace(/^\/\/(?:go:| \+)build.*\r?\n/gm, '');
  const parts = [licence.trimEnd(), constraints.join(source.eol), `package ${packageName}`];
  return parts.filter(Boolean).join(source.eol.repeat(2)) + source.eol;
}
