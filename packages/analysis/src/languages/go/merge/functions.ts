// What a copy of a Go function means, and how the shared one and its calls are written.
import { memoizeIn } from '../../../base/collections.ts';
import { type Copy, refuse } from '../../../edit/merge/copy.ts';
import {
  argumentsOf,
  blockOf,
  bracketed,
  camelCase,
  capital,
  codeOf,
  declared,
  doubleQuoted,
  hasOwn,
  indentOf,
  restOf,
  textOf,
  withAdded,
} from '../../../edit/merge/writing.ts';
import { wordPattern } from '../../../edit/text/edited-file.ts';
import type { Replacement } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { CopyReading, CopyWriting } from '../../contract/merging.ts';
import { typeOf } from './types.ts';

const STYLE = { width: 140, lastComma: ',', step: '\t' };
const INITIALISMS = /^(?:id|url|api|http|json|sql|uid|uuid|html|xml|ip|db)$/;

/** Those that the file uses, each with the name that it goes by. */
export const usedImports = memoizeIn((graph: Graph, file: SourceFile) =>
  graph.evaluator.resolverOf(file).strandedImports!(file, () => true),
);

export const reading: CopyReading = {
  modifier: /^(?:func|var)$/,
  isWrapper: undefined,
  isBoundary: undefined,
  ownModule: /^C$/,
  hasImplicitReceiver: false,
  bindsMethods: true,
  hasNamedArguments: false,
  receiverOf({ source }, { receiver }) {
    const word = receiver?.type && source.slice({ start: receiver.start, end: receiver.type.start }).trim();
    return word && word !== '_' ? { word, isParameter: false } : undefined;
  },
  hasOwnReceiver: () => false,
  importsOf: (graph, file, name) => usedImports(graph, file).flatMap((it) => (it.name === name ? it.index : [])),
  sharingOf({ page: { source }, span }, name) {
    const code = source.code.slice(span.start, span.end);
    const isPattern = /^var \w+ = regexp\.MustCompile\(/.test(code);
    const isAssigned = new RegExp(`(?<!var )${wordPattern(name).source}\\s*=(?!=)`, 'u').test(source.code);
    const isOpenInterface = /^type \w+ interface \{/.test(code) && !/^\s*\p{Ll}\w*\(/mu.test(code);
    return /^const \w/.test(code) || isOpenInterface || (isPattern && !isAssigned) ? 'one' : undefined;
  },
  obstacle(copy, _, isCalledThrough) {
    const { page, form } = copy;
    if (/\bruntime\.Callers?\(/.test(codeOf(copy))) return 'asks who called it';
    if (/^\/\/(?:go:|export )/m.test(page.source.text.slice(page.source.withComments(form).start, form.start)))
      return 'has a directive for the compiler';
    return isCalledThrough && hasOwn(copy, 'recover')
      ? 'calls recover, which works only in the deferred function itself'
      : undefined;
  },
  isolated: (copy) =>
    `package p\n\nfunc isolated${textOf(copy, { start: copy.form.list!.start, end: copy.form.end })}\n`,
};

export const writing: CopyWriting = {
  nameOf: (words) => camelCase(words.map((it, at) => (at > 0 && INITIALISMS.test(it) ? it.toUpperCase() : it))),
  nameFor(name, reach, like) {
    if (reach === 'project')
      return name.replace(/^\p{Ll}+/u, (it) => (INITIALISMS.test(it) ? it.toUpperCase() : capital(it)));
    return like ? name.replace(/^\p{Lu}(?:\p{Lu}*(?!\p{Ll}))?/u, (it) => it.toLowerCase()) : name;
  },
  typeOf,
  quote: doubleQuoted,
  useOf: ({ name }, { start, end }) => ({ start, end, text: name }),
  declare(shared) {
    const { lead, name, level, added, piece } = shared;
    const { form } = lead;
    const receiver = level === 'member' ? `(${textOf(lead, form.receiver)}) ` : '';
    const head = level === 'local' ? `${name} := func` : `func ${receiver}${name}${piece(form.typeParameters)}`;
    const items = withAdded(
      lead.parameters.map(piece),
      added.map((it) => `${it.name} ${it.type.text}`),
      variadicIn(lead),
    );
    return declared(shared, head, items, restOf(shared), STYLE);
  },
  delegate(shared, copy, callee) {
    const { form, parameters, receiver } = copy;
    const edits: Replacement[] = [];
    const passed = parameters.map((it, at) => {
      const names = textOf(copy, { start: it.start, end: it.type!.start }).replace('...', '').trim();
      if (names === '' || /\b_\b.|.\b_\b/.test(names))
        refuse(`a parameter of ${copy.name || 'a copy'} has no name`, 'name it, then ask again');
      const name = names === '_' ? `arg${at + 1}` : names;
      if (names === '_') edits.push({ start: it.start, end: it.start + 1, text: name });
      return at === variadicIn(copy) ? `${name}...` : name;
    });
    if (shared.level === 'member' && !receiver)
      refuse(`the receiver of ${copy.name} has no name`, 'name it, then ask again');
    const head = `${form.result ? 'return ' : ''}${shared.level === 'member' ? `${receiver}.` : ''}${callee}`;
    const call = bracketed(
      head,
      withAdded(passed, argumentsOf(shared, copy), variadicIn(copy)),
      '',
      `${indentOf(copy)}\t`,
      STYLE,
    );
    const helps = /^\{\s*(\w+\.Helper\(\))/.exec(textOf(copy, form.body))?.[1];
    return [...edits, { ...form.body, text: blockOf(copy, helps ? `${helps}\n${indentOf(copy)}\t${call}` : call) }];
  },
  passOn: () => undefined,
  addedAt(_, copy) {
    const names = copy.words.filter(({ part, binding }) => part === 'signature' && binding === 'local');
    return variadicIn(copy) < 0 ? names.filter(({ start }) => start < copy.form.list!.end).length : undefined;
  },
  expose: (head) => head,
  isHoisted: ({ place }) => place === 'top',
  gap: () => 1,
};

function variadicIn(copy: Copy): number {
  return copy.parameters.findIndex((it) =>
    textOf(copy, { start: it.start, end: it.type?.start ?? it.end }).includes('...'),
  );
}
