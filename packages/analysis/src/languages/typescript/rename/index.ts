// Renaming in TypeScript and JavaScript.

import { FileFlag } from '@reforge/parser/internal';
import { baseName, withoutExtension } from '../../../base/paths.ts';
import { isInMarkup, LOOKED_UP } from '../../../edit/rename/quoted-names.ts';
import { assertInOwnClass, refusalByFlags, UNNAMED, whyNoIdentifier } from '../../../edit/rename/refusals.ts';
import { noteNeededOutside, type Rename } from '../../../edit/rename/rename.ts';
import { ANY, oneOf } from '../../../edit/rename/value-rules.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../../graph/resolve/program.ts';
import { FILE_SCOPES, type Renaming, TAG_LINK } from '../../contract/renaming.ts';
import { decideKey, isOptional } from './keys.ts';
import { data, ownNames, values } from './libraries.ts';
import { noteLiteralDoubts, whyEntryIsFixed } from './literals.ts';
import { keyRenaming } from './rename-key.ts';

const RESERVED = `arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield`;
const RESERVED_TYPES = 'any bigint boolean never number object string symbol unknown';
const DECLARES = /^(?:export\s+)?declare\s+(?:const|let|var|function|class|global|module)\b/;
/** Calls that take an object, and then the name of one of its members. */
const LOOKUPS =
  oneOf(String.raw`spyOn replaceProperty mock\.(?:method|getter) (?:sinon|sandbox|cy)\.(?:stub|spy|replace)
  Reflect\.(?:get|set|has) hasOwn`);
/** An entry of `module.exports = { … }`, or the value of `exports.name =`. */
const RE_EXPORTED = /\bmodule\.exports = \{(?:[^(){}]|\([^()]*\))*$|\bexports\.\w+ = $/;

export const renaming: Renaming = {
  whyInvalid({ newName, isMember, isType }, language) {
    const plain = newName.replaceAll('$', '_');
    // After a dot, any word is allowed.
    if (isMember) return whyNoIdentifier(newName, 'constructor', plain.replace(/^#/, ''));
    return whyNoIdentifier(
      newName,
      isType && language === 'typescript' ? `${RESERVED} ${RESERVED_TYPES}` : RESERVED,
      plain,
    );
  },
  whyFixed(graph, symbol) {
    const { name, kind, start, nameStart } = graph.program.definition(symbol);
    const isDefaultExport = name === 'default' && nameStart === start && kind !== 'method' && kind !== 'field';
    return isDefaultExport ? UNNAMED : (whyEntryIsFixed(graph, symbol) ?? refusalByFlags(graph, symbol, true));
  },
  areVariants({ program }, a, b) {
    const stem = (it: SymbolId) => program.fileOf(it).path.replace(/\.d\.[cm]?ts$|\.[cm]?js$/, '');
    return stem(a) === stem(b);
  },
  linkedTo: ({ hierarchy }, symbol) => hierarchy.overrideLinks(symbol),
  scopes: FILE_SCOPES,
  values,
  data,
  sites: {
    decide: undefined,
    decideKey,
    decideArgument: undefined,
    // A parameter of a constructor may declare a field.
    isSameAsLocal({ program }, symbol, scope) {
      if (scope === NO_SYMBOL || program.parent(scope) !== program.parent(symbol)) return false;
      const [{ kind, nameStart }, around] = [program.definition(symbol), program.definition(scope)];
      return (
        kind === 'field' &&
        around.kind === 'constructor' &&
        around.start <= nameStart &&
        nameStart < around.signatureEnd
      );
    },
    // A file with none of these may be ES5.
    allowsShorthands: /\b(?:const|let|import|export|class)\b|=>/,
    docLink: () => TAG_LINK,
  },
  strings: {
    // `$name` is another word, unless the graph reads it as this one.
    decide: (_rename, { before }) => (before.endsWith('$') ? 'other' : undefined),
    kindOf({ file, end, call, callee }, { draft }) {
      const isLookup = call ? LOOKUPS.test(callee) : /^\s+in\s/.test(draft.textOf(file.path).slice(end, end + 8));
      return isLookup ? 'lookup' : /(?:^|\.)(?:Function|runIn\w+)$/.test(callee) ? 'code' : undefined;
    },
    isInTemplate: isInMarkup,
    decideMember({ instances }, { file, offset, callee }, reason) {
      if (callee.endsWith('.hasOwnProperty') && (instances?.has(file, offset) ?? true)) return LOOKED_UP;
      // A compiler can tell whether the string is a key of the type.
      return file.language === 'typescript' ? { reason, clearedBy: 'here', half: 'whole' } : undefined;
    },
    findsTopLevel: false,
    computedLookups: /^Reflect\.(?:get|set|has|deleteProperty)$|^Object\.hasOwn$/,
    isModuleInSight: (before) => RE_EXPORTED.test(before),
  },
  ownNames,
  unparsed: {
    isFullName: undefined,
    isSeenByTemplate({ subject }, symbol, { before, isInCode, isInScript }) {
      const { program, evaluator } = subject.graph;
      const isGlobal = (program.fileOf(symbol).facts.flags & FileFlag.Global) !== 0;
      if (!isInScript) return isInCode && (isGlobal || evaluator.holderOf(symbol) !== NO_SYMBOL);
      return subject.isMember ? before.endsWith('.') : isGlobal || program.definition(symbol).visibility !== 'private';
    },
    beforeTopLevel: ANY,
  },
  outside: {
    runtimeMembers: /^(?:toJSON|toString|valueOf|then|handleEvent)$/,
    mayOverrideUnmarked: () => true,
    dynamic: {
      isOffered: ({ program }, symbol) =>
        program.fileOf(symbol).facts.exports.some((it) => it.name === program.definition(symbol).name),
      listsMethods: oneOf('getOwnProperty(?:Names|Descriptors) ownKeys dir'),
      commonMethods: oneOf(
        'write end pipe on emit close destroy next return log debug info warn error handle transform',
      ),
      plainBases: /^(?:\w*Enum|\w*TestCase|EventEmitter)$/,
      baseFields:
        oneOf(`name message stack cause errors code status statusCode length size state props context defaultProps
    displayName contextType observedAttributes id title hidden`),
      checksShapes: (graph, ours, theirs) =>
        graph.program.fileOf(theirs).language === 'typescript' &&
        !isOptional(graph, ours) &&
        !isOptional(graph, theirs),
    },
  },
  keys: keyRenaming,
  rewriteDerivedNames(rename) {
    const { subject, draft } = rename;
    if (!subject.newName.startsWith('#') || subject.name.startsWith('#')) return;
    // A `#name` needs a declaration, which an assignment in the constructor is not.
    const isAssigned = subject.some(
      ({ start }, it) => draft.textOf(subject.graph.program.fileOf(it).path)[start - 1] === '.',
    );
    assertInOwnClass(rename, '#', true, !isAssigned);
  },
  noteDoubts(rename) {
    const { graph, symbols } = rename.subject;
    if ([...symbols].every((it) => isAmbient(graph, it)))
      for (const it of symbols) noteNeededOutside(rename, it, 'it is only declared here, and is defined elsewhere');
    noteMocks(rename);
    noteLiteralDoubts(rename);
  },
};

/** A value, or a member of a global or of a dependency's type, that stands under `declare`. */
function isAmbient({ program, texts }: Graph, symbol: SymbolId): boolean {
  const file = program.fileOf(symbol);
  if (file.language !== 'typescript') return false;
  const text = texts.read(file.path);
  const { kind, nameStart } = program.definition(symbol);
  if (kind === 'type' || kind === 'interface') return false;
  // The statement that holds it starts at the last line that is not indented.
  let start = text.lastIndexOf('\n', nameStart) + 1;
  while (start > 1 && /\s/.test(text[start]!)) start = text.lastIndexOf('\n', start - 2) + 1;
  return DECLARES.test(text.slice(start, nameStart));
}

/** Jest puts `__mocks__/name.js` in place of `name.js`, so the two must export the same. */
function noteMocks(rename: Rename): void {
  const { graph, symbols, name } = rename.subject;
  const { program } = graph;
  const stemOf = (symbol: SymbolId) => withoutExtension(baseName(program.fileOf(symbol).path));
  const isMock = (symbol: SymbolId) => program.fileOf(symbol).path.includes('__mocks__/');
  const stems = new Set([...symbols].map(stemOf));
  for (const other of program.byName.get(name)!)
    if (!symbols.has(other) && isMock(other) && stems.has(stemOf(other)))
      rename.draft.doubtDefinition(other, 'lookup', 'a mock of its module has the name');
}
