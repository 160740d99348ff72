// Renaming in Kotlin and Java.

import { DefinitionFlag } from '@reforge/parser/internal';
import { baseName } from '../../../base/paths.ts';
import { isInInterface } from '../../../edit/rename/declarations.ts';
import { IN_TEXT, isInMarkup } from '../../../edit/rename/quoted-names.ts';
import { KEEP_NAME, refusalByFlags, whyNoIdentifier } from '../../../edit/rename/refusals.ts';
import {
  isCallableKind,
  isTypeKind,
  NO_SYMBOL,
  type SourceFile,
  type SymbolId,
} from '../../../graph/resolve/program.ts';
import { PLAIN_STRINGS, type Renaming, STARTUP_FILE } from '../../contract/renaming.ts';
import { JAVA_WORDS, KOTLIN_WORDS } from '../jvm-names.ts';
import { data, ownNames, values } from './libraries.ts';
import { moveClassFiles, rewriteAccessors, sites } from './sites.ts';

const CALLED_BY_NAME = /^(?:read|write)(?:Object|Resolve|Replace|ObjectNoData)$|^(?:get|set|is)[A-Z]/;
const READ_AT_STARTUP = /\.(?:pro|imports|factories|MF)$|META-INF\/services\//;

export const renaming: Renaming = {
  whyInvalid: ({ newName }, language) =>
    language === 'java'
      ? whyNoIdentifier(newName, JAVA_WORDS, newName.replaceAll('$', '_'))
      : whyNoIdentifier(newName, KOTLIN_WORDS),
  whyFixed(graph, symbol) {
    const { name, kind } = graph.program.definition(symbol);
    const isElement =
      graph.program.fileOf(symbol).language === 'java' && kind === 'field' && isInInterface(graph, symbol);
    if (isElement && name === 'value') return ['is the element that an annotation may leave unnamed', KEEP_NAME];
    return refusalByFlags(graph, symbol);
  },
  areVariants({ program }, a, b) {
    const isShared = (it: SymbolId) =>
      program.fileOf(it).language === 'kotlin' && program.definition(it).visibility !== 'private';
    const [ours, theirs] = [program.fileOf(a), program.fileOf(b)];
    return ours === theirs || (isShared(a) && isShared(b) && areInOnePackage(ours, theirs));
  },
  linkedTo: ({ hierarchy }, symbol) => hierarchy.overrideLinks(symbol),
  scopes: {
    shareScope: areInOnePackage,
    // A nested type only hides its namesake, which is wrong only if some use changes its meaning.
    mayShareName: (a, b, isSameHolder) =>
      isCallableKind(a.kind) !== isCallableKind(b.kind) || (!isSameHolder && isTypeKind(a.kind) && isTypeKind(b.kind)),
    otherClashIn: () => undefined,
  },
  values,
  data,
  sites,
  strings: {
    ...PLAIN_STRINGS,
    kindOf: ({ callee }) =>
      /get(?:Declared)?(?:Field|Method)$/.test(callee) ? 'reflection' : callee.endsWith('Query') ? 'query' : undefined,
    isInTemplate: isInMarkup,
    decideMember: ({ subject }) => (subject.isPrivate || subject.hasNamesakes ? undefined : IN_TEXT),
  },
  ownNames,
  unparsed: {
    isFullName({ graph, hasRivals }, symbol, path, before) {
      const { packageName } = graph.program.fileOf(symbol).facts;
      if (!isTypeKind(graph.program.definition(symbol).kind) || packageName === '') return false;
      if (!STARTUP_FILE.test(path) && !READ_AT_STARTUP.test(path)) return false;
      const [written = ''] = /[\w.]*\.$/.exec(before) ?? [];
      // Android puts the application's package before a name that starts with a dot.
      const isRelative = /android:name="[\w.]*$/.test(before) && written.startsWith('.') && !hasRivals;
      return written === `${packageName}.` || (isRelative && `.${packageName}.`.endsWith(written));
    },
    isSeenByTemplate({ subject, isUsedAsData }, symbol, { before, isInCode, isCalled }) {
      const { program, evaluator } = subject.graph;
      const { kind, visibility } = program.definition(symbol);
      if (evaluator.holderOf(symbol) === NO_SYMBOL)
        return before.endsWith(`${program.fileOf(symbol).facts.packageName}.`);
      return (
        isInCode && (kind === 'method' ? isCalled || before.endsWith('.') : visibility !== 'private' || isUsedAsData)
      );
    },
    beforeTopLevel: /[.$"'<]$/,
  },
  outside: {
    runtimeMembers: /^(?:toString|hashCode|equals|finalize|(?:read|write)(?:Object|Resolve|Replace))$/,
    // Java that marks some overrides marks them all.
    mayOverrideUnmarked({ program }, method) {
      const { language, facts } = program.fileOf(method);
      const isMarked = language === 'java' && facts.definitions.some((it) => it.flags & DefinitionFlag.Override);
      return !isMarked || CALLED_BY_NAME.test(program.definition(method).name);
    },
    dynamic: undefined,
  },
  keys: undefined,
  rewriteDerivedNames(rename) {
    rewriteAccessors(rename);
    moveClassFiles(rename);
  },
  noteDoubts({ subject: { graph, home, name }, draft }) {
    for (const path of graph.tree.paths)
      if (path.includes('META-INF/services/') && baseName(path) === `${home.facts.packageName}.${name}`)
        draft.doubt(path, 0, 'exposed', 'the service loader finds this file by the name');
  },
};

function areInOnePackage(a: SourceFile, b: SourceFile): boolean {
  return a.facts.packageName === b.facts.packageName && a.project === b.project;
}
