// The annotations that nothing evaluates, whose names therefore need not exist at run time.
import { type Span, Use } from '@reforge/parser/internal';
import { derived } from '../../../base/collections.ts';
import { sourceOf } from '../../../edit/loading/places.ts';
import { nameUses } from '../../../edit/move/selection.ts';
import { usesOf } from '../../../edit/references.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isCallableKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';

/** Libraries that evaluate the annotations of what they are handed, and the functions that do. */
const READING_LIBRARY =
  /^(?:fastapi|litestar|ninja|typer|pydantic|msgspec|cattrs?|dacite|dataclasses_json|marshmallow_dataclass|strawberry|injector|dishka|punq|lagom|beartype|typeguard|discord|tyro|langchain\w*|mcp)\b/;
const READERS = ['get_type_hints', 'get_annotations', '__annotations__', 'annotation', 'return_annotation'];
const PLAIN_DECORATOR =
  /(?:^|\.)(?:\w*method|\w*property|overload|override|final|setter|dataclass|\w*contextmanager|(?:lru_)?cache)$/;

/** Bases that do nothing with the annotations of their heirs. */
const PLAIN_BASE = /^(?:ABC|Protocol|Generic|object|Thread|Q[A-Z]\w+|\w*(?:Exception|Error))$/;

function reads({ facts }: SourceFile): boolean {
  return (
    facts.imports.some(({ specifier }) => READING_LIBRARY.test(specifier)) ||
    READERS.some((it) => facts.names.includes(it))
  );
}

const hasReader = derived(({ files }: Graph) => files.some((it) => it.language === 'python' && reads(it)));

/** Whether every use of the name is as a type, in a definition whose annotations no code asks for. */
export function isOnlyAnnotation(graph: Graph, file: SourceFile, name: string): boolean {
  const uses = nameUses(file).filter((it) => it.name === name);
  const text = graph.texts.read(file.path);
  // The name of a module is a qualifier, and the member after it is the type.
  const isType = (offset: number) => typeOffsets(file).has(offset + /^(?:\w+\.)*/.exec(text.slice(offset))![0].length);
  return (
    uses.length > 0 &&
    uses.every(({ use, offset }) => (use === Use.Type || isType(offset)) && !mayBeRead(graph, file, offset))
  );
}

const typeOffsets = derived(({ facts: { references } }: SourceFile) => {
  const offsets = new Set<number>();
  for (let at = 0; at < references.count; at++) if (references.use(at) === Use.Type) offsets.add(references.offset(at));
  return offsets;
});

function mayBeRead(graph: Graph, file: SourceFile, offset: number): boolean {
  const { program, texts } = graph;
  const at = file.facts.definitions.findLastIndex((it) => contains(it, offset));
  if (at < 0) return false;
  const holder = file.firstSymbol + at;
  const { kind, name, nameStart, signatureEnd } = program.definition(holder);
  const owner = program.parent(holder);
  if (kind === 'type') return true;
  if (isCallableKind(kind)) {
    // An annotation inside a body is never evaluated.
    if (offset >= signatureEnd) return false;
    const isOfClass = owner !== NO_SYMBOL && /^__(?:init|new|call)__$/.test(name);
    return [holder, ...(isOfClass ? [owner] : [])].some((it) => !isPlain(graph, it) || mayReachReader(graph, it));
  }
  if (owner === NO_SYMBOL || texts.read(file.path).endsWith('self.', nameStart)) return false;
  const isData = program.definition(owner).decorators.length > 0;
  const family = [owner, ...graph.hierarchy.ancestors(owner)].filter((it) => program.fileOf(it).role !== 'prelude');
  return (
    (isData ? hasReader(graph) : mayReachReader(graph, owner)) ||
    family.some((it) => !isPlain(graph, it) || !hasPlainBases(graph, it, family) || reads(program.fileOf(it)))
  );
}

function isPlain({ program }: Graph, symbol: SymbolId): boolean {
  return program.definition(symbol).decorators.every((it) => PLAIN_DECORATOR.test(it));
}

/** A framework may be handed a function, or find a class in the annotations of one. */
function mayReachReader(graph: Graph, symbol: SymbolId): boolean {
  const isClass = graph.program.definition(symbol).kind === 'class';
  return (
    hasReader(graph) &&
    usesOf(graph, symbol).some(({ use, file }) => use === Use.Value || (isClass && use === Use.Type && reads(file)))
  );
}

function hasPlainBases(graph: Graph, type: SymbolId, family: readonly SymbolId[]): boolean {
  const [, list = ''] = /\(([\s\S]*)\)/.exec(sourceOf(graph, type).signature) ?? [];
  const bases = list.replace(/\[.*\]/gs, '').match(/\w+(?![\w.])/g) ?? [];
  return bases.every(
    (name) => PLAIN_BASE.test(name) || family.some((it) => graph.program.definition(it).name === name),
  );
}

/** The whole annotation around an offset. Undefined elsewhere, as in `cast(Cart, value)` or an alias. */
export function annotationAt({ code, statements }: EditedFile, offset: number): Span | undefined {
  const floor = statements.find((it) => contains(it, offset))?.start ?? offset;
  // Only square brackets, and those of a lone group, stand between a name and the start of its annotation.
  let [start, depth] = [offset, 0];
  let hasComma = false;
  for (; start > floor; start--) {
    const char = code[start - 1]!;
    if (char === ']' || char === ')') depth++;
    else if (char === '[' && depth === 0) hasComma = false;
    else if (char === '[' || (char === '(' && depth > 0)) depth--;
    else if (depth === 0 && char === ',') hasComma = true;
    else if (depth === 0 && /[:>=({}]/.test(char)) break;
  }
  const before = code.slice(Math.max(floor, start - 200), start);
  const isAnnotation = /->$|(?:^|[(,\n])\s*(?!(?:else|try|finally|except|lambda)\b)\*{0,2}[\w.]+\s*:$/.test(before);
  if (!isAnnotation || hasComma) return undefined;
  start += /^\s*/.exec(code.slice(start))![0].length;
  const end = endOf(code, start);
  return offset < end ? { start, end } : undefined;
}

function endOf(code: string, start: number): number {
  let end = start;
  for (let depth = 0; end < code.length; end++) {
    const char = code[end]!;
    if (depth === 0 && /[,):=;]/.test(char)) break;
    if (depth === 0 && char === '\n' && !/^\s*\|/.test(code.slice(end, end + 200))) break;
    if (char === '[' || char === '(') depth++;
    else if (char === ']' || char === ')') depth--;
  }
  return start + code.slice(start, end).trimEnd().length;
}
