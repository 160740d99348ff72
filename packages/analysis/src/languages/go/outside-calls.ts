// Exported methods that code outside the repository may call, since no method says which interfaces it is for.
import { groupBy, once } from '../../base/collections.ts';
import { globMatcher } from '../../base/globs.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Roots } from '../../graph/support.ts';
import { isNoHook } from '../../liveness/hooks.ts';
import { type Carrier, type Conversion, conversionsOf, type Outside, typeParametersOf } from './conversions.ts';
import { isStandardPath, prefixesOf } from './import-paths.ts';
import { PASSIVE_CALLS } from './plain-loaders.ts';
import { STANDARD_METHODS } from './protocols.ts';
import type { GoRule } from './rule.ts';
import { markersOf } from './seals.ts';
import { isSymbol, TypeFlow } from './type-flow.ts';

/**
 * `passive` code calls the methods of well-known interfaces, a `dependency` those of its own, and a `template` or
 * `reflection` any. A `store` is a dependency that is after a value's fields, but may have hooks.
 */
type Receiver = 'passive' | 'dependency' | 'store' | 'template' | 'reflection';

const DATA_CALLS =
  /^(?:Get|Find|First\w*|Select|Count|Model|Insert|Create|Save|Updates?|Delete|Scan|(?:Should)?(?:Bind)?JSON)$/;

const CONSTRAINT = /^(?:type|func) \w+\[[^\]\n]*\b\w+ (\w+)\.[A-Z]/gm;
const ACTION = /\{\{[^{}\n]{1,200}\}\}/g;

/** What mappers, validators and encoders ask of a record: one word, or one of these and more. */
const RECORD_HOOK =
  /^(?:[A-Z][a-z]*$|(?:Before|After|Pre|Post|On|Table|Gorm|Validate|Encode|Decode|Marshal|Unmarshal|To|From|DeepCopy|WebAuthn)[A-Z])/;

/** `api` holds the symbols that other modules can name. */
export function markOutsideCalls(
  graph: Graph,
  files: readonly SourceFile[],
  api: readonly SymbolId[],
  roots: Roots,
  rules: readonly GoRule[],
): void {
  const { program, evaluator } = graph;
  const conversions = conversionsOf(graph);
  const flow = new TypeFlow(graph, conversions);
  const sent = groupBy(conversions, receiverFinder(graph, rules));
  const sentTo = (receiver: Receiver, isWanted = (_: Conversion) => true) =>
    (sent.get(receiver) ?? []).filter(isWanted).map(({ type }) => type);
  const converted = flow.withParts(conversions.map(({ type }) => type));
  const reflecting = new Set(files.filter((file) => callsMethodsByReflection(graph, file)));
  const constrained = new Set<Conversion['to']>(
    files.filter((it) => hasOutsideConstraint(graph, it)).map(typeParametersOf),
  );
  const inTemplates = once(() => new Set(files.flatMap(({ path }) => namesInActions(graph.texts.read(path)))));
  const handed = flow.withParts([
    ...sentTo('dependency', (it) => it.isDirect && !isUnderTest(graph, it)),
    ...conversions.flatMap(({ type, to }) => (constrained.has(to) ? type : [])),
    ...sentTo('reflection', ({ isDirect, file }) => isDirect && reflecting.has(file)),
  ]);
  const reflected = [...sentTo('template'), ...sentTo('reflection', () => reflecting.size > 0)];
  const marked = files
    .flatMap((it) => program.symbolsIn(it))
    .filter((it) => markersOf(program.definition(it)).length > 0);
  const stored = flow.reachableFrom(sentTo('passive'), false);
  const exposures = [
    { to: 'a dependency', types: flow.reachableFrom(sentTo('dependency'), true) },
    { to: 'a dependency', types: flow.reachableFrom(sentTo('store'), false) },
    { to: 'a template or reflection', types: flow.reachableFrom(reflected, true) },
    { to: 'the tool of a directive', types: flow.reachableFrom(marked, true) },
    { to: "the library's users", types: flow.reachableFrom(api, true), skipsTests: true },
  ];
  for (const file of files) {
    for (const method of program.symbolsIn(file)) {
      const { kind, name, visibility } = program.definition(method);
      const type = kind === 'method' && visibility === 'public' ? evaluator.holderOf(method) : NO_SYMBOL;
      if (type === NO_SYMBOL) continue;
      const exposure = exposures.find(
        ({ types, skipsTests }) => types.has(type) && !(skipsTests && file.role === 'test'),
      );
      const isStandard = STANDARD_METHODS.has(name);
      const isOwn = () => !isStandard && (isNoHook(graph, method) || isHelperOfRecord(graph, method));
      if (handed.has(type) && isOwn()) roots.doubt(method, 'its type is given to outside code');
      else if (handed.has(type)) roots.callBack(method, 'its type is given to outside code, which may call it');
      else if (exposure && inTemplates().has(name)) roots.callBack(method, 'a template in a string names it');
      else if (isStandard && (exposure || converted.has(type) || stored.has(type)))
        roots.callBack(method, 'it may satisfy a standard interface');
      else if (isStandard) roots.doubt(method, 'a standard interface has a method of its name');
      else if (exposure) roots.doubt(method, `its type may reach ${exposure.to}`);
      else if (isErrorAmongDependencies(graph, type)) roots.doubt(method, 'a dependency may look for it on an error');
    }
  }
}

/** As in `Pool[S suture.Service]`: whatever stands for `S` has its methods for that package. */
function hasOutsideConstraint(graph: Graph, file: SourceFile): boolean {
  const isDependency = (qualifier: string) =>
    qualifier !== 'constraints' &&
    file.facts.imports.some(({ alias, specifier }, at) => {
      const isNamed = alias ? alias === qualifier : specifier.includes(qualifier);
      return isNamed && graph.importTargets(file)[at]!.kind === 'external' && !isStandardPath(specifier);
    });
  return [...graph.texts.read(file.path).matchAll(CONSTRAINT)].some(([, it]) => isDependency(it!));
}

function namesInActions(text: string): string[] {
  return (text.match(ACTION) ?? []).flatMap((it) => it.match(/(?<=\.)[A-Z]\w*/g) ?? []);
}

/** A test gives the code's types to a library of assertions or fakes, which is no cause for a method. */
function isUnderTest({ program }: Graph, { file, type }: Conversion): boolean {
  return file.role === 'test' && isSymbol(type) && program.fileOf(type).role !== 'test';
}

/** A struct with tags is handed over for its fields. The hooks of such a record are few, and their names well known. */
function isHelperOfRecord({ program, evaluator, texts }: Graph, method: SymbolId): boolean {
  const type = evaluator.holderOf(method);
  const { start, end } = program.definition(type);
  if (RECORD_HOOK.test(program.definition(method).name)) return false;
  return /`\w+:"/.test(texts.read(program.fileOf(type).path).slice(start, end));
}

function receiverFinder(graph: Graph, rules: readonly GoRule[]): (conversion: Conversion) => Receiver | undefined {
  const passive = [...PASSIVE_CALLS, ...rules.flatMap((it) => it.passive ?? [])].map(({ packages, calls }) => ({
    packages,
    isCall: globMatcher(calls),
  }));
  const isPassive = ({ origin, name }: Outside) =>
    origin &&
    passive.some(({ packages, isCall }) => isCall(name) && prefixesOf(origin.path).some((it) => packages.includes(it)));
  return ({ to, type }) => {
    if (typeof to !== 'object') return undefined;
    if (to.isStandard) return standardReceiver(to);
    if (isPassive(to)) return 'passive';
    return DATA_CALLS.test(to.name) && !isAllMethods(graph, type) ? 'store' : 'dependency';
  };
}

function standardReceiver({ origin, name }: Outside): Receiver {
  const path = origin?.path ?? '';
  if (path === 'net/rpc' || (!origin && /^Register(?:Name)?$/.test(name))) return 'dependency';
  if (path === 'reflect') return 'reflection';
  return path.endsWith('/template') || /^Execute(?:Template)?$/.test(name) ? 'template' : 'passive';
}

/** A struct without exported fields has nothing to store, so whoever takes it is after its methods. */
function isAllMethods({ program }: Graph, type: Carrier): boolean {
  if (!isSymbol(type) || program.definition(type).kind !== 'class') return false;
  return !program.children(type).some((it) => program.definition(it).visibility === 'public');
}

function callsMethodsByReflection(graph: Graph, file: SourceFile): boolean {
  const { names } = file.facts;
  const takesByIndex = names.includes('NumMethod') && names.includes('Method');
  const takesAll = names.includes('reflect') && names.includes('Methods');
  return takesByIndex || takesAll || graph.links(file).reflective.length > 0;
}

function isErrorAmongDependencies({ program, evaluator }: Graph, type: SymbolId): boolean {
  return evaluator.ownMembers(type, 'Error').length > 0 && program.fileOf(type).project?.dependencies.length !== 0;
}
