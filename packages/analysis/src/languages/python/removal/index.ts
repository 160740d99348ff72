// What goes with dead Python code.

import { type Definition, Op, type Span } from '@reforge/parser/internal';
import { derived } from '../../../base/collections.ts';
import { type Leaving, otherBindings } from '../../../edit/remove/excision.ts';
import { bindingOf } from '../../../edit/remove/site.ts';
import { mayBeEntry, orphansAmong, wordFinder } from '../../../edit/remove/uses.ts';
import type { Deletions } from '../../../edit/text/deletions.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import { firstAfter } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { Removal } from '../../contract/removal.ts';
import { fields } from '../fields.ts';
import { isPassedOn } from './passed-on.ts';

/** Type comments and doctests, which tools read as code. */
export const FOR_TOOLS = /(?:# type:(?! ignore)|>>> (?!import|from)|^[ \t]*\.\.\. ).*/gm;
const wordsForTools = wordFinder(FOR_TOOLS);

export const removal: Removal = {
  fields,
  exports: undefined,
  runsDeclarations: () => true,
  orphanedImports: (excision, file) =>
    orphansAmong(
      excision,
      file,
      ({ alias }, named) => [...named, ...(wordsForTools(excision.sourceOf(file)).get(alias) ?? [])],
      (_, index) => isPassedOn(excision, file, index),
    ),
  keepLoading,
  preamble: /^(?:from __future__\b|[ru]?(?:"""|''')|__all__\b)/,
  isWantedAlone: ({ kind }) => kind === 'runtime',
  isExpected: (excision, file) => /(?:^|\/)__init__\.pyi?$/.test(file.path) || mayBeEntry(excision, file),
  isBindingless: ({ name }) => name === '*',
  brokenImports: undefined,
  docBelow,
  isEmptiedHolder: undefined,
  constantField: undefined,
  ending: undefined,
};

/** A string on the line after an assignment is its docstring. */
function docBelow(source: SourceText, definition: Definition): Span | undefined {
  if (definition.kind !== 'variable' && definition.kind !== 'field') return undefined;
  const next = firstAfter(source.listAround(definition).items, definition.end);
  const isBelow = next && source.lineAt(next.start) === source.lineAt(definition.end - 1) + 1;
  return isBelow && source.isString(next) ? next : undefined;
}

function keepLoading(deletions: Deletions, statement: Span, needed: readonly Leaving[]): void {
  const { source } = deletions;
  const { file } = needed[0]!;
  const { specifier } = bindingOf(needed[0]!);
  const dangling = needed.filter((it) => it.why === 'dangling');
  const isAlone = otherBindings(deletions, statement, needed).length === 0;
  const endsLine = source.text.slice(statement.end, source.linesOf(statement).end).trim() === '';
  const remark = endsLine ? '  # noqa: F401' : '';
  const isOwnPackage = /^\.+$/.test(specifier);
  if (dangling.length < needed.length || !isAlone || isOwnPackage) {
    for (const it of dangling) deletions.take(bindingOf(it));
    const isOneLine = source.lineAt(statement.start) === source.lineAt(statement.end - 1);
    if (dangling.length < needed.length && isOneLine)
      deletions.rewrite({ start: statement.end, end: statement.end }, remark);
    return;
  }
  const [, parent, module] = /^(\.+|\..*(?=\.))\.?(\w+)$/.exec(specifier) ?? [];
  const bound = module ?? specifier.split('.')[0]!;
  // The new statement binds a name too, which must not hide another.
  const isTaken =
    file.facts.definitions.some((it) => it.name === bound) ||
    file.facts.imports.some((it) => it.alias === bound && (module || it.name || !it.specifier.startsWith(bound)));
  const alias = isTaken || bareNames(file).has(bound) ? ` as _${bound}_module` : '';
  const form = module ? `from ${parent} import ${module}` : `import ${specifier}`;
  deletions.rewrite(statement, form + alias + (source.slice(statement).endsWith(';') ? ';' : remark));
}

/** Names that the file uses and gets from no import of its own: built-in ones, and those of a star. */
const bareNames = derived(({ facts, expressions }: SourceFile) => {
  const names = new Set<string>();
  for (let expr = 0; expr < expressions.count; expr++)
    if (expressions.op(expr) === Op.Name) names.add(expressions.name(expr));
  for (const { alias } of facts.imports) names.delete(alias);
  return names;
});
