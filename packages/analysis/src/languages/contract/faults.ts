// The faults that validating a change reports, and what the languages' own checks share.
import { DefinitionFlag } from '@reforge/parser/internal';
import { closure } from '../../base/collections.ts';
import type { Certainty, Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';

interface Fault {
  file: string;
  line: number;
  reason: string;
  /** Why it may work all the same. A fault without a doubt makes the assessment STOP. */
  doubt?: string;
}

export interface BrokenImport extends Fault {
  /** The specifier, as it is written. */
  import: string;
  /** The name that is missing, if the module itself is there. */
  name?: string;
  renamed_to?: string;
  moved_to?: string;
}

export interface MissedDependent extends Fault {
  symbol: string;
  /** All of them, when there is more than one. */
  lines?: number[];
  certainty: Certainty;
  renamed_to?: string;
  moved_to?: string;
}

export type SyntaxFault = Fault;

/** A finding with repository paths, and the changed file that brought it about, if that is another. */
export type Found<T> = T & { cause?: string | undefined };

export type Missed = Found<MissedDependent>;

export interface Faults {
  imports: Found<BrokenImport>[];
  missed: Missed[];
  syntax: Found<SyntaxFault>[];
}

export const UNWRITTEN_EXPORTS = 'not all of its exports are written out';

export function isAbstract({ program }: Pick<Graph, 'program'>, symbol: SymbolId): boolean {
  const { flags } = program.definition(symbol);
  return (flags & (DefinitionFlag.Abstract | DefinitionFlag.Implicit)) === DefinitionFlag.Abstract;
}

/** A fault at the symbol's own definition. */
export function missedAt(
  graph: Graph,
  symbol: SymbolId,
  fate: Omit<Missed, 'file' | 'line' | 'certainty'>,
  doubt: string | undefined,
): Missed {
  const file = graph.program.fileOf(symbol);
  const line = lineOf(file, graph.program.definition(symbol).nameStart);
  return { file: file.path, line, ...fate, certainty: 'dispatch', ...(doubt && { doubt }) };
}

/** `line` is a type and its ancestors. The well-known `small.bases` have no members but `small.members`. */
export function whyBaseMaySupply(
  { program, hierarchy }: Graph,
  line: readonly SymbolId[],
  name: string,
  small?: { bases: RegExp; members: RegExp },
): string | undefined {
  const mayInherit = (type: SymbolId) => {
    if (!hierarchy.hasOutsideBase(type)) return false;
    if (!small || small.members.test(name)) return true;
    const { expressions } = program.fileOf(type);
    const known = new Set(hierarchy.ancestors(type).map((it) => program.definition(it).name));
    const outside = expressions
      .items(program.definition(type).supertypes)
      .map((it) => expressions.path(it).split('.').at(-1)!)
      .filter((it) => !known.has(it));
    return outside.length === 0 || !outside.every((it) => small.bases.test(it));
  };
  const isPrivate = /^(?:#|_[^_])/.test(name);
  return !isPrivate && line.some(mayInherit) ? 'a base outside the repository may supply it' : undefined;
}

/** The file and those that its wildcard imports reach. `isOpen`: one of those imports leads outside the repository. */
export function wildcardScope(graph: Graph, file: SourceFile): { files: SourceFile[]; isOpen: boolean } {
  const targetsOf = (it: SourceFile) => graph.importTargets(it).filter((_, at) => it.facts.imports[at]!.name === '*');
  const files = [
    ...closure([file], (it) => targetsOf(it).flatMap((target) => ('files' in target ? target.files : []))),
  ];
  return { files, isOpen: files.flatMap(targetsOf).some((target) => !('files' in target)) };
}
