// Sorts each place where a field's name stands. Words are searched as well as references, so that no form of syntax hides a read.
import { Op, Use } from '@reforge/parser/internal';
import { append, derived } from '../../../base/collections.ts';
import { bindingsOf, referencesByOffset } from '../../../edit/references.ts';
import { isInInterface } from '../../../edit/rename/declarations.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { forEachOccurrence } from '../../../graph/word-search.ts';
import type { Field, Meaning } from '../../../languages/contract/fields.ts';
import { supportOf } from '../../../languages/index.ts';
import type { Place } from '../../../liveness/edges.ts';

const ASSIGNED = /[\p{L}\p{N}_$]+\s*=(?![=>])/uy;
const DEREFERENCED = /\*\(?[\w.]*$/;
const COMMENT = /^\s*(?:\*(?:\s|$)|\/\*|#\s)|(?:^|\s)\/\/|\s#\s/;
const MAX_LINE = 400;

/** Whether a reference only gives the field a value. A language without marks for that has no other use of `name =`. */
export function isWrite(graph: Graph, file: SourceFile, reference: number): boolean {
  const { references } = file.facts;
  const isMarked = references.use(reference) === Use.Write;
  if (graph.isDynamic(file)) return isMarked;
  const text = graph.texts.read(file.path);
  const offset = references.offset(reference);
  ASSIGNED.lastIndex = offset;
  return (isMarked || ASSIGNED.test(text)) && !DEREFERENCED.test(text.slice(Math.max(0, offset - 80), offset));
}

/** Where each of the words stands in the files, outside comments. */
export function placesOf(graph: Graph, files: readonly SourceFile[], words: Iterable<string>): Map<string, Place[]> {
  const places = new Map<string, Place[]>();
  forEachOccurrence(graph, files, words, (word, file, start, text) => {
    const offset = text[start - 1] === '#' && referencesByOffset(file).has(start - 1) ? start - 1 : start;
    const before = text.slice(Math.max(0, start - MAX_LINE), start);
    if (referencesByOffset(file).has(offset) || !COMMENT.test(before.slice(before.lastIndexOf('\n') + 1)))
      append(places, word, { file, offset });
  });
  return places;
}

/** Undefined if the word surely has nothing to do with the field. */
export function meaningAt(graph: Graph, symbol: SymbolId, field: Field, { file, offset }: Place): Meaning | undefined {
  const { program } = graph;
  const home = program.fileOf(symbol);
  const { name, start, end, visibility } = program.definition(symbol);
  const isOwn = file === home && start <= offset && offset < end;
  const decided = isOwn ? undefined : field.meaningIn?.(file);
  if (decided) return decided === 'unrelated' ? undefined : decided;
  const isPrivate = field.isPrivate || visibility === 'private';
  const isVisible = file === home || (!field.isPrivate && graph.canSee(file, symbol));
  // Where types are not checked, an object may stand in for any other that has the member.
  const isStructural = graph.isDynamic(home) && field.form === 'field' && !isPrivate;
  const reference = referencesByOffset(file).get(offset);
  const bound = bindingsOf(graph, file).get(offset) ?? [];
  if (bound.includes(symbol)) return isWrite(graph, file, reference!) ? 'write' : 'read';
  if (isOwn) return undefined;
  const previous = graph.texts.read(file.path)[offset - 1] ?? '';
  const isMember = /[.'"`]/.test(previous);
  const declared = definitionsByName(file).get(offset);
  if (declared !== undefined) return isStructural && isInInterface(graph, declared) ? 'read' : undefined;
  if (!isVisible) {
    const mayIntrude = graph.isDynamic(home) && supportOf(home.language).isReachableByName(graph, symbol);
    return isMember && bound.length === 0 && (mayIntrude || previous !== '.') && isNear(graph, file, symbol)
      ? 'namesake'
      : undefined;
  }
  // Where types are checked, a local or a string is no way to another file's constant.
  if (
    reference === undefined &&
    field.form === 'constant' &&
    !graph.isDynamic(home) &&
    file !== home &&
    previous !== '.'
  )
    return 'namesake';
  if (reference === undefined) return isMember || field.form !== 'field' ? 'read' : 'namesake';
  const isLoose = [...(graph.links(file).loose.get(name) ?? []), ...looseOf(graph, file, field)].includes(reference);
  const isAccess = file.expressions.op(file.facts.references.expr(reference)) === Op.Member;
  if (isLoose || (isStructural && isAccess && bound.every((it) => isInInterface(graph, it))))
    return isWrite(graph, file, reference) ? 'write' : 'read';
  // A bare name that nothing defines may be the label of a case.
  if (bound.length === 0 && !isAccess) return field.form === 'member' ? 'read' : 'namesake';
  return isStructural && isAccess ? 'namesake' : undefined;
}

function looseOf(graph: Graph, file: SourceFile, { otherNames = [] }: Field): number[] {
  return otherNames.flatMap((it) => graph.links(file).loose.get(it) ?? []);
}

/** Only code that has the name of the field's type is likely to get round `private`. */
function isNear({ program }: Graph, file: SourceFile, symbol: SymbolId): boolean {
  const type = program.parent(symbol);
  return type !== NO_SYMBOL && file.facts.names.includes(program.definition(type).name);
}

const definitionsByName = derived(
  ({ facts, firstSymbol }: SourceFile) =>
    new Map(
      facts.definitions.map(({ name, nameStart }, at) => [nameStart + Number(name[0] === '#'), firstSymbol + at]),
    ),
);
