// Finds the functions that a request means, and reads each into words.
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, Expressions, type FunctionForm, parseText, type Span } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import { type Copy, type Page, refuse, type Word } from '../../edit/merge/copy.ts';
import { innerFunctions } from '../../edit/merge/writing.ts';
import { contains, covers } from '../../edit/text/spans.ts';
import { symbolsAt } from '../../graph/bound-uses.ts';
import { findSourceFile } from '../../graph/find-symbol.ts';
import { isCallableKind, lineOf, NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import { freeNames, type Pages, rulesOf, wordsIn } from './pages.ts';

export interface CopyLocation {
  file: string;
  /** Where the function begins, or any line in it. */
  line: number;
  /** With this, lines that are no whole function are a block. */
  end_line?: number | undefined;
}

export async function copyAtLine(pages: Pages, { file: path, line }: CopyLocation): Promise<Copy> {
  const page = await pageToEdit(pages, findSourceFile(pages.view, path));
  const lineAt = (offset: number) => lineOf(page.file, offset);
  const around = page.functions.filter(
    ({ declaration: { start, end } }) => lineAt(start) <= line && line <= lineAt(end - 1),
  );
  const beginsHere = ({ declaration, start, name }: FunctionForm) =>
    [declaration.start, start, name?.start ?? start].some((it) => lineAt(it) === line);
  const form = around.find(beginsHere) ?? around.findLast(({ name }) => name) ?? around.at(-1);
  if (!form) throw new ReforgeError('BAD_ARGUMENT', `${path}:${line} is in no function`, 'give a line of each copy');
  return readCopy(page, form);
}

/** `span` is that of a function, with or without what stands before it. */
export async function copyAt(pages: Pages, file: SourceFile, span: Span): Promise<Copy> {
  const page = await pageToEdit(pages, file);
  const form = page.functions.find(({ body }) => covers(span, { start: body.start, end: body.start + 1 }));
  if (!form || !covers(form.declaration, { start: span.end - 1, end: span.end - 1 }))
    refuse(`${pages.placeOf(page, span.start)} is a block that is passed to a call, and no function`);
  return readCopy(page, form);
}

async function pageToEdit(pages: Pages, file: SourceFile): Promise<Page> {
  const [gap] = file.facts.gaps;
  if (gap) refuse(`${pages.placeOf({ file }, gap.start)} cannot be read`, 'mend its syntax first');
  if (file.role === 'generated') refuse(`${pages.view.show(file.path)} is generated`, 'change what it is made from');
  return pages.of(file);
}

async function readCopy(page: Page, written: FunctionForm): Promise<Copy> {
  const { graph, file, source } = page;
  const { reading } = rulesOf(page);
  const isCallback = written.wrapper !== '' && !reading.isWrapper?.(page, written);
  const index = isCallback
    ? -1
    : file.facts.definitions.findIndex(({ nameStart }) => nameStart === written.name?.start);
  const { start = written.start, decorators = [] } = file.facts.definitions[index] ?? {};
  const isVariable = written.start > (written.name?.start ?? 0);
  // The grammar may not have been shown its modifiers.
  const declaration = {
    ...written.declaration,
    start: Math.min(written.declaration.start, isVariable ? written.start : start),
  };
  const form = isCallback
    ? { ...written, declaration: written, name: undefined, wrapper: '' }
    : { ...written, declaration };
  const symbol = index < 0 ? NO_SYMBOL : file.firstSymbol + index;
  const owner = symbol === NO_SYMBOL ? NO_SYMBOL : graph.evaluator.holderOf(symbol);
  const isMember = owner !== NO_SYMBOL && !/^(?:variable|field|module)$/.test(graph.program.definition(owner).kind);
  const holder = isMember && !isCallableKind(graph.program.definition(owner).kind) ? owner : NO_SYMBOL;
  const isNested = page.functions.some((it) => it !== written && covers(it.body, written));
  const place = holder !== NO_SYMBOL ? 'member' : placeOf(form, isNested);
  const receiver = reading.receiverOf(page, form, place === 'member');
  const marks =
    form.decorators.length > 0 ? form.decorators.map((it) => source.slice(it)) : decorators.map((it) => `@${it}`);
  const isAccessor = /\b[gs]et\s+$/.test(source.code.slice(form.start, form.name?.start ?? form.start));
  const copy: Copy = {
    page,
    form,
    place,
    name: form.name ? source.slice(form.name) : '',
    symbol,
    holder,
    receiver: receiver?.word ?? '',
    parameters: form.parameters.slice(receiver?.isParameter ? 1 : 0),
    isDecorated: isAccessor || marks.some((it) => !reading.modifier.test(it)),
    words: [],
  };
  copy.words = wordsOf(copy);
  bindOwnNames(copy);
  if (isNested || place === 'value') await bindCaptured(copy);
  return copy;
}

function placeOf({ name, standing }: FunctionForm, isNested: boolean): Copy['place'] {
  if (name && standing === 'top') return 'top';
  return name && standing === 'statement' && isNested ? 'local' : 'value';
}

function wordsOf({ page, form, parameters }: Copy): Word[] {
  const { declaration, name, receiver, typeParameters, list, result, body, docstring, decorators } = form;
  const { modifier } = rulesOf(page).reading;
  const apart = [name, receiver, typeParameters, list, result, body, ...decorators].flatMap((it) => it ?? []);
  const isInHead = (word: Word) =>
    !apart.some((it) => covers(it, word)) &&
    (word.role !== 'mark' || /^[\w*@]/.test(word.text)) &&
    !modifier.test(word.text);
  const inSignature = (span: Span | undefined) => wordsIn(page, span, 'signature');
  const declared = parameters.flatMap((it) =>
    inSignature(it).map((word): Word => (it.value && covers(it.value, word) ? { ...word, part: 'default' } : word)),
  );
  return [
    ...wordsIn(page, declaration, 'head').filter(isInHead),
    ...inSignature(typeParameters),
    ...declared,
    ...inSignature(result),
    ...wordsIn(page, body, 'body').filter((it) => !docstring || !covers(docstring, it)),
  ];
}

/** Where a folder is one scope, `shop.Cart` in one copy is plain `Cart` in a copy that lies in that folder. */
export function unqualify(copy: Copy, all: readonly Copy[]): void {
  const { page, words } = copy;
  const { graph, file } = page;
  const { homes, reading } = rulesOf(page);
  const folders = new Set(homes.sharesFolder ? all.map((it) => folderOf(it.page.file.path)) : []);
  const leadsToCopy = (index: number) => {
    const target = graph.importTargets(file)[index]!;
    return (
      file.facts.imports[index]!.name === '' &&
      'files' in target &&
      target.files.some(({ path }) => folders.has(folderOf(path)))
    );
  };
  const isQualifier = (at: number) =>
    words[at]?.binding === 'free' &&
    words[at + 1]?.text === '.' &&
    reading.importsOf(graph, file, words[at].text).some(leadsToCopy);
  copy.words = words.flatMap((word, at): Word | [] => {
    if (isQualifier(at) || isQualifier(at - 1)) return [];
    // Without its qualifier it could not be passed as an argument.
    return isQualifier(at - 2) ? { ...word, role: 'key', binding: 'free', depth: word.depth - 1 } : word;
  });
}

function bindOwnNames(copy: Copy): void {
  const { page, name, place, receiver, words } = copy;
  const { hasOwnReceiver } = rulesOf(page).reading;
  const others = innerFunctions(copy).filter((it) => hasOwnReceiver(page, it));
  // An overload has the same name, and so may a function that a method calls.
  const isItself = ({ binding, start }: Word) =>
    place === 'local'
      ? binding === 'local'
      : binding === 'free' && symbolsAt(page.graph, page.file, start).join() === String(copy.symbol);
  for (const word of words) {
    if (word.role === 'member' || word.role === 'literal' || word.role === 'text') continue;
    if (word.text === receiver && !others.some((it) => contains(it, word.start))) word.binding = 'receiver';
    else if (word.text === name && isItself(word)) word.binding = 'itself';
  }
}

/** The parser settles locals, so the function is read again by itself: what is free then, it took from those around. */
async function bindCaptured(copy: Copy): Promise<void> {
  const { page, words } = copy;
  const facts = await parseText({ dialect: dialectOf(page.file.path)!, text: rulesOf(page).reading.isolated(copy) });
  const free = groupBy(freeNames({ facts, expressions: new Expressions(facts) }), ({ name }) => name);
  const unbound = words.filter(({ binding, role }) => binding === 'local' || (!binding && role === 'key'));
  for (const [name, all] of groupBy(unbound, ({ text }) => text)) {
    const count = free.get(name)?.length ?? 0;
    if (count === 0 || words.some((it) => it.text === name && it.binding === 'free')) continue;
    const locals = all.filter(({ binding }) => binding === 'local');
    if (count < locals.length) refuse(`${name} is declared both inside and around ${copy.name || 'a copy'}`);
    for (const word of locals.length > 0 ? locals : all) word.binding = 'captured';
  }
}
