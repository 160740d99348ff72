// Moves Go declarations to another file of their package, where only the two files' imports change.

import type { Span } from '@reforge/parser/internal';
import { folderOf } from '../../../base/paths.ts';
import { recoded } from '../../../edit/move/encodings.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { headerOf, Selection } from '../../../edit/move/selection.ts';
import { Deletions } from '../../../edit/text/deletions.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { constraintOf } from '../constraints.ts';
import { editing } from '../editing.ts';
import { isTestFile } from '../modules.ts';
import { addImports, importSpec } from './imports.ts';

/** Blank imports that a directive needs. */
const DIRECTIVES: Record<string, string> = { embed: '//go:embed', unsafe: '//go:linkname' };

export async function moveGoSymbols(move: Move, names: readonly string[]): Promise<void> {
  const { from, to, graph } = move;
  const target = graph.program.fileAt(to);
  const source = await move.open(from.path);
  checkBuilds(move, target);
  const selection = new Selection(move, source, names, { pragma: undefined, movesMethods: true, unwritten: [] });
  selection.warnOfCompany(names);
  const { imports } = from.facts;
  if (imports.some(({ specifier, name }) => specifier === 'C' || name === '*'))
    refuse(`${move.source} uses cgo or a dot import, whose names cannot be told apart`);

  const resolver = graph.evaluator.resolverOf(from);
  const stranded = (isMoving: boolean) => resolver.strandedImports!(from, (it) => selection.holds(it) === isMoving);
  const everyUsed = resolver.strandedImports!(from, () => true);
  const [orphaned, staying] = [stranded(true), stranded(false)];
  const needed = everyUsed.filter(({ index }) => !staying.some((it) => it.index === index));
  const text = selection.cut(1);
  const forDirectives = imports.flatMap(({ specifier }, index) =>
    text.includes(DIRECTIVES[specifier] ?? '\0') ? index : [],
  );
  const file = target ? await move.open(to) : move.create(to, newFileText(source, from), source.eol);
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
  addImports(file, target?.facts.imports ?? [], [...specs, ...blanks]);
  file.insertLines(file.text.length, recoded(move, text, file.text), 1);

  const isKept = (it: Span) => !selection.statements.includes(it) && !/^(?:package|import)\b/.test(source.slice(it));
  const hasPackageDoc = source.withComments(source.statements[0]!).start < source.statements[0]!.start;
  const isEmpty = !source.statements.some(isKept) && orphaned.length === imports.length;
  if (isEmpty && !hasPackageDoc && !source.text.includes('//go:generate')) move.deleted.add(from.path);
  else {
    const deletions = new Deletions(graph.tree, source, editing);
    for (const { index } of orphaned) deletions.take(imports[index]!);
    for (const it of deletions.replacements()) source.replace(it, it.text);
  }
}

/** Both files must be in the same package, and in the same builds of it. */
function checkBuilds(move: Move, target: SourceFile | undefined): void {
  const { from, to } = move;
  if (folderOf(to) !== folderOf(from.path) || (target && target.facts.packageName !== from.facts.packageName))
    refuse(
      `${move.target} is in another package, and Go symbols move only inside their own`,
      `choose a file beside ${move.source}`,
    );
  if (isTestFile(to) !== isTestFile(from.path))
    refuse(`only one of ${move.source} and ${move.target} is a test file`, 'choose a file of the same kind');
  if (constraintOf(target ?? { ...from, path: to }) !== constraintOf(from) || /(?:^|\/)[._][^/]*$/.test(to))
    refuse(
      `${move.source} and ${move.target} would not be part of the same builds`,
      'choose a file with the same suffix and build tags',
    );
}

function newFileText(source: EditedFile, { facts }: SourceFile): string {
  const constraints = source.text.slice(0, source.statements[0]!.start).match(/^\/\/(?:go:| \+)build.*/gm) ?? [];
  const licence = headerOf(source).replace(/^\/\/(?:go:| \+)build.*\r?\n/gm, '');
  const parts = [licence.trimEnd(), constraints.join(source.eol), `package ${facts.packageName}`];
  return parts.filter(Boolean).join(source.eol.repeat(2)) + source.eol;
}
