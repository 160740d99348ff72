// Renaming in Rust.

import { DefinitionFlag } from '@reforge/parser/internal';
import { NONE } from '../../../base/patterns.ts';
import { type DataUses, shownUnlessStatic } from '../../../edit/rename/data-uses.ts';
import {
  decoratorOf,
  decoratorsOver,
  headerOf,
  implementationLinks,
  isDecoratedFunction,
  isInInterface,
  matchingBase,
  storingBase,
  textOf,
  unlessPinned,
} from '../../../edit/rename/declarations.ts';
import { isGivenToTemplate } from '../../../edit/rename/quoted-names.ts';
import { refusalByFlags, whyNoIdentifier } from '../../../edit/rename/refusals.ts';
import { ANY, allBut, oneOf, PLAIN_MODEL } from '../../../edit/rename/value-rules.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isCallableKind, NO_SYMBOL, type SymbolId } from '../../../graph/resolve/program.ts';
import { optionsOf } from '../../../graph/resolve/values.ts';
import { BRACKET_LINK, FILE_SCOPES, PLAIN_STRINGS, type Renaming } from '../../contract/renaming.ts';

const RESERVED = `_ Self abstract as async await become box break const continue crate do dyn else enum extern false
  final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super
  trait true try type typeof unsafe unsized use virtual where while yield`;
const MAPS_FIELDS =
  allBut(String.raw`cfg\S* allow\S* expect warn deny doc must_use deprecated repr non_exhaustive default Debug
    Clone Copy PartialEq Eq PartialOrd Ord Hash Default Error error from source From Into Deref DerefMut \w+Primitive
    Pod Zeroable Component Resource Event pin pin_project`);
const MAPS_TYPE = oneOf('pyclass wasm_bindgen napi JsonSchema ToSchema SimpleObject Identifiable Insertable TS');
const PUBLISHES = oneOf(String.raw`no_mangle wasm_bindgen pyfunction pymodule napi command export proc_macro\w*`);
const PINS_NAME = /\b(?:rename|js_name|name|export_name) *= *"|\bskip\s*[,)]/;
const TYPE_NAME = /\btype_name(?:::<[A-Z]>|_of_val)/g;
const DEBUG_FORMAT = /\b(?:print|println|format|write|writeln)!\([^;]{0,200}?:#?\?\}/g;

export const renaming: Renaming = {
  whyInvalid: ({ newName }) => whyNoIdentifier(newName, RESERVED),
  whyFixed(graph, symbol) {
    const { name, kind } = graph.program.definition(symbol);
    const { imports } = graph.program.fileOf(symbol).facts;
    if (kind === 'module' && imports.some((it) => it.alias === name && it.specifier.startsWith('mod ')))
      return ['is named after its file', 'rename the file and its uses yourself'];
    const overridesOwn = traitItemsOf(graph, symbol).length > 0;
    return refusalByFlags(graph, symbol, overridesOwn || isInInterface(graph, symbol), overridesOwn);
  },
  areVariants({ program, evaluator }, a, b) {
    const isInherent = !((program.definition(a).flags | program.definition(b).flags) & DefinitionFlag.Override);
    const isSameScope = program.parent(a) === program.parent(b) || (isInherent && evaluator.holderOf(a) !== NO_SYMBOL);
    return program.fileOf(a) === program.fileOf(b) && isSameScope;
  },
  linkedTo: (graph, symbol) => implementationLinks(graph, symbol, traitItemsOf),
  scopes: { ...FILE_SCOPES, mayShareName: (a, b) => isCallableKind(a.kind) !== isCallableKind(b.kind) },
  values: {
    serialisers: NONE,
    printers: NONE,
    keepsNothing: /(?:^|\.)(?:len|append|String|expect|assert\w*)$/,
    givesPlainData: /^(?:String|keys|join|format|len)$/,
    mapsFields: MAPS_FIELDS,
    model: { ...PLAIN_MODEL, hidesArguments: true },
  },
  data: {
    shownBy: shownUnlessStatic,
    mapperOfType(graph, type) {
      const attribute = decoratorOf(graph, type, MAPS_TYPE);
      return attribute ? unlessPinned(graph, type, attribute, PINS_NAME) : matchingBase(graph, [type], MAPS_TYPE);
    },
    mapperOfField(graph, field, holder) {
      if (PINS_NAME.test(headerOf(graph, field))) return undefined;
      const attribute = decoratorsOver(graph, field, holder).find((it) => MAPS_FIELDS.test(it));
      return attribute === undefined ? storingBase(graph, field, holder) : `#[${attribute}]`;
    },
    typeSerialisers: NONE,
    blindCalls: ANY,
    routes: NONE,
    printsName: derivesDebug,
    hidesName: () => false,
    whyFillsOwner: undefined,
    // The arguments of macros have no types in the graph, so any `{:?}` near a value counts.
    noteOtherUses(uses) {
      const patterns = [...(derivesDebug(uses) ? [DEBUG_FORMAT] : []), ...(uses.isType ? [TYPE_NAME] : [])];
      for (const { file, offset } of patterns.flatMap((it) => [...uses.search(it)]))
        if (uses.flow.has(file, offset)) uses.note(file, offset, 'its name may be made into text here');
    },
  },
  sites: {
    // In `format!("{NAME}", NAME = 1)`, the string means the argument.
    decide({ subject, draft }, file, at) {
      if (at.role !== 'string') return undefined;
      const rest = draft.textOf(file.path).slice(at.end, at.end + 400);
      return new RegExp(`^[^;]*,\\s*${subject.name}\\s*=[^=;]`).test(rest) ? 'other' : undefined;
    },
    decideKey: undefined,
    decideArgument: undefined,
    isSameAsLocal: undefined,
    allowsShorthands: ANY,
    docLink: () => BRACKET_LINK,
  },
  strings: { ...PLAIN_STRINGS, isInTemplate: () => false },
  ownNames: {
    publisherOf: (graph, symbol) => unlessPinned(graph, symbol, decoratorOf(graph, symbol, PUBLISHES), PINS_NAME),
    publishesClasses: false,
    isQuoted(before, _after, graph) {
      if (/\b(?:stringify!\(|type_name::<)[\w:]*$/.test(before)) return true;
      // A macro of the repository's may make text of the names that it is given.
      const macros = graph.program.byName.get(/(\w+)![([{][^()]*$/.exec(before)?.[1] ?? '') ?? [];
      return macros.some((it) => textOf(graph, it).includes('stringify!'));
    },
    stackReads: NONE,
    printers: NONE,
    members: undefined,
  },
  unparsed: {
    isFullName: undefined,
    // Templates are compiled with a struct's fields in scope.
    isSeenByTemplate: (rename, symbol, name) =>
      isDecoratedFunction(rename.subject.graph.program.definition(symbol))
        ? isGivenToTemplate(rename, symbol, name)
        : name.isInCode,
    beforeTopLevel: ANY,
  },
  outside: { runtimeMembers: NONE, mayOverrideUnmarked: () => false, dynamic: undefined },
  keys: undefined,
  rewriteDerivedNames: undefined,
  noteDoubts: undefined,
};

function derivesDebug({ graph, type }: DataUses): boolean {
  return /\bDebug\b/.test(headerOf(graph, type));
}

/** What an item of an `impl` implements. The block says so itself, even where it is for `&T` or `Box<T>`. */
function traitItemsOf({ program, evaluator }: Graph, item: SymbolId): SymbolId[] {
  const block = program.parent(item);
  if (block === NO_SYMBOL || program.definition(block).kind !== 'impl') return [];
  const file = program.fileOf(block);
  const traits = file.expressions
    .items(program.definition(block).supertypes)
    .flatMap((it) => optionsOf(evaluator.evaluate(file, it)));
  const own = traits.flatMap((it) =>
    it.kind === 'object' && program.fileOf(it.symbol).role !== 'prelude' ? it.symbol : [],
  );
  return own.flatMap((trait) => program.children(trait, program.definition(item).name));
}
