// What reflection can reach: members by a name in a string or one made at run time, and listed subclasses.
import { Op } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { findBoundUses } from '../../graph/bound-uses.ts';
import { wordSet } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { mentionsByName } from '../../graph/mentioned-names.ts';
import { isCallableKind, isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { lastPart } from '../../liveness/framework-rules.ts';
import type { Module } from './modules.ts';

const OPENS_MEMBERS =
  wordSet(`getDeclaredMethod getDeclaredMethods getDeclaredField declaredMethods declaredFunctions declaredMemberFunctions
  findVirtual findStatic findSpecial findMethod invokeMethod`);
const TAKES_ANYTHING = /\b(?:Object|Any|K?Class|[A-Z])\b/;

/** A private member is out of reach, but for a string beside it or beside reflection, or a text that names its class too. */
export function isReachableByName(graph: Graph, symbol: SymbolId): boolean {
  const { program, texts } = graph;
  const { name, visibility } = program.definition(symbol);
  const parent = program.parent(symbol);
  if (visibility !== 'private') return true;
  if (parent === NO_SYMBOL) return false;
  if (mentionsByName(program.fileOf(symbol).facts).has(name) || reflectedNames(graph).has(name)) return true;
  const paths = texts.filesWith(name);
  return paths.length > 0 && texts.filesWith(program.definition(parent).name).some((path) => paths.includes(path));
}

export function addReflectionRoots({ files }: LanguageContext<Module>, graph: Graph, roots: Roots): void {
  const { program, hierarchy } = graph;
  for (const file of files) {
    const { names } = file.facts;
    if (names.includes('sealedSubclasses') || names.includes('getPermittedSubclasses')) {
      for (const type of typesUsedBy(graph, file).flatMap((it) => hierarchy.descendants(it)))
        roots.use(type, `${file.path} lists subclasses`);
    }
    if (graph.links(file).reflective.length === 0) continue;
    const known = [...typesUsedBy(graph, file), ...typesHandedTo(graph, file)];
    const types = known.flatMap((it) => [it, ...hierarchy.descendants(it)]);
    for (const member of types.flatMap((it) => program.children(it)))
      roots.doubt(member, `${file.path} picks methods at run time`);
  }
}

export function typesUsedBy(graph: Graph, file: SourceFile): SymbolId[] {
  const declared = graph.program.symbolsIn(file).filter((it) => isOwnType(graph, it));
  return [...new Set([...typesNamedIn(graph, file, 0, Infinity), ...declared])];
}

/** The repository's types that a stretch of a file refers to. */
export function typesNamedIn(graph: Graph, file: SourceFile, start: number, end: number): SymbolId[] {
  const found: SymbolId[] = [];
  graph.links(file).exact.forEach((reference, symbol) => {
    const offset = file.facts.references.offset(reference);
    if (offset >= start && offset < end && isOwnType(graph, symbol)) found.push(symbol);
  });
  return found;
}

/** The types of the arguments that other files give to those methods of a file that take any object or class. */
function typesHandedTo(graph: Graph, home: SourceFile): SymbolId[] {
  const { program, evaluator, hierarchy } = graph;
  const text = graph.texts.read(home.path);
  const takers = program.symbolsIn(home).flatMap((symbol) => {
    const { kind, nameStart, signatureEnd } = program.definition(symbol);
    if (!isCallableKind(kind) || !TAKES_ANYTHING.test(text.slice(nameStart, signatureEnd))) return [];
    return kind === 'constructor' ? program.parent(symbol) : symbol;
  });
  const names = new Set(takers.map((it) => program.definition(it).name));
  const callers = new Set(takers.flatMap((it) => findBoundUses(graph, it)).map(({ file }) => file));
  const found = new Set<SymbolId>();
  for (const file of callers) {
    const { expressions } = file;
    for (let call = 0; call < expressions.count; call++) {
      if (expressions.op(call) !== Op.Call || !names.has(lastPart(expressions.path(expressions.callee(call)))))
        continue;
      for (const argument of expressions.arguments(call)) {
        const options = optionsOf(evaluator.dereference(evaluator.evaluate(file, argument)));
        // `Crane.class` has the type as its argument.
        for (const it of options.flatMap((each) =>
          each.kind === 'object' ? [each, ...each.typeArguments.flatMap(optionsOf)] : [],
        ))
          if (it.kind === 'object' && isOwnType(graph, it.symbol)) found.add(it.symbol);
      }
    }
  }
  return [...found].flatMap((it) => [it, ...hierarchy.ancestors(it)]);
}

function isOwnType({ program }: Graph, symbol: SymbolId): boolean {
  return isTypeKind(program.definition(symbol).kind) && program.fileOf(symbol).role !== 'prelude';
}

const reflectedNames = derived(({ files }: Graph) => {
  const reflecting = files.filter(
    ({ family, facts }) => family === 'jvm' && facts.names.some((it) => OPENS_MEMBERS.has(it)),
  );
  return new Set(reflecting.flatMap(({ facts }) => [...mentionsByName(facts).keys()]));
});
