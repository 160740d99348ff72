// What a copy of a Rust function means, and how the shared one and its calls are written.
import { agreedType, parameterAt } from '../../../edit/merge/callees.ts';
import { type Copy, refuse, type Slot, type TypeText } from '../../../edit/merge/copy.ts';
import {
  argumentsOf,
  blockOf,
  bracketed,
  declared,
  doubleQuoted,
  hasOwn,
  importsBinding,
  indentOf,
  type ListStyle,
  patternOf,
  restOf,
  stepOf,
  textOf,
  typeByLook,
} from '../../../edit/merge/writing.ts';
import type { Replacement } from '../../../edit/text/spans.ts';
import { NO_SYMBOL } from '../../../graph/resolve/program.ts';
import type { CopyReading, CopyWriting } from '../../contract/merging.ts';

const VISIBILITY = /\bpub(?:\([^)]*\))?\s+/;
const LOOKS: [RegExp, string][] = [
  [/^r?#*"/, "&'static str"],
  [/^'/, 'char'],
  [/^(?:true|false)$/, 'bool'],
];

export const reading: CopyReading = {
  modifier: /^(?:pub|crate|super|fn|#\[(?:inline|must_use|allow).*)$/s,
  isWrapper: undefined,
  isBoundary: undefined,
  ownModule: /^super$/,
  hasImplicitReceiver: false,
  bindsMethods: false,
  hasNamedArguments: false,
  receiverOf: ({ source }, { parameters: [first] }) =>
    first && /\bself\b/.test(source.slice(first).split(':')[0]!) ? { word: 'self', isParameter: false } : undefined,
  hasOwnReceiver: () => false,
  importsOf: importsBinding,
  sharingOf: ({ page, span }) => (/^(?:pub\S* )?const /.test(page.source.slice(span)) ? 'one' : undefined),
  obstacle(copy, level) {
    const { page, form, symbol, place, words } = copy;
    const { program } = page.graph;
    if (place !== 'top' && place !== 'member') return 'is no function of a module or a type';
    if (form.decorators.some((it) => /\bcfg|track_caller/.test(textOf(copy, it))))
      return 'is compiled under a condition, or asks who called it';
    if (level === 'top' && words.some(({ text }) => /^self$/i.test(text))) return 'depends on its own type';
    if (words.some(({ text }) => /^(?:module_path|include_\w+|unsafe)$/.test(text)))
      return 'is unsafe, or depends on its file';
    const block = program.parent(symbol) === NO_SYMBOL ? undefined : program.definition(program.parent(symbol));
    const isForTrait =
      block &&
      (block.kind !== 'impl' ||
        /\sfor\s/.test(page.source.code.slice(block.start, page.source.code.indexOf('{', block.start))));
    return level === 'member' && isForTrait ? 'belongs to a trait, which can have no other function' : undefined;
  },
  isolated: () => '',
};

export const writing: CopyWriting = {
  nameOf: (words) => words.join('_'),
  nameFor: (name) => name,
  typeOf,
  quote: doubleQuoted,
  useOf: ({ name }, { start, end }) => ({ start, end, text: name }),
  declare(shared) {
    const { lead, name, added, piece } = shared;
    const { form } = lead;
    const head =
      piece({ start: form.start, end: form.name!.start }).replace(VISIBILITY, '') + name + piece(form.typeParameters);
    const items = [...lead.parameters.map(piece), ...added.map((it) => `${it.name}: ${it.type.text}`)];
    return declared(shared, head, items, restOf(shared), styleOf(lead));
  },
  delegate(shared, copy, callee) {
    const edits: Replacement[] = [];
    const passed = copy.parameters.slice(copy.receiver ? 1 : 0).map((it) => {
      const [, mutable = '', name] = /^(mut\s+)?([a-z]\w*|_\w+)$/.exec(patternOf(copy, it)) ?? [];
      if (mutable) edits.push({ start: it.start, end: it.start + mutable.length, text: '' });
      return name ?? refuse(`a parameter of ${copy.name} has no name`, 'name it, then ask again');
    });
    const holder = shared.level !== 'member' ? '' : copy.receiver ? 'self.' : 'Self::';
    const items = [...passed, ...argumentsOf(shared, copy)];
    const tail = `${hasOwn(copy, 'async', 'head') ? '.await' : ''}${copy.form.result ? '' : ';'}`;
    const call = bracketed(holder + callee, items, tail, indentOf(copy) + stepOf(copy), styleOf(copy));
    return [...edits, { ...copy.form.body, text: blockOf(copy, call) }];
  },
  passOn: () => undefined,
  addedAt: (_, copy) => copy.parameters.length - (copy.receiver ? 1 : 0),
  expose: (head, reach) =>
    reach === 'file' || /\bpub(?:\(crate\))?\s/.test(head)
      ? head
      : head.replace(VISIBILITY, '').replace(/(?:(?:const|async)\s+)*(?:fn|const)\s+$/, 'pub(crate) $&'),
  isHoisted: () => true,
  gap: () => 1,
};

function typeOf(slot: Slot): TypeText | undefined {
  const { copy } = slot.fillings[0]!;
  const look = typeByLook(slot, LOOKS);
  // A second reference among the parameters would leave the result's lifetime open.
  const elides = !copy.receiver && /&(?!')|'_/.test(textOf(copy, copy.form.result));
  if (slot.kind !== 'literal' || (look?.startsWith('&') && elides)) return undefined;
  if (look) return { text: look };
  const type = agreedType(slot, (own, { word }) => parameterAt(own, word)?.type);
  return type && /^[iuf](?:\d+|size)$/.test(type.text) ? { text: type.text } : undefined;
}

function styleOf(copy: Copy): ListStyle {
  return { width: 100, lastComma: ',', step: stepOf(copy) };
}
