// Renaming in Python.

import type { Definition } from '@reforge/parser/internal';
import { withoutExtension } from '../../../base/paths.ts';
import { NONE } from '../../../base/patterns.ts';
import { receiverAt, usesOf } from '../../../edit/references.ts';
import { type Decision, decideFieldArgument, type InRole, lineBefore, wordAt } from '../../../edit/rename/decision.ts';
import { hasGeneratedConstructor } from '../../../edit/rename/declarations.ts';
import { isGivenToTemplate } from '../../../edit/rename/quoted-names.ts';
import { refusalByFlags, whyNoIdentifier } from '../../../edit/rename/refusals.ts';
import type { Rename } from '../../../edit/rename/rename.ts';
import { ANY, oneOf } from '../../../edit/rename/value-rules.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { FILE_SCOPES, type Renaming, STARTUP_FILE, TAG_LINK } from '../../contract/renaming.ts';
import { RESERVED } from '../standard-names.ts';
import { data, ownNames, values } from './libraries.ts';
import { rewriteMangledNames } from './mangling.ts';
import { strings } from './strings.ts';

const STAND_INS = /^(?:\w*Mock|SimpleNamespace|configure_mock)$/;

export const renaming: Renaming = {
  whyInvalid: ({ newName }) => whyNoIdentifier(newName, RESERVED),
  // The `Implicit` flag is also on a name that shares its statement with others.
  whyFixed: (graph, symbol) => refusalByFlags(graph, symbol, !/^_.*_$/.test(graph.program.definition(symbol).name)),
  areVariants: ({ program }, a, b) =>
    withoutExtension(program.fileOf(a).path) === withoutExtension(program.fileOf(b).path),
  linkedTo: ({ hierarchy }, symbol) => hierarchy.overrideLinks(symbol),
  scopes: FILE_SCOPES,
  values,
  data,
  sites: {
    decide: undefined,
    decideKey: undefined,
    decideArgument,
    isSameAsLocal: isBoundAgain,
    allowsShorthands: NONE,
    docLink: () => TAG_LINK,
  },
  strings,
  ownNames,
  unparsed: {
    // An entry point, such as `shop.cli:main`.
    isFullName({ graph, hasRivals }, symbol, path, before) {
      const written = STARTUP_FILE.test(path) && !hasRivals ? /([\w.]*):$/.exec(before)?.[1] : undefined;
      const module = `/${withoutExtension(graph.program.fileOf(symbol).path)}`;
      return written !== undefined && module.endsWith(`/${written.replaceAll('.', '/')}`);
    },
    isSeenByTemplate: isGivenToTemplate,
    beforeTopLevel: ANY,
  },
  outside: {
    runtimeMembers: /^__\w+__$/,
    mayOverrideUnmarked: () => true,
    dynamic: {
      isOffered: (graph, symbol) =>
        graph.program.definition(symbol).kind !== 'class' || usesOf(graph, symbol).length === 0,
      listsMethods: oneOf('getmembers dir'),
      commonMethods: oneOf(
        'write writelines read readline readinto flush close seek tell fileno keys items filter fit transform predict',
      ),
      plainBases:
        /^(?:object|ABC|Generic|Protocol|NamedTuple|TypedDict|\w*Enum|\w*TestCase|dict|list|set|EventEmitter)$/,
      baseFields:
        oneOf(`args name daemon errno strerror filename msg code status_code detail headers level formatter stream
    terminator prompt intro timeout request response data fields instance initial object queryset kwargs`),
      checksShapes: () => false,
    },
  },
  keys: undefined,
  rewriteDerivedNames: rewriteMangledNames,
  noteDoubts: undefined,
};

/** A data class takes its fields as named arguments, and so do the calls that copy one. */
function decideArgument(rename: Rename, file: SourceFile, argument: InRole<'argument'>): Decision {
  const { subject, instances } = rename;
  const { offset, callee, first } = argument;
  const [name, before] = [wordAt(rename, file, callee), lineBefore(rename, file, callee)];
  const isStandIn = STAND_INS.test(name) || (name === 'dict' && /\btype\(/.test(before));
  if (name === 'multiple' || (isStandIn && subject.isMember && instances?.has(file, offset)))
    return { doubt: 'a mock or a stand-in has the name', concern: 'lookup' };
  const copied = /^(?:replace|evolve)$/.test(name) ? first : undefined;
  return decideFieldArgument(rename, file, argument, {
    takesFields: (type) => hasGeneratedConstructor(subject.graph, type),
    isPattern: /\bcase\b/.test(before),
    copies: /^(?:_replace|copy)$/.test(name) ? receiverAt(file, callee) : copied,
    takesAnyName: /^(?:dict|format|print|substitute|render\w*)$/.test(name),
  });
}

/** A module or a class body may bind its variable again. A field that a method assigns is not one of those. */
function isBoundAgain({ program }: Graph, symbol: SymbolId, scope: SymbolId): boolean {
  const { kind, nameStart } = program.definition(symbol);
  const isMethodAround = (it: Definition) => it.kind !== 'class' && it.start < nameStart && nameStart < it.end;
  if (program.parent(symbol) !== scope) return false;
  return kind === 'variable' || (kind === 'field' && !program.fileOf(symbol).facts.definitions.some(isMethodAround));
}
