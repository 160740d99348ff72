// What depends on the names of a struct's fields: embedding, tags and conversions.

import { Op, Use } from '@reforge/parser/internal';
import { bindingsOf, receiverAt, referencesByOffset, usesOf } from '../../../edit/references.ts';
import type { DataUses } from '../../../edit/rename/data-uses.ts';
import { headerOf, textOf } from '../../../edit/rename/declarations.ts';
import type { Rename } from '../../../edit/rename/rename.ts';
import type { Subject } from '../../../edit/rename/subject.ts';
import { partsOf } from '../../../edit/rename/values.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { optionsOf } from '../../../graph/resolve/values.ts';
import { isExported } from '../imports.ts';

/** A tag that gives the field another name. */
export const NAMING_TAG = /[` ]\w+:"[^",]/;
const STRUCT = /\bstruct ?\{([^{}]*)\}/g;
const FIELD_NAMES = /(?<=^|[\n;])[ \t]*\w+(?:, *\w+)*/g;

/** A field that embeds a type is named by a reference to it. This leads from either to the other. */
export function embeddingLinks(graph: Graph, symbol: SymbolId): SymbolId[] {
  const { nameStart, kind } = graph.program.definition(symbol);
  if (kind === 'field') return bindingsOf(graph, graph.program.fileOf(symbol)).get(nameStart) ?? [];
  return usesOf(graph, symbol).flatMap(({ file, offset, use }) => {
    const field = use === Use.Supertype ? file.facts.definitions.findIndex((it) => it.nameStart === offset) : -1;
    return field < 0 ? [] : file.firstSymbol + field;
  });
}

export function embedsOutsideType(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const { kind, nameStart } = program.definition(symbol);
  const isEmbedded = kind === 'field' && referencesByOffset(program.fileOf(symbol)).has(nameStart);
  return isEmbedded && embeddingLinks(graph, symbol).every((it) => program.fileOf(it).role === 'prelude');
}

/** A struct without a name has no symbols for its fields, and one that embeds a type is named after that. */
export function isAnonymousEmbedding({ graph, symbols }: Subject, file: SourceFile, offset: number): boolean {
  const { expressions, facts } = file;
  const reference = referencesByOffset(file).get(offset);
  if (reference === undefined || bindingsOf(graph, file).has(offset)) return false;
  // The key of a literal is a name that is looked up in the literal's type.
  const isKey = facts.references.use(reference) === Use.Write;
  const struct =
    receiverAt(file, offset) ??
    (isKey ? expressions.items(expressions.receiverList(facts.references.expr(reference)))[0] : undefined);
  if (struct === undefined) return false;
  return optionsOf(graph.evaluator.dereference(graph.evaluator.evaluate(file, struct))).some((option) => {
    if (option.kind !== 'record') return false;
    const written = option.file.expressions;
    const entries = written.entries(option.expr);
    return partsOf(graph, option).some(
      (part, at) => written.op(entries[at]!) !== Op.Field && part.kind === 'object' && symbols.has(part.symbol),
    );
  });
}

/** A struct with tags is there to be encoded, and a field that lacks one of them goes by its name. */
export function encodingOfField(graph: Graph, field: SymbolId, holder: SymbolId): string | undefined {
  const { name } = graph.program.definition(field);
  const header = headerOf(graph, field);
  const struct = textOf(graph, holder);
  const formats = new Set(struct.match(/(?<=[` ])(?:json|yaml|xml|toml|bson|db|gorm|mapstructure|form)(?=:")/g));
  const isNamed = (it: string) =>
    new RegExp(it === 'gorm' ? 'gorm:"(?:-|[^"]*column:)' : `\\b${it}:"[^",]`).test(header);
  const isEmbedded = header.replace(/^\*?(?:\w+\.)?/, '').trim() === name;
  // One field's tag for one more format does not say that the others are written in it.
  const format = NAMING_TAG.test(header)
    ? [...formats].find((it) => (it === 'gorm' || header.includes(`${it}:"`)) && !isNamed(it))
    : [...formats][0];
  return format && isExported(name) && !isEmbedded ? `${format} encoding` : undefined;
}

/** A tag speaks to one format only, and no serialiser sees a field that is not exported. */
export function isHiddenFrom({ rename, graph, symbol, isType }: DataUses, serialiser: string): boolean {
  const { name, newName } = rename.subject;
  if (isType || isExported(name) !== isExported(newName)) return false;
  const format = /json|yaml|xml|toml/i.exec(serialiser)?.[0].toLowerCase();
  return !isExported(name) || (format ? new RegExp(`\\b${format}:"[^",]`) : NAMING_TAG).test(headerOf(graph, symbol));
}

export function noteLostExports(uses: DataUses): void {
  const { graph, name, newName } = uses.rename.subject;
  if (isExported(name) === isExported(newName)) return;
  for (const it of uses.symbols.filter((symbol) => /`\w+:"/.test(headerOf(graph, symbol))))
    uses.note(
      graph.program.fileOf(it),
      graph.program.definition(it).nameStart,
      'only an exported field is encoded',
      'declared',
    );
}

/** One struct converts to another only while their fields have the same names. */
export function noteConvertibleStructs({ subject, draft }: Rename): void {
  const { graph, symbols, name } = subject;
  const { program } = graph;
  const field = [...symbols][0]!;
  if (program.definition(field).kind !== 'field') return;
  const nameOf = (it: SymbolId) => program.definition(it).name;
  const shapeOf = (it: SymbolId) => program.children(program.parent(it)).map(nameOf).join();
  const namesakes = program.byName.get(name)!;
  for (const other of namesakes) {
    if (symbols.has(other) || program.definition(other).kind !== 'field' || shapeOf(other) !== shapeOf(field)) continue;
    for (const type of [program.parent(field), program.parent(other)])
      for (const { file, offset } of usesOf(graph, type))
        if (draft.textOf(file.path)[offset + nameOf(type).length] === '(')
          draft.doubt(file.path, offset, 'site', 'a struct with the same fields may be converted here');
  }
  // A struct without a name needs no conversion, and its fields are no symbols.
  const isNamed = (file: SourceFile, start: number, body: string) =>
    namesakes.some((it) => {
      const offset = program.definition(it).nameStart - start;
      return program.fileOf(it) === file && offset > 0 && offset < 'struct {'.length + body.length;
    });
  for (const file of new Set(usesOf(graph, program.parent(field)).map((it) => it.file)))
    for (const { 1: body, index } of draft.textOf(file.path).matchAll(STRUCT))
      if (body!.match(FIELD_NAMES)?.join().replace(/\s/g, '') === shapeOf(field) && !isNamed(file, index, body!))
        draft.doubt(file.path, index, 'site', 'its struct may be assigned to this one, which has the same fields');
}
