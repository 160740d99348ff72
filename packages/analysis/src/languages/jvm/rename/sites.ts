// The places that write a name without a reference to it, or spell it otherwise: imports, arguments, accessors, files.

import { ReforgeError } from '@reforge/host/internal';
import { type Occurrence, Op } from '@reforge/parser/internal';
import { baseName, folderOf, joinPath } from '../../../base/paths.ts';
import { NONE } from '../../../base/patterns.ts';
import { receiverAt } from '../../../edit/references.ts';
import { decideFieldArgument, WHOLE, wordAt } from '../../../edit/rename/decision.ts';
import { hasGeneratedConstructor } from '../../../edit/rename/declarations.ts';
import { OTHER_NAME } from '../../../edit/rename/refusals.ts';
import type { Rename } from '../../../edit/rename/rename.ts';
import type { Subject } from '../../../edit/rename/subject.ts';
import { qualifiedName } from '../../../graph/find-symbol.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import { BRACKET_LINK, type SiteRules, TAG_LINK } from '../../contract/renaming.ts';
import { accessorNames } from '../jvm-names.ts';

export const sites: SiteRules = {
  decide: ({ subject }, file, at, all) =>
    at.role !== 'prose' && isInImportPath(subject, file, at.offset, all) ? WHOLE : undefined,
  decideKey: undefined,
  // An annotation takes its elements as named arguments, and a Kotlin class the fields that are its parameters.
  decideArgument(rename, file, argument) {
    const { graph } = rename.subject;
    const { program } = graph;
    const name = wordAt(rename, file, argument.callee);
    const takesFields = (type: SymbolId) => {
      if (program.fileOf(type).language === 'java' && program.definition(type).kind === 'interface') return true;
      if (file.language === 'java') return hasGeneratedConstructor(graph, type);
      return rename.subject.some((_, it) => program.parent(it) === type && isParameter(graph, it));
    };
    const copies = name === 'copy' ? receiverAt(file, argument.callee) : undefined;
    return decideFieldArgument(rename, file, argument, {
      takesFields,
      copies,
      takesAnyName: /^(?:format|print|substitute|render\w*)$/.test(name),
    });
  },
  isSameAsLocal(graph, symbol, scope, offset) {
    const { program } = graph;
    const holder = program.parent(symbol);
    if (program.definition(symbol).kind !== 'field' || holder === NO_SYMBOL || !isParameter(graph, symbol))
      return false;
    const isInConstructor = scope !== NO_SYMBOL && program.definition(scope).kind === 'constructor';
    if (program.fileOf(symbol).language === 'java') return isInConstructor && program.parent(scope) === holder;
    return scope === holder || (isInConstructor && offset < program.definition(holder).signatureEnd);
  },
  allowsShorthands: NONE,
  docLink: (language) => (language === 'kotlin' ? BRACKET_LINK : TAG_LINK),
};

/** A field that is declared in the header of its record or class. */
function isParameter({ program }: Graph, field: SymbolId): boolean {
  return program.definition(field).nameStart < program.definition(program.parent(field)).signatureEnd;
}

/** A symbol is imported by its whole dotted name, which may go on to a member. */
function isInImportPath(subject: Subject, file: SourceFile, offset: number, all: readonly Occurrence[]): boolean {
  const { graph, name } = subject;
  const index = file.facts.imports.findIndex(({ start, end }) => start <= offset && offset < end);
  if (index < 0) return false;
  const { specifier, start } = file.facts.imports[index]!;
  const nth = all.filter((it) => it.offset >= start && it.offset < offset).length;
  const parts = specifier.split('.');
  const at = [...parts.keys()].filter((it) => parts[it] === name)[nth];
  const isBound = subject.has(symbolsOf(graph.evaluator.resolverOf(file).importValue(file, index)));
  if (at === undefined || (at === parts.length - 1 && isBound)) return isBound;
  const written = parts.slice(0, at + 1).join('.');
  return subject.some(
    (_, it) => `${graph.program.fileOf(it).facts.packageName}.${qualifiedName(graph, it)}` === written,
  );
}

/** Uses that are bound to the symbol though they spell it otherwise: the accessors of a property. */
export function rewriteAccessors({ draft, subject }: Rename): void {
  const accessorsOf = (property: string) => {
    const setter = accessorNames(property, true)[0]!;
    return [setter, setter.replace(/^set/, 'is'), accessorNames(property, false)[0]!];
  };
  const [before, after] = [accessorsOf(subject.name), accessorsOf(subject.newName)];
  for (const { file, reference, offset } of subject.uses().reverse()) {
    const { expressions, facts } = file;
    const expr = facts.references.expr(reference);
    const written = expressions.name(expr);
    const isAliased = expressions.op(expr) === Op.Name && facts.imports.some(({ alias }) => alias === written);
    if (written === subject.name || written === '' || isAliased) continue;
    if (before.includes(written))
      draft.replace(file.path, offset, offset + written.length, after[before.indexOf(written)]!);
    else if (!written.startsWith('component') && !facts.directives.some((it) => it.endsWith(` ${written}`)))
      draft.doubt(file.path, offset, 'site', `${written} stands for it here`);
  }
}

/** A Java file must bear its public class's name. A Kotlin file does by custom, if the class is all that it has. */
export function moveClassFiles({ draft, subject: { graph, symbols, name, newName } }: Rename): void {
  const { program } = graph;
  const isFileClass = (symbol: SymbolId) =>
    program.parent(symbol) === NO_SYMBOL && isTypeKind(program.definition(symbol).kind);
  for (const file of [...symbols].filter(isFileClass).map((it) => program.fileOf(it))) {
    const extension = file.language === 'java' ? '.java' : '.kt';
    if (baseName(file.path) !== name + extension || (extension === '.kt' && program.topLevel(file).length > 1))
      continue;
    const to = joinPath(folderOf(file.path), newName + extension);
    if (graph.tree.has(to)) throw new ReforgeError('NAME_COLLISION', `${draft.view.show(to)} exists`, OTHER_NAME);
    draft.move(file.path, to);
  }
}
