// The rules by which a change to TypeScript or JavaScript is judged.
import { type Language, Op } from '@reforge/parser/internal';
import { enclosingLines } from '../../edit/import-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { UNWRITTEN_EXPORTS, whyBaseMaySupply } from '../contract/faults.ts';
import { NO_SPECIAL_CASES, type ValidationRules } from '../contract/validation.ts';
import { components } from './component-files.ts';
import { isCopiedScript } from './copied.ts';
import { DECLARATION, MARKUP } from './extensions.ts';
import { literalKeysFor, lostProperties } from './lost-properties.ts';
import { GLOBALS } from './standard-names.ts';
import { judgeUnbound } from './unbound-names.ts';
import { whyUnchecked } from './unchecked.ts';

const SMALL_BASES = { bases: /^(?:Type)?Error$/, members: /^(?:name|message|cause|stack|toString|captureStackTrace)$/ };

const EXPECTED_ERROR = /@ts-(?:expect-error|ignore)/;

const JAVASCRIPT: ValidationRules = {
  ...NO_SPECIAL_CASES,
  judgeUnbound,
  shapes: {
    whyKeyMayBeMissing: (...files) =>
      files.some(({ language }) => language === 'javascript')
        ? 'JavaScript reads a missing key as undefined'
        : undefined,
    inheritedKey: /^(?:then|catch|finally|constructor|hasOwnProperty|toString|valueOf|\$\w+)$/,
    components,
  },
  frameworkExport:
    /^(?:default|GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ALL|(?:client)?(?:[lL]oader|[aA]ction)|load|actions|handle|handler|middleware|proxy|onRequest\w*|getStaticPaths|Route|up|down)$/,
  sharesGlobals: true,
  hasWholeGrammar: (text) => !/@flow\b/.test(text),
  faultsIn: (comparison, file) => ({ missed: lostProperties(comparison, file) }),
  // Without a default export, the import resolves to the whole module, as it would for CommonJS.
  lostExport(comparison, source, name) {
    const offers = (file: SourceFile | undefined, key: string) => file?.facts.exports.some((it) => it.name === key);
    const isLost =
      name === 'default' && offers(comparison.oldFile(source), name) && !offers(source, name) && !offers(source, '=');
    return isLost ? `${comparison.view.show(source.path)} no longer has a default export` : undefined;
  },
  whyImportMayFail(graph, file, { kind, start }) {
    const text = graph.texts.read(file.path);
    if (kind === 'type' && text.startsWith('/**', start)) return 'it is only in a comment';
    if (DECLARATION.test(file.path)) return 'a compiler may skip declaration files';
    const line = lineOf(file, start);
    if (EXPECTED_ERROR.test(text.slice(file.facts.lineStarts[Math.max(line - 2, 0)], start)))
      return 'the error may be intended';
    if (enclosingLines(graph, file, start).some((it) => /^try\b/.test(it))) return 'the import is in a try block';
    return isCopiedScript(graph, file) ? 'a copied library may bundle it' : undefined;
  },
  whyExportsAreOpen({ language, facts, path }, wasDeclared) {
    const isCommonJs = language === 'javascript' && facts.names.some((it) => it === 'exports' || it === 'module');
    return !wasDeclared && (isCommonJs || MARKUP.test(path) || DECLARATION.test(path)) ? UNWRITTEN_EXPORTS : undefined;
  },
  whyMembersAreOpen: (graph, line, name) => whyBaseMaySupply(graph, line, name, SMALL_BASES),
  isGlobal: (name) => GLOBALS.has(name),
  hasOpenWildcards: false,
  hasImplicitReceivers: false,
  narrowsTypes: true,
  writesDeclare: true,
  constructorCalls: [Op.Super],
  unwrittenConstructor: 'inherited',
  // A base that a call returns may have any constructor.
  constructorsIn({ program, texts }, type, written) {
    const { nameStart, signatureEnd } = program.definition(type);
    const header = texts.read(program.fileOf(type).path).slice(nameStart, signatureEnd);
    return written ?? (/\bextends [\w.]+\(/.test(header) ? [] : undefined);
  },
  passesReceiver: () => false,
  whyCallMayFit: (graph, { file, signature }) =>
    [file, graph.program.fileOf(signature)].some(({ language }) => language === 'javascript')
      ? 'JavaScript does not check arguments'
      : whyUnchecked(graph, file),
  asyncModifier: /\basync\b/,
  expectedError: EXPECTED_ERROR,
  checksOverrides: 'none',
  builtInMembers: ['toString', '()', 'new'],
  canOverride: (own, asked) => own.least <= asked.most,
  mustImplement: undefined,
};

const TYPESCRIPT: ValidationRules = {
  ...JAVASCRIPT,
  writesDeclare: false,
  erasesPrivacy: true,
  unboundUses: literalKeysFor,
  checksOverrides: 'all',
  mustImplement,
};

export const validation = (language: Language) => (language === 'typescript' ? TYPESCRIPT : JAVASCRIPT);

function mustImplement({ program, texts }: Graph, type: SymbolId, member: SymbolId): boolean {
  const [holder, { kind, name, nameStart }] = [program.definition(type), program.definition(member)];
  if (holder.kind !== 'class' || !(kind === 'method' || (kind === 'field' && /^[\w$]+$/.test(name)))) return false;
  const modifiers = texts.read(program.fileOf(type).path).slice(holder.start, holder.nameStart);
  const text = texts.read(program.fileOf(member).path);
  const isOptional = /^['"]?\?/.test(text.slice(text.indexOf(name, nameStart) + name.length));
  return !isOptional && !/\b(?:abstract|declare)\b/.test(modifiers);
}
