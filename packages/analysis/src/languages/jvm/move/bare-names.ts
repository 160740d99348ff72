// The names that a Kotlin or Java file takes from other files of a package without importing them one by one.

import { DefinitionFlag, Op, Use } from '@reforge/parser/internal';
import type { Move } from '../../../edit/move/move.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { facadeName } from '../jvm-names.ts';

/** The operators that leave no reference, each with the syntax that may call it. */
const UNSEEN_OPERATORS: [name: RegExp, syntax: RegExp][] = [
  [/^(?:[gs]etValue|provideDelegate)$/, /\bby\b/],
  [/^component\d+$/, /(?:\bva[lr]|\bfor \(|\{)\s*\(/],
  [/^(?:iterator|next|hasNext)$/, /\bfor\s*\(/],
  [/^set$/, /\]\s*[-+*/]?=(?!=)/],
  [/^invoke$/, /\(/],
];

/** The top-level names of `others` that the file writes with neither a package nor an import of their own. */
export function unqualifiedUses(
  move: Move,
  file: SourceFile,
  { text, code, layout }: EditedFile,
  others: readonly SourceFile[],
): Set<string> {
  const { graph } = move;
  const { program } = graph;
  const { references, imports, packageName } = file.facts;
  const home = others[0]?.facts.packageName;
  const used = new Set<string>();
  if (packageName !== home && !imports.some(({ name, specifier }) => name === '*' && specifier === home)) return used;
  const symbols = new Set(
    others.flatMap((it) => program.topLevel(it)).filter((it) => program.definition(it).visibility !== 'private'),
  );
  const note = (reference: number, symbol: SymbolId) => {
    const { name, kind } = program.definition(symbol);
    const offset = references.offset(reference);
    const isExtension =
      file.language === 'kotlin' && /function|variable/.test(kind) && !text.slice(0, offset).endsWith(`${home}.`);
    const isBare = file.expressions.op(references.expr(reference)) === Op.Name;
    if (references.use(reference) === Use.Import || !(isBare || isExtension)) return;
    if (file.language === 'kotlin' || !/function|variable/.test(kind)) used.add(name);
  };
  // Only types tell overloads apart, so a use of one may be a use of any in the package.
  const byName = new Map([...symbols].map((it) => [program.definition(it).name, it]));
  const isOverload = (it: SymbolId) =>
    program.parent(it) === NO_SYMBOL &&
    program.definition(it).kind === 'function' &&
    program.fileOf(it).facts.packageName === home;
  const bound = [...boundReferences(graph, file), ...boundReferences(graph, file, 'possible')];
  for (const { row, symbol: linked } of bound) {
    if (!symbols.has(linked) && !isOverload(linked)) continue;
    const symbol = symbols.has(linked) ? linked : byName.get(program.definition(linked).name);
    if (symbol !== undefined) note(row, symbol);
  }
  const comments =
    layout.comments.length > 0
      ? layout.comments.map(({ start, end }) => text.slice(start, end)).join('\n')
      : (text.match(/\/\*\*[\s\S]*?\*\//g) ?? []).join('\n');
  const tags =
    file.language === 'java'
      ? /\{@link(?:plain)?\s[^}\s(]*(?:\([^)]*\))?|@(?:see|throws|exception)\s+[^\s(<"]+(?:\([^)]*\))?/g
      : /\[[\w.]+\](?![[(])|@(?:see|throws)\s+\S+/g;
  const linked = (comments.replace(/\n\s*\*/g, ' ').match(tags) ?? []).join(' ').replace(/#\w+/g, '');
  for (const symbol of symbols) {
    const { name, flags } = program.definition(symbol);
    for (const reference of graph.links(file).loose.get(name) ?? [])
      if (graph.couldMean(file, reference, symbol)) note(reference, symbol);
    if (
      linked.includes(name) &&
      wordPattern(name).test(linked) &&
      !file.facts.definitions.some((it) => it.name === name) &&
      /^[A-Z]/.test(name)
    )
      used.add(name);
    const mayBeCalled = UNSEEN_OPERATORS.some(([names, syntax]) => names.test(name) && syntax.test(code));
    if (flags & DefinitionFlag.Implicit && mayBeCalled && file.language === 'kotlin' && !used.has(name))
      move.review(
        file.path,
        0,
        `it may use the operator ${name} of ${move.show(program.fileOf(symbol).path)}, which it would have to import`,
      );
  }
  if (file.language === 'java')
    for (const other of others)
      if (
        other.language === 'kotlin' &&
        wordPattern(facadeName(other)).test(text) &&
        !file.facts.definitions.some((it) => it.name === facadeName(other))
      )
        used.add(facadeName(other));
  for (const { alias, specifier } of imports)
    if (specifier === `${home}.${alias}` || /^[A-Z]/.test(alias)) used.delete(alias);
  return used;
}
