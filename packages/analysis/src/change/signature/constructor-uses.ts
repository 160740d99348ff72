// Finds the calls of a constructor: by the name of a class, and from the constructors of that and of its subclasses.
import type { CallSyntax } from '@reforge/parser/internal';
import { closure } from '../../base/collections.ts';
import { usesOf } from '../../edit/references.ts';
import { contains } from '../../edit/text/spans.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { STARTUP_FILE } from '../../languages/contract/renaming.ts';
import { rulesOf } from '../validate/rules.ts';
import { isUnaffected } from './calls.ts';
import type { Change } from './members.ts';
import type { Uses } from './uses.ts';
import type { Workbench } from './workbench.ts';

/** The class of the constructor, and those that inherit it. */
export function constructedTypes(graph: Graph, symbol: SymbolId): Set<SymbolId> {
  const { program, hierarchy } = graph;
  const isInherited = rulesOf(program.fileOf(symbol)).unwrittenConstructor === 'inherited';
  const heirsOf = (type: SymbolId) => hierarchy.children(type).filter((it) => constructorsOf(graph, it).length === 0);
  return closure([program.parent(symbol)], (it) => (isInherited ? heirsOf(it) : []));
}

export async function rewriteConstructorUses(bench: Workbench, change: Change, uses: Uses): Promise<void> {
  const { graph } = bench;
  const types = constructedTypes(graph, change.primary.symbol);
  for (const symbol of [...types, ...change.symbols])
    for (const { file, offset } of usesOf(graph, symbol)) await uses.take(file, offset);
  const relatives = new Set(
    [...types].flatMap((it) => [it, ...graph.hierarchy.children(it), ...graph.hierarchy.ancestors(it)]),
  );
  for (const type of relatives) await rewriteInside(bench, change, uses, type, types);
  for (const type of types) await noteNamesakes(bench, change, uses, type);
}

function constructorsOf({ program }: Graph, type: SymbolId): SymbolId[] {
  return program.children(type).filter((it) => program.definition(it).kind === 'constructor');
}

async function rewriteInside(
  bench: Workbench,
  change: Change,
  uses: Uses,
  type: SymbolId,
  types: ReadonlySet<SymbolId>,
): Promise<void> {
  const { program, hierarchy } = bench.graph;
  const file = program.fileOf(type);
  const isChild = hierarchy.parents(type).some((it) => types.has(it));
  const calls = (await bench.syntaxOf(file)).calls.filter((it) => it.constructs && typeAround(file, it) === type);
  const made = [type, ...hierarchy.descendants(type)];
  for (const { constructs, callee } of calls) {
    const isOurs =
      constructs === 'base' ? isChild : constructs === 'this' ? types.has(type) : made.every((it) => types.has(it));
    if (isOurs) await uses.take(file, callee);
    else if (
      constructs === 'actual' &&
      made.some((it) => types.has(it)) &&
      !isUnaffected(change, (await uses.siteAt(file, callee))!)
    )
      bench.doubt(file, callee, 'this makes an instance of one of several classes, whose constructors differ');
  }
  if (!isChild || !change.movesArguments) return;
  const { nameStart, name } = program.definition(type);
  const { unwrittenConstructor, constructorCalls } = rulesOf(file);
  if (constructorCalls.length === 0 && hierarchy.parents(type).length + Number(hierarchy.hasOutsideBase(type)) > 1)
    bench.doubt(file, nameStart, 'it has several bases, so the constructor of another may call this one');
  const own = constructorsOf(bench.graph, type).map((it) => program.definition(it));
  const isImplied = own.length === 0 || own.some((it) => !calls.some(({ callee }) => contains(it, callee)));
  if (
    unwrittenConstructor === 'empty' &&
    name !== '' &&
    isImplied &&
    change.primary.parameters.every(({ kind, isOptional }) => kind !== 'plain' || isOptional)
  )
    bench.doubt(file, nameStart, 'it calls the constructor of its base without saying so');
}

function typeAround({ facts, firstSymbol }: SourceFile, { callee }: CallSyntax): SymbolId {
  // An entry of an enum that has a body is a class of its own.
  return (
    firstSymbol +
    facts.definitions.findLastIndex(
      (it) => isTypeKind(it.kind) && it.start < callee && callee < it.end && it.nameStart !== callee,
    )
  );
}

/** Calls of which only the name is known, and files from which a framework makes instances. */
async function noteNamesakes(bench: Workbench, change: Change, uses: Uses, type: SymbolId): Promise<void> {
  const { graph, draft } = bench;
  const { name } = graph.program.definition(type);
  for (const file of graph.files.filter(({ facts }) => name !== '' && facts.names.includes(name))) {
    for (const row of graph.links(file).loose.get(name) ?? []) {
      const site = graph.couldMean(file, row, type) && (await uses.siteAt(file, file.facts.references.offset(row)));
      if (site && !isUnaffected(change, site)) bench.doubt(file, site.call.callee, 'only the name matches the class');
    }
  }
  if (!change.movesArguments) return;
  for (const path of graph.texts.filesWith(name).filter((it) => STARTUP_FILE.test(it))) {
    const offset = graph.texts.read(path).search(new RegExp(`(?<=\\w[.:])${name.replaceAll('$', '\\$')}\\b`));
    if (offset >= 0) draft.doubt(path, offset, 'lookup', 'what reads this file may make an instance');
  }
}
