// The reasons for which a rename is refused that languages have in common.

import { ReforgeError } from '@reforge/host/internal';
import { DefinitionFlag } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { usesOf } from '../references.ts';
import type { Rename } from './rename.ts';

/** Why a symbol must keep its name, and what to do instead. */
export type Refusal = [reason: string, hint: string];

export const UNNAMED: Refusal = ['has no name of its own', 'give it one'];
export const KEEP_NAME = 'leave it as it is';
export const OTHER_NAME = 'choose another name';
const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** `reserved` lists words. `plain` is the name without the signs that only this language allows in one. */
export function whyNoIdentifier(name: string, reserved: string, plain = name): string | undefined {
  if (!IDENTIFIER.test(plain)) return 'not an identifier';
  return reserved.split(/\s+/).includes(name) ? 'a reserved word' : undefined;
}

/** What a definition's flags say. One that `isOrdinary` has the `Implicit` flag for another reason than its name. */
export function refusalByFlags(
  graph: Graph,
  symbol: SymbolId,
  isOrdinary = false,
  overridesOwn = graph.hierarchy.isOverride(symbol),
): Refusal | undefined {
  const { program, evaluator } = graph;
  const { name, kind, flags } = program.definition(symbol);
  if (flags & DefinitionFlag.Override && !overridesOwn)
    return ['overrides a member from outside the repository', KEEP_NAME];
  if (flags & DefinitionFlag.Implicit && !isOrdinary && kind !== 'class')
    return ['is found by its name, by the language itself', KEEP_NAME];
  const { isDynamic } = evaluator.resolverOf(program.fileOf(symbol)).semantics;
  return name === 'main' && isCallableKind(kind) && !isDynamic ? ['is where a program starts', KEEP_NAME] : undefined;
}

/** Throws `NAME_CAPTURED` unless the definitions, and with `checksUses` the uses too, lie in the class that declares it. */
export function assertInOwnClass(
  { subject, draft }: Rename,
  prefix: string,
  checksUses: boolean,
  isDeclared = true,
): void {
  const { program } = subject.graph;
  const places = [...subject.symbols].flatMap((it) => [
    { file: program.fileOf(it), offset: program.definition(it).nameStart },
    ...(checksUses ? usesOf(subject.graph, it) : []),
  ]);
  const home = classAround(subject.home, places[0]!.offset);
  const stray = places.find(({ file, offset }) => !isDeclared || classAround(file, offset) !== home);
  if (!stray) return;
  const place = `${draft.view.show(stray.file.path)}:${lineOf(stray.file, stray.offset)}`;
  const problem = `at ${place}, the name would mean something else: a name that starts with ${prefix} is private to the class that declares it`;
  throw new ReforgeError('NAME_CAPTURED', problem, `${OTHER_NAME}, or rename it by hand`);
}

/** The innermost class in whose body the offset lies. */
function classAround({ facts, firstSymbol }: SourceFile, offset: number): SymbolId {
  const index = facts.definitions.findLastIndex(
    ({ kind, signatureEnd, end }) => /^(?:class|enum|interface)$/.test(kind) && signatureEnd <= offset && offset < end,
  );
  return index < 0 ? NO_SYMBOL : firstSymbol + index;
}
