// Writes a run of Python statements as a function or a method.
import type { RegionLocal, Span } from '@reforge/parser/internal';
import {
  agreed,
  argumentsOf,
  type Copy,
  type Extraction,
  ending,
  type Guard,
  guardOf,
  literalAt,
  localAt,
  refuse,
  returnsValue,
  wrapped,
} from '../../../edit/extract/extraction.ts';
import type { Extracting, Written } from '../../contract/extracting.ts';
import { lineWidth } from '../editing.ts';

const LITERAL_TYPES = { string: 'str', integer: 'int', float: 'float', boolean: 'bool' };
/** What such an object stands for goes with the last reference to it. */
const OWNS_RESOURCE = /Temporary|^Q[A-Z]/;

export const extracting: Extracting = {
  unitOf: ({ path }) => path,
  meaningOf: () => '',
  passesReceivers: false,
  canShare: () => false,
  spell: (words) => words.join('_'),
  nameFor: (words, { copies }) => (agreed(copies, ({ file }) => file) ? '_' : '') + words.join('_'),
  write,
};

function write(extraction: Extraction, model: Copy, place: Span): Written {
  const { graph, name, names, home, exit, outputs, receiver } = extraction;
  checkLifetimes(extraction, model);
  if (home === 'method' && receiver === undefined) refuse('the block needs its class, and names neither self nor cls');
  const { region } = model;
  const isAsync = region.traits.has('await');
  const guard = exit === 'early' ? guardOf(extraction, isTestedTrue) : undefined;
  const room = (at: Span, { source: text }: Copy) =>
    lineWidth(graph.tree, text) - text.indentOf(text.lineAt(at.start)).length;
  const parameters = [...(receiver === undefined ? [] : [names[receiver]!]), ...parametersOf(extraction)];
  const result = resultOf(extraction, guard);
  const values =
    guard?.by === 'flag' ? 'True' : guard?.by === 'value' ? 'None' : outputs.map((it) => names[it]).join(', ');
  const last = ending(model, outputs, values, /^\w+ = (?!\w+ = )/);
  const failure = guard?.by === 'flag' ? 'return False' : 'return None';
  return {
    head: [
      ...(home === 'method' && region.function.method!.isStatic ? ['@classmethod'] : []),
      ...wrapped(
        `${isAsync ? 'async ' : ''}def ${name}`,
        parameters,
        `${result ? ` -> ${result}` : ''}:`,
        room(place, model),
      ),
    ],
    foot: last.lines,
    edits: [
      ...last.edits,
      ...(guard && guard.by !== 'value' ? region.returns : []).map(({ start, end }) => ({ start, end, text: failure })),
    ],
    call(copy) {
      const callee = `${isAsync ? 'await ' : ''}${receiver === undefined ? '' : `${localAt(copy, receiver).name}.`}${name}`;
      const call = (before: string, after = '') =>
        wrapped(before + callee, argumentsOf(extraction, copy), after, room(copy.region, copy));
      return callOf(extraction, copy, guard, call);
    },
    side: home === 'method' ? 'after' : 'before',
    gap: home === 'method' ? 1 : 2,
  };
}

function callOf(
  { exit, outputs }: Extraction,
  copy: Copy,
  guard: Guard | undefined,
  call: (before: string, after?: string) => string[],
): string[] {
  const { source, region } = copy;
  if (exit === 'tail')
    return returnsValue(copy) ? call('return ') : [...call(''), ...(region.endsFunction ? [] : ['return'])];
  const targets = outputs.map((it) => localAt(copy, it).name).join(', ');
  if (!guard) return call(targets && `${targets} = `);
  if (guard.by === 'value') {
    const name = ['error', 'failure'].find(
      (it) => !new RegExp(`(?<![\\w.])${it}\\b`).test(source.code.slice(region.function.start, region.function.end)),
    );
    if (!name) refuse('the block may return a value from its function, or go on');
    return [...call(`${name} = `), `if ${name} is not None:`, `\treturn ${name}`];
  }
  const leave = `\treturn ${guard.constant(copy)}`.trimEnd();
  return guard.by === 'flag'
    ? [...call('if not ', ':'), leave]
    : [...call(`${targets} = `), `if ${targets} is None:`, leave];
}

/** Whether the block leaves if the variable has no value, and does not assign it after that. */
function isTestedTrue({ source, region }: Copy, name: string): boolean {
  const test = region.statements.findLast((it) =>
    new RegExp(`^if (?:not ${name}|${name} is None):`).test(source.slice(it)),
  );
  if (
    !test ||
    !/^[^\n]*\n(?:[ \t]+.*\n)*?\s*(?:return|raise)\b.*$/.test(
      source.code.slice(test.start, test.end).replaceAll('\r', ''),
    )
  )
    return false;
  const indentOf = (offset: number) => source.indentOf(source.lineAt(offset));
  const isFlat =
    indentOf(test.end - 1) === source.indentOf(source.lineAt(test.start) + 1) &&
    !/^\s*el(?:se|if)\b/m.test(source.slice(test));
  return (
    isFlat && !region.uses.some((it) => it.isWrite && it.start > test.start && region.locals[it.local]!.name === name)
  );
}

function parametersOf({ copies, inputs, slots, names }: Extraction): string[] {
  const isAnnotated = copies.every(annotates);
  const declared = inputs.map((index) => {
    const type = agreed(copies, (it) => annotationOf(it, localAt(it, index)));
    return type ? `${names[index]}: ${type}` : names[index]!;
  });
  const literals = slots.map((it) =>
    isAnnotated ? `${it.name}: ${LITERAL_TYPES[literalAt(copies[0]!, it).type]}` : it.name,
  );
  return [...declared, ...literals];
}

/** Only one that is evaluated where the new function's will be, and that no test has narrowed. */
function annotationOf(copy: Copy, { name, kind, value, isReassigned }: RegionLocal): string | undefined {
  if (kind !== 'parameter' || value.kind !== 'type' || !isPortable(copy, value.text)) return undefined;
  if (isReassigned && !/^(?:str|int|float|bool|list|dict)\b/.test(value.text)) return undefined;
  const isNarrowed =
    /Optional|Union|\|/.test(value.text) &&
    (isReassigned || copy.region.known.before.some(({ path }) => path === name));
  return isNarrowed ? undefined : value.text;
}

function isPortable({ file, region }: Copy, type: string): boolean {
  const top = region.places.at(-1)!;
  const isLater = (word: string) => file.facts.definitions.some((it) => it.name === word && it.end > top.start);
  const isImportedLater = (word: string) => file.facts.imports.some((it) => it.alias === word && it.start > top.start);
  const words = type.match(/\w+/g) ?? [];
  const isPlain = !/\n|Annotated|Self/.test(type) && !region.function.signature.isGeneric;
  return isPlain && !words.some((it) => isLater(it) || isImportedLater(it) || /^[A-Z]$/.test(it));
}

function resultOf({ copies, exit, outputs }: Extraction, guard: Guard | undefined): string | undefined {
  if (!copies.every(annotates)) return undefined;
  if (guard) return guard.by === 'flag' ? 'bool' : undefined;
  if (exit !== 'tail' || !returnsValue(copies[0]!)) return outputs.length === 0 ? 'None' : undefined;
  const type = agreed(copies, ({ region }) => region.function.signature.results?.[0]);
  return type && copies.every((it) => isPortable(it, type)) ? type : undefined;
}

function annotates({ region }: Copy): boolean {
  return (region.function.signature.results?.length ?? 0) > 0;
}

/** A local dies when the new function returns, which is earlier than it did. */
function checkLifetimes({ outputs, exit }: Extraction, { region }: Copy): void {
  const dies = ({ value, isWritten }: RegionLocal, index: number) =>
    isWritten &&
    !outputs.includes(index) &&
    value.kind === 'call' &&
    'name' in value.callee &&
    OWNS_RESOURCE.test(value.callee.name);
  const local = exit === 'tail' ? undefined : region.locals.find(dies);
  if (local) refuse(`${local.name} would be released when the new function returns`);
}
