// An async function waits for a promise that it returns, which the copies of a block may not have done.
import type { Origin } from '@reforge/parser/internal';
import { type Copy, localAt } from '../../../edit/extract/extraction.ts';
import { pathOf } from './types.ts';

/** What these give is no promise, unless one was put in. */
const PLAIN_CALL =
  /\.(?:map|filter|slice|join|split|trim|replace|parse|stringify|keys|toString|to\w+Case)$|^(?:Math\.\w+|Number|String|parseInt)$/;
const PLAIN_VALUE = /^(?:await\b|[[{"'`<]|(?:res|response|reply)\.|new (?!Promise))/;

export function mayBePromise(copy: Copy, index: number): boolean {
  const { source, region } = copy;
  const { value, isDeclared, offset } = localAt(copy, index);
  const assigned = region.uses.filter((it) => it.local === index && it.isWrite && it.start !== offset);
  const isPlain = ({ end }: { end: number }) =>
    PLAIN_VALUE.test(source.text.slice(end, end + 40).replace(/^\s*=\s*/, ''));
  const isEmpty = /^[\w$]+\s*(?::[^=\n]*)?(?:[;\r\n]|$)/.test(source.text.slice(offset, region.end));
  return !assigned.every(isPlain) || ((isDeclared ? !isEmpty : localAt(copy, index).isInput) && holdsPromise(value));
}

export function returnsPending({ source, region }: Copy): boolean {
  return region.returns.some(({ rest, isPresent }) => rest && !isPresent && !PLAIN_VALUE.test(source.slice(rest)));
}

function holdsPromise(origin: Origin): boolean {
  if (origin.kind === 'call') return !PLAIN_CALL.test(pathOf(origin.callee));
  if (origin.kind === 'type') return /Promise|Query|Builder/.test(origin.text);
  // What has just been waited for is seldom a holder of promises.
  if (origin.kind === 'member') return /promise|pending|ready/i.test(origin.name) || holdsPromise(origin.object);
  if (origin.kind !== 'operation') return origin.kind !== 'constant';
  const [first] = origin.operands;
  if (origin.operator === 'new') return first?.kind === 'call' && pathOf(first.callee) === 'Promise';
  return /^(?:\?\?|\|\||&&|\?:|present)$/.test(origin.operator) && origin.operands.some(holdsPromise);
}
