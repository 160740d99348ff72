// Renaming in Go.

import { Op } from '@reforge/parser/internal';
import { baseName, folderOf } from '../../../base/paths.ts';
import { NONE } from '../../../base/patterns.ts';
import { satisfiedBy } from '../../../edit/references.ts';
import { shownUnlessStatic } from '../../../edit/rename/data-uses.ts';
import { WHOLE } from '../../../edit/rename/decision.ts';
import { decoratorOf, implementationLinks, isInInterface, unlessPinned } from '../../../edit/rename/declarations.ts';
import { KEEP_NAME, refusalByFlags, whyNoIdentifier } from '../../../edit/rename/refusals.ts';
import type { Rename } from '../../../edit/rename/rename.ts';
import type { Subject } from '../../../edit/rename/subject.ts';
import { ANY, oneOf, PLAIN_MODEL } from '../../../edit/rename/value-rules.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { positionalParameters } from '../../../graph/resolve/selection.ts';
import { BRACKET_LINK, PLAIN_STRINGS, type Renaming } from '../../contract/renaming.ts';
import { outsidersSentTo } from '../conversions.ts';
import { isExported } from '../imports.ts';
import {
  embeddingLinks,
  embedsOutsideType,
  encodingOfField,
  isAnonymousEmbedding,
  isHiddenFrom,
  NAMING_TAG,
  noteConvertibleStructs,
  noteLostExports,
} from './structs.ts';

const RESERVED = `_ break case chan const continue default defer else fallthrough for func go goto if import interface
  map package range return select struct switch type var`;
const PUBLISHES = oneOf('export wasmexport linkname');

export const renaming: Renaming = {
  whyInvalid: ({ newName }) => whyNoIdentifier(newName, RESERVED),
  whyFixed: (graph, symbol) =>
    refusalByFlags(graph, symbol) ??
    (embedsOutsideType(graph, symbol) ? ['is named after a type from outside the repository', KEEP_NAME] : undefined),
  areVariants: ({ program }, a, b) => areInOnePackage(program.fileOf(a), program.fileOf(b)),
  linkedTo: (graph, symbol) => [
    ...implementationLinks(graph, symbol, interfaceMethodsOf),
    ...embeddingLinks(graph, symbol),
  ],
  scopes: { shareScope: areInOnePackage, mayShareName: () => false, otherClashIn: clashInFolder },
  values: {
    serialisers: oneOf(String.raw`Marshal\w* Unmarshal\w* Encode\w* Decode\w* \w*JSON \w*XML \w*YAML (?:Should)?Bind\w*
    BodyParser StructScan NamedExec\w* ValueOf TypeOf envconfig\.\w+ copier\.\w+ AutoMigrate
    \w*(?:db|DB|tx)\.(?:Get|Select|Find|First|Create|Save|Model|Updates)\w* Insert(?:One|Many)`),
    printers: oneOf(String.raw`\w+f`),
    keepsNothing: /(?:^|\.)(?:len|append|String|expect|assert\w*)$/,
    givesPlainData: /^(?:String|keys|join|toString|format|len|Marshal\w*)$/,
    mapsFields: NONE,
    model: { ...PLAIN_MODEL, implementsImplicitly: true },
  },
  data: {
    shownBy: shownUnlessStatic,
    mapperOfType: () => undefined,
    mapperOfField: encodingOfField,
    typeSerialisers: oneOf(
      String.raw`TypeOf AutoMigrate (?:xml|gob|rpc)\.\w+ \w*(?:db|DB|tx)\.(?:Find|First|Create|Model)`,
    ),
    blindCalls: ANY,
    routes: NONE,
    printsName: ({ isType }, call) => (isType ? /%#v|%T/ : /%[+#]v/).test(call),
    hidesName: isHiddenFrom,
    whyFillsOwner: undefined,
    noteOtherUses(uses) {
      noteLostExports(uses);
      uses.noteCaughtErrors();
      uses.noteSignatures();
    },
  },
  sites: {
    decide: ({ subject }, file, at) =>
      (at.role === 'prose' ? opensDocComment : isAnonymousEmbedding)(subject, file, at.offset) ? WHOLE : undefined,
    decideKey: undefined,
    decideArgument: undefined,
    isSameAsLocal: undefined,
    allowsShorthands: NONE,
    docLink: () => BRACKET_LINK,
  },
  strings: {
    ...PLAIN_STRINGS,
    isInTemplate: (rename, { before }) => rename.subject.isMember && /\{\{[^}]*\.$/.test(before) && mayBeShown(rename),
  },
  ownNames: {
    publisherOf: (graph, symbol) => unlessPinned(graph, symbol, decoratorOf(graph, symbol, PUBLISHES), NAMING_TAG),
    publishesClasses: false,
    isQuoted: undefined,
    stackReads: /\bruntime\.FuncForPC\(/,
    printers: /^(?:print|reflect\.ValueOf)$/,
    members: undefined,
  },
  unparsed: {
    isFullName: undefined,
    isSeenByTemplate(rename, _symbol, { isInCode, before }) {
      const { isMember, name } = rename.subject;
      return (
        isInCode && isMember && isExported(name) && before.endsWith('.') && (rename.isUsedAsData || mayBeShown(rename))
      );
    },
    beforeTopLevel: ANY,
  },
  outside: {
    runtimeMembers: /^(?:String|GoString|Error|Format|Unwrap|(?:Unm|M)arshal(?:JSON|Text|YAML|XML|Binary))$/,
    mayOverrideUnmarked: () => true,
    dynamic: undefined,
  },
  keys: undefined,
  rewriteDerivedNames: undefined,
  noteDoubts(rename) {
    for (const symbol of rename.subject.symbols) noteOutsideImplementations(rename, symbol);
    noteConvertibleStructs(rename);
  },
};

function areInOnePackage(a: SourceFile, b: SourceFile): boolean {
  return a.facts.packageName === b.facts.packageName && folderOf(a.path) === folderOf(b.path);
}

/** A top-level name is in scope in all files of its folder, and an import binds the last part of its path. */
function clashInFolder({ graph, symbols, newName }: Subject, file: SourceFile): number | undefined {
  const { program, evaluator } = graph;
  const isInScope = (it: SymbolId) =>
    evaluator.holderOf(it) === NO_SYMBOL && folderOf(program.fileOf(it).path) === folderOf(file.path);
  if (![...symbols].some(isInScope)) return undefined;
  const imported = file.facts.imports.find(({ alias, specifier }) => (alias || baseName(specifier)) === newName);
  return imported?.start ?? program.topLevel(file, newName).map((it) => program.definition(it).nameStart)[0];
}

/** No implementations are declared, so whatever fits an interface may be one. */
function interfaceMethodsOf(graph: Graph, member: SymbolId): SymbolId[] {
  const isMethod = (it: SymbolId) => graph.program.definition(it).kind === 'method';
  const asked = isMethod(member) ? satisfiedBy(graph, member) : [];
  return asked.filter((it) => isMethod(it) && parameterCount(graph, it) === parameterCount(graph, member));
}

function parameterCount({ program }: Graph, symbol: SymbolId): number {
  const { expressions } = program.fileOf(symbol);
  const { value } = program.definition(symbol);
  return expressions.op(value) === Op.Function ? positionalParameters(expressions, value).length : -1;
}

/** A doc comment begins with the name. */
function opensDocComment(subject: Subject, file: SourceFile, offset: number): boolean {
  const { program, texts } = subject.graph;
  return subject.definedIn(file).some((symbol) => {
    const { docStart, docEnd } = program.definition(symbol);
    return (
      docStart < offset &&
      offset < docEnd &&
      /^\/\/ (?:An? |The )?$/.test(texts.read(file.path).slice(docStart, offset))
    );
  });
}

/** Whether a template that has the member's name could be given one of its owners. */
function mayBeShown({ subject, instances }: Rename): boolean {
  return !instances || instances.losesType() || !subject.hasRivals;
}

/** A dependency's type that is used as one of the repository's interfaces keeps the old name. */
function noteOutsideImplementations({ subject, draft }: Rename, method: SymbolId): void {
  const { program, evaluator, hierarchy, files } = subject.graph;
  if (!isInInterface(subject.graph, method) || program.definition(method).visibility !== 'public') return;
  const interfaces = [program.parent(method), ...hierarchy.descendants(program.parent(method))];
  const user = files.find(
    (file) => file.language === 'go' && outsidersSentTo(evaluator, file).some((it) => interfaces.includes(it)),
  );
  const reason = user && `${draft.view.show(user.path)} uses a type from outside the repository as this interface`;
  if (reason) draft.doubtDefinition(method, 'exposed', reason);
}
