// The annotations that nothing evaluates, whose names therefore need not exist at run time.
import { type Definition, type Span, Use } from '@reforge/parser/internal';
import { derived } from '../../../base/collections.ts';
import { nameUses } from '../../../edit/move/selection.ts';
import { usesOf } from '../../../edit/references.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isCallableKind, type SourceFile } from '../../../graph/resolve/program.ts';

/** Libraries that evaluate the annotations of what they are handed, and the functions that do. */
const READING_LIBRARY =
  /^(?:fastapi|litestar|ninja|typer|pydantic|msgspec|cattrs?|dacite|dataclasses_json|marshmallow_dataclass|strawberry|injector|dishka|punq|lagom|beartype|typeguard|discord|tyro|langchain\w*|mcp)\b/;
const READERS = ['get_type_hints', 'get_annotations', '__annotations__', 'annotation', 'return_annotation'];
const PLAIN_DECORATOR =
  /(?:^|\.)(?:\w*method|\w*property|overload|override|final|setter|dataclass|\w*contextmanager|(?:lru_)?cache)$/;

const hasReader = derived(({ files }: Graph) =>
  files.some(
    ({ language, facts }) =>
      language === 'python' &&
      (facts.imports.some(({ specifier }) => READING_LIBRARY.test(specifier)) ||
        READERS.some((it) => facts.names.includes(it))),
  ),
);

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
  const { definitions } = file.facts;
  const at = definitions.findLastIndex((it) => contains(it, offset));
  const holder = definitions[at];
  if (!holder || holder.kind === 'type') return true;
  const owner = definitions[holder.parent];
  const isPlain = (it: Definition | undefined) => it?.decorators.every((name) => PLAIN_DECORATOR.test(name)) ?? true;
  if (isCallableKind(holder.kind)) {
    // The annotation of a local is never evaluated.
    if (offset >= holder.signatureEnd) return false;
    const isOfClass = /^__(?:init|new|call)__$/.test(holder.name);
    if (!isPlain(holder) || (isOfClass && !isPlain(owner))) return true;
    const isHandedOn = usesOf(graph, file.firstSymbol + at).some(({ use }) => use === Use.Value);
    return hasReader(graph) && (isOfClass || isHandedOn);
  }
  const isOfInstance = graph.texts.read(file.path).endsWith('self.', holder.nameStart);
  if (isOfInstance || !owner) return false;
  return hasReader(graph) || !isPlain(owner) || file.expressions.items(owner.supertypes).length > 0;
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
