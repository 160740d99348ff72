// One rename while it is planned: what every step reads, and the draft to which it adds.

import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { RenameDraft, Settled } from './rename-draft.ts';
import type { Subject } from './subject.ts';
import type { ValueFlow } from './value-flow.ts';
import type { ValueRules } from './value-rules.ts';

export interface Rename {
  subject: Subject;
  draft: RenameDraft;
  settled: Settled;
  values: ValueRules;
  /** Its module may be loaded by a computed path, so that any unknown receiver could be that module. */
  isPlugin: boolean;
  /** The name is stored, sent or printed, so that even a key of plain data may be it. */
  isUsedAsData: boolean;
  /** Some code takes a member or an export by a name that it is given. */
  isComputed: boolean;
  /** Where instances go of the type that is renamed, or whose member is. */
  instances: ValueFlow | undefined;
  /** Where the function or the class itself goes. */
  itself: ValueFlow | undefined;
}

/** Whether code at this place could have an owner of the member at hand. True for what is no member. */
export function isInReach({ subject, instances }: Rename, file: SourceFile, offset: number): boolean {
  return !subject.isMember || !instances || instances.escapes || instances.has(file, offset);
}

/** Whether a string could reach the symbol by naming it. */
export function isReachableByName({ subject: { graph, symbols, home }, isUsedAsData }: Rename): boolean {
  const [symbol] = symbols;
  return isUsedAsData || graph.supportOf(home.language).isReachableByName(graph, symbol!);
}

export function noteNeededOutside({ draft }: Rename, symbol: SymbolId, reason: string | undefined): void {
  if (reason) draft.doubtDefinition(symbol, 'declared', `code outside the repository may need the name: ${reason}`);
}
