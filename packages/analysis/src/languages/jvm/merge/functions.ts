// What a copy in Java or Kotlin means, and how the shared function and its calls are written.
import { agreedType, declarationOf, parameterAt } from '../../../edit/merge/callees.ts';
import type { Copy, Shared, Slot, TypeText } from '../../../edit/merge/copy.ts';
import {
  argumentsOf,
  blockOf,
  bracketed,
  camelCase,
  codeOf,
  declared,
  doubleQuoted,
  indentOf,
  isStatic,
  type ListStyle,
  restOf,
  stepOf,
  textOf,
  typeByLook,
  withAdded,
} from '../../../edit/merge/writing.ts';
import type { CopyReading, CopyWriting } from '../../contract/merging.ts';

const VISIBILITY = /\b(?:public|protected|private|internal|override|open|final|default)\s+/g;
/** An annotation stays with its copy, unless the code needs it to compile. */
const ANNOTATION = /@(?!Composable|OptIn|Throws)[\w.:]+(?:\([^)]*\))?\s*/g;
/** The pattern, and the type in Java and in Kotlin. */
const LOOKS: [RegExp, string, string][] = [
  [/^"/, 'String', 'String'],
  [/^'/, 'char', 'Char'],
  [/^(?:true|false)$/, 'boolean', 'Boolean'],
  [/^R\.\w+\.\w+$/, 'int', 'Int'],
  [/^\d+L$/, 'long', 'Long'],
];

export function isJava({ page }: Pick<Copy, 'page'>): boolean {
  return page.file.language === 'java';
}

export const reading: CopyReading = {
  modifier: /^(?:public|protected|private|internal|static|final|open|override|default|fun|@Override|@Suppress.*)$/s,
  isWrapper: undefined,
  isBoundary: undefined,
  ownModule: undefined,
  hasImplicitReceiver: true,
  bindsMethods: false,
  hasNamedArguments: true,
  receiverOf: (_, __, isMember) => (isMember ? { word: 'this', isParameter: false } : undefined),
  hasOwnReceiver: () => false,
  importsOf: (_, { facts }, name) =>
    facts.imports.flatMap((it, at) =>
      it.name !== '*' && (it.alias || it.specifier.split('.').at(-1)) === name ? at : [],
    ),
  sharingOf: ({ page, span }) =>
    /^(?:private |internal )?const val /.test(page.source.slice(span)) ? 'one' : undefined,
  obstacle(copy, level, isCalledThrough) {
    const { form, page, symbol, place } = copy;
    const head = textOf(copy, { start: form.declaration.start, end: (form.name ?? form).start });
    if (place !== 'member' && place !== 'top') return 'is no named function of a class or a file';
    if (page.graph.program.definition(symbol).kind === 'constructor') return 'is a constructor';
    if (level === 'top' && /\bsuper\b/.test(codeOf(copy))) return 'uses super, which depends on its class';
    if (level === 'top' && /\bsynchronized\b/.test(head)) return 'locks its own object';
    if (/\b(?:inline|tailrec|operator|infix|actual|external)\b/.test(head) && isCalledThrough)
      return 'has a modifier that its calls depend on';
    const overloads = page.file.facts.definitions.filter(({ name, kind }) => name === copy.name && kind !== 'field');
    return overloads.length > 1 && !isCalledThrough && level === 'top' ? 'has overloads' : undefined;
  },
  isolated: () => '',
};

export const writing: CopyWriting = {
  nameOf: camelCase,
  nameFor: (name) => name,
  typeOf,
  quote: doubleQuoted,
  useOf: ({ name, kind }, { start, end }) => ({ start, end, text: kind === 'text' ? `\${${name}}` : name }),
  declare(shared) {
    const { lead, name, level, added, piece } = shared;
    const { form } = lead;
    const start = Math.max(form.declaration.start, ...form.decorators.map(({ end }) => end));
    const written = piece({ start, end: form.name!.start }).replace(ANNOTATION, '').trimStart().replace(VISIBILITY, '');
    const isMadeStatic = isJava(lead) && level === 'top' && !isStatic(lead);
    const gained = added.map((it) => (isJava(lead) ? `${it.type.text} ${it.name}` : `${it.name}: ${it.type.text}`));
    const items = withAdded(parametersOf(lead).map(piece), gained, firstOptional(lead));
    return declared(
      shared,
      written.replace(/^(?:@\S+\s+)*/, `$&private ${isMadeStatic ? 'static ' : ''}`) + name,
      items,
      restOf(shared),
      styleOf(lead),
    );
  },
  delegate,
  passOn: () => undefined,
  addedAt: (_, copy) => (firstOptional(copy) < 0 ? parametersOf(copy).length : undefined),
  expose(head, reach, page, name) {
    if (
      reach === 'file' ||
      (name && !/\b(?:private|protected)\b/.test(head) && (!isJava({ page }) || /\bpublic\b/.test(head)))
    )
      return head;
    const wanted = !isJava({ page }) ? 'internal ' : reach === 'project' ? 'public ' : '';
    return /\b(?:private|protected)\s/.test(head)
      ? head.replace(/\b(?:private|protected)\s+/, wanted)
      : head.replace(/\bstatic\b/, `${wanted}$&`);
  },
  isHoisted: () => true,
  gap: () => 1,
};

function typeOf(slot: Slot): TypeText | undefined {
  const { copy } = slot.fillings[0]!;
  if (slot.kind === 'key' || slot.kind === 'receiver') return undefined;
  const look = typeByLook(
    slot,
    LOOKS.map(([pattern, java, kotlin]) => [pattern, isJava(copy) ? java : kotlin]),
  );
  if (look) return { text: look };
  return agreedType(slot, (own, { word, root }) => {
    if (word.role === 'literal') return parameterAt(own, word)?.type;
    const declared = declarationOf(own, word);
    if (!declared) return undefined;
    const { page, symbol, definition } = declared;
    const holder = page.graph.program.definition(Math.max(page.graph.program.parent(symbol), 0));
    const isConstant =
      holder.kind === 'enum' && !/\s/.test(page.source.text.slice(definition.start, definition.nameStart));
    if (isConstant && (root !== word || page === own.page)) return { text: holder.name };
    const type =
      isJava(declared) &&
      /(\w+)\s+$/.exec(page.source.code.slice(page.source.lineStart(definition.nameStart), definition.nameStart))?.[1];
    return type && definition.kind === 'field' && (page === own.page || /^(?:String|int|long|boolean)$/.test(type))
      ? { text: type }
      : undefined;
  });
}

/** Kotlin's grammar keeps a parameter's modifiers and its default beside it, so the list is cut at its commas. */
function parametersOf({ page, form: { list } }: Copy) {
  const tokens = page.tokens.filter(({ start }) => list!.start <= start && start < list!.end);
  const stops = tokens.flatMap((it, at) => (it.depth === tokens[0]!.depth && /^[(,)]$/.test(it.text) ? at : []));
  return stops
    .slice(1)
    .flatMap((stop, at) =>
      stop > stops[at]! + 1 ? { start: tokens[stops[at]! + 1]!.start, end: tokens[stop - 1]!.end } : [],
    );
}

function firstOptional(copy: Copy): number {
  return parametersOf(copy).findIndex((it) => /\.\.\.|\bvararg\b|=/.test(textOf(copy, it)));
}

function styleOf(copy: Copy): ListStyle {
  return { width: 120, lastComma: '', step: stepOf(copy) };
}

function delegate(shared: Shared, copy: Copy, callee: string) {
  const { form } = copy;
  const passed = parametersOf(copy).map((it) => {
    const text = textOf(copy, it).replace(/@[\w.]+(?:\([^)]*\))?/g, '');
    return isJava(copy)
      ? /(\w+)[\s[\]]*$/.exec(text)![1]!
      : `${/\bvararg\b/.test(text) ? '*' : ''}${/(\w+)\s*:/.exec(text)![1]}`;
  });
  const items = withAdded(passed, argumentsOf(shared, copy), firstOptional(copy));
  const isBlock = textOf(copy, form.body).startsWith('{');
  const returns = isJava(copy)
    ? textOf(copy, form.result) !== 'void'
    : /^\s*:/.test(textOf(copy, { start: form.list!.end, end: form.body.start }));
  const head = `${isBlock ? (returns ? 'return ' : '') : '= '}${callee}`;
  const call = bracketed(
    head,
    items,
    isJava(copy) ? ';' : '',
    indentOf(copy) + (isBlock ? stepOf(copy) : ''),
    styleOf(copy),
  );
  return [{ ...form.body, text: isBlock ? blockOf(copy, call) : call }];
}
