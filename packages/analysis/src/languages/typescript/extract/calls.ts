// Writes the statements that take a copy's place in a script.
import type { RegionLocal } from '@reforge/parser/internal';
import {
  type Copy,
  type Extraction,
  type Guard,
  localAt,
  refuse,
  returnsValue,
} from '../../../edit/extract/extraction.ts';
import { wordPattern } from '../../../edit/text/edited-file.ts';

export interface CallStyle {
  guard: Guard | undefined;
  /** The results come in an object. */
  isPacked: boolean;
  isAsync: boolean;
  /** The call, between two texts. */
  call(before: string, after: string): string[];
}

export function semicolonOf({ source }: Copy): string {
  const count = (pattern: RegExp) => source.code.match(pattern)?.length ?? 0;
  return count(/;[ \t]*$/gm) >= count(/^\s*(?:const|let|var|return|import)\b.*[\w)\]'"][ \t]*$/gm) ? ';' : '';
}

export function callOf(extraction: Extraction, copy: Copy, style: CallStyle): string[] {
  const { region, source } = copy;
  const { guard, call } = style;
  const isContinued = /^\s*[([`+/-]/.test(source.uncommented.slice(region.end, region.end + 200));
  const end = isContinued ? ';' : semicolonOf(copy);
  const wait = style.isAsync ? 'await ' : '';
  if (extraction.exit === 'tail') {
    if (returnsValue(copy)) return call(`return ${region.isGuarded ? wait : ''}`, end);
    return [...call(wait, end), ...(region.endsFunction ? [] : [`return${end}`])];
  }
  const target = targetOf(extraction, copy, style.isPacked);
  if (!guard) return call(target + wait, end);
  const isBraced = !/^\s*if \(.*\) return\b/m.test(source.code);
  const leave = (value: string) => `${`return ${value}`.trim()}${end}`;
  const check = (test: string, value: string) =>
    isBraced ? [`if (${test}) {`, `\t${leave(value)}`, '}'] : [`if (${test}) ${leave(value)}`];
  if (guard.by === 'value') {
    const body = source.code.slice(region.function.start, region.function.end);
    const name =
      ['earlyResult', 'outcome'].find((it) => !wordPattern(it).test(body)) ??
      refuse('the block may return a value, or go on');
    return [...call(`const ${name} = ${wait}`, end), ...check(name, name)];
  }
  if (guard.by === 'result')
    return [
      ...call(target + wait, end),
      ...check(`!${localAt(copy, extraction.outputs[0]!).name}`, guard.constant(copy)),
    ];
  const [open, close] = wait ? ['if (!(await ', '))'] : ['if (!', ')'];
  const value = guard.constant(copy);
  return isBraced ? [...call(open, `${close} {`), `\t${leave(value)}`, '}'] : call(open, `${close} ${leave(value)}`);
}

/** All that stands before the call. */
function targetOf({ outputs, names }: Extraction, copy: Copy, isPacked: boolean): string {
  const needed = outputs.filter((it) => localAt(copy, it).isOutput);
  const locals = needed.map((it) => localAt(copy, it));
  const [first] = locals;
  if (!first) return '';
  if (locals.every((it) => !it.isDeclared) && !isPacked) return `${first.name} = `;
  const outer = locals.find((it) => !it.isDeclared);
  if (outer) refuse(`the block has several results, and assigns ${outer.name}, which is declared before it`);
  const keyword = keywordOf(locals);
  const isAnnotated = ({ value, isWrittenOutside }: RegionLocal) =>
    value.kind === 'type' && value.isWritten && isWrittenOutside;
  if (!isPacked)
    return `${keyword} ${first.name}${isAnnotated(first) && first.value.kind === 'type' ? `: ${first.value.text}` : ''} = `;
  const annotated = locals.find(isAnnotated);
  if (annotated) refuse(`${annotated.name} would lose its declared type`);
  const entries = needed.map((it, at) =>
    names[it] === locals[at]!.name ? names[it] : `${names[it]}: ${locals[at]!.name}`,
  );
  return `${keyword} { ${entries.join(', ')} } = `;
}

function keywordOf(locals: readonly RegionLocal[]): string {
  const hoisted = locals.filter(({ keyword }) => keyword === 'var');
  if (hoisted.length === locals.length) return 'var';
  if (hoisted.length > 0) refuse(`${hoisted[0]!.name} is a var among results that are not`);
  return locals.some((it) => it.isWrittenOutside) ? 'let' : 'const';
}
