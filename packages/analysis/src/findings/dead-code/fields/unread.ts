// The fields, constants and enum members that no code reads. They count as live with their type, so they free nothing else.
import { DefinitionFlag } from '@reforge/parser/internal';
import { derived, groupBy, memoize, memoizeIn } from '../../../base/collections.ts';
import { getsFindings } from '../../../base/file-roles.ts';
import { referencesByOffset } from '../../../edit/references.ts';
import { textOf } from '../../../edit/rename/declarations.ts';
import { ownerAt, usesBySymbol } from '../../../graph/bound-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { type Field, fieldsOf } from '../../../languages/contract/fields.ts';
import { supportOf } from '../../../languages/index.ts';
import type { Place } from '../../../liveness/edges.ts';
import { isInsideBody } from '../../../liveness/general-roots.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import { isMentioned } from '../../../liveness/text-mentions.ts';
import { isWrite, meaningAt, placesOf } from './occurrences.ts';

export interface Unread extends Field {
  symbol: SymbolId;
  isPrivate: boolean;
  writes: Place[];
  /** The dead symbols that read it. */
  readers: SymbolId[];
  /** Where its name stands, and probably means something else. */
  namesake: Place | undefined;
}

const PART_OF_HOLDER = 'it is part of what holds it';
const NOT_ALONE = DefinitionFlag.Implicit | DefinitionFlag.Override | DefinitionFlag.Local;
/** An enumeration with so many unread members, if they are most or have numbers, copies a list that is kept elsewhere. */
const MIN_COPIED = 5;
const NUMBERED = /[=(]\s*-?\d/;

export const unreadFields = derived((graph: Graph): ReadonlyMap<SymbolId, Unread> => {
  const { program } = graph;
  const candidates = graph.files
    .filter(({ role }) => getsFindings(role))
    .flatMap((file) => program.symbolsIn(file))
    .flatMap((symbol) => {
      const { fields } = supportOf(program.fileOf(symbol).language).removal;
      const field = isCandidate(graph, symbol) && fields.describe(graph, symbol);
      return field && !isMentioned(graph, symbol) ? { symbol, field } : [];
    });
  const wordsOf = ({ symbol, field }: (typeof candidates)[number]) => [
    program.definition(symbol).name.replace('#', ''),
    ...(field.otherNames ?? []),
  ];
  const unread: Unread[] = [];
  for (const [family, own] of groupBy(candidates, ({ symbol }) => program.fileOf(symbol).family)) {
    const files = graph.files.filter((it) => it.family === family);
    const places = placesOf(graph, files, own.flatMap(wordsOf));
    for (const it of own) {
      const found = ifUnread(
        graph,
        it.symbol,
        it.field,
        wordsOf(it).map((word) => places.get(word) ?? []),
      );
      if (found) unread.push(found);
    }
  }
  return new Map(withoutWholes(graph, unread).map((it) => [it.symbol, it]));
});

/** It is in use only because its type is, and no reference of live code that is bound to it reads it. */
function isCandidate(graph: Graph, symbol: SymbolId): boolean {
  const { program, hierarchy } = graph;
  const { kind, name, flags } = program.definition(symbol);
  const type = program.parent(symbol);
  const isField = kind === 'field' && type !== NO_SYMBOL;
  if (!isField && !supportOf(program.fileOf(symbol).language).removal.fields.isLikeField?.(graph, symbol)) return false;
  const { roots, reach } = livenessOf(graph);
  if (!reach.has(symbol) || flags & NOT_ALONE || !/^#?[\p{L}_][\p{L}\d_]*$/u.test(name)) return false;
  if ([roots.tiers.entry, roots.tiers.api, roots.tiers.test].some((it) => it.has(symbol))) return false;
  if (isField && (roots.callbacks.get(symbol) !== PART_OF_HOLDER || isInsideBody(program, type))) return false;
  const { exact, possible } = usesBySymbol(graph);
  let isRead = false;
  possible.forEachUse(symbol, () => {
    isRead = true;
  });
  exact.forEachUse(symbol, (file, reference) => {
    isRead ||= !isField || (!isWrite(graph, file, reference) && deadOwnerOf(graph, file, reference) === undefined);
  });
  return !isRead && hierarchy.overrideLinks(symbol).length === 0;
}

function deadOwnerOf(graph: Graph, file: SourceFile, reference: number | undefined): SymbolId | undefined {
  const owner = reference === undefined ? NO_SYMBOL : ownerAt(file, file.facts.references.owner(reference));
  return owner === NO_SYMBOL || livenessOf(graph).reach.has(owner) ? undefined : owner;
}

function ifUnread(graph: Graph, symbol: SymbolId, field: Field, places: readonly Place[][]): Unread | undefined {
  const isPrivate = field.isPrivate || graph.program.definition(symbol).visibility === 'private';
  const unread: Unread = { ...field, symbol, isPrivate, writes: [], readers: [], namesake: undefined };
  for (const all of places) {
    for (const place of all) {
      const meaning = meaningAt(graph, symbol, field, place);
      const reader =
        meaning === 'read'
          ? deadOwnerOf(graph, place.file, referencesByOffset(place.file).get(place.offset))
          : undefined;
      if (reader !== undefined) unread.readers.push(reader);
      else if (meaning === 'read' || (meaning === 'write' && field.form === 'member')) return undefined;
      else if (meaning === 'write') unread.writes.push(place);
      else if (meaning) unread.namesake ??= place;
    }
  }
  return unread;
}

/** Where code reads few of a type's fields, something else takes the type as a whole. */
function withoutWholes(graph: Graph, unread: readonly Unread[]): Unread[] {
  const { program } = graph;
  const byType = groupBy(unread, ({ symbol, form }) => `${program.parent(symbol)} ${form}`);
  const sizeOf = memoize((type: SymbolId) => fieldsOf(graph, type).length);
  return [...byType.values()].flatMap((all) => {
    const { symbol, form } = all[0]!;
    const type = program.parent(symbol);
    if (type === NO_SYMBOL || form === 'constant') return all;
    const isMost = 2 * all.length > sizeOf(type);
    const isCopied = all.length >= MIN_COPIED && (isMost || all.every((it) => NUMBERED.test(textOf(graph, it.symbol))));
    if (form === 'member') return all.length === sizeOf(type) || isCopied ? [] : all;
    return isMost && (all.length > 2 || all.length === sizeOf(type)) && countActions(graph, type) === 0 ? [] : all;
  });
}

const ACCESSOR = /^(?:(?:[gs]et|is|with|to)(?:[A-Z_]|$)|__\w+__$|equals$|hashCode$|String$|new$)/;

/** How many methods of a type do more than give or take its fields. With none, it is plain data. */
export const countActions = memoizeIn(({ program, evaluator }: Graph, type: SymbolId): number => {
  const members = evaluator.ownMembers(type).map((it) => program.definition(it));
  return members.filter(({ kind, name }) => kind === 'method' && !ACCESSOR.test(name)).length;
});
