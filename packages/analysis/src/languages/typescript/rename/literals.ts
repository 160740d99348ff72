// Renaming a method of an object literal, whose plain keys and whose stand-ins are no symbols.

import { ReforgeError } from '@reforge/host/internal';
import { DefinitionFlag, Want } from '@reforge/parser/internal';
import { OTHER_NAME, type Refusal } from '../../../edit/rename/refusals.ts';
import { noteNeededOutside, type Rename } from '../../../edit/rename/rename.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isLent, literalOf } from '../../../graph/literal-members.ts';
import { hasSpread } from '../../../graph/literal-uses.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import { moduleName } from '../../../liveness/text-mentions.ts';

/** A call that replaces a module, up to the factory that gives its stand-in. */
const MOCKED = /\b(?:mock|doMock|\w*mockModule|mock\.module|proxyquire|esmock)\([^{]*/g;

export function whyEntryIsFixed({ program }: Graph, symbol: SymbolId): Refusal | undefined {
  const isAskedFor =
    literalOf(program, symbol) !== NO_SYMBOL && program.definition(symbol).flags & DefinitionFlag.Override;
  return isAskedFor ? ["has its name from its object's declared type", 'rename the member of that type'] : undefined;
}

/** Whether the subject is a literal's member, and the file may put a mock in place of that literal's module. */
export function mayMockLiteral({ subject: { graph, symbols, home } }: Rename, file: SourceFile): boolean {
  const { program, texts } = graph;
  if (file === home || [...symbols].every((it) => literalOf(program, it) === NO_SYMBOL)) return false;
  const stem = moduleName(graph, home);
  if (file.path.includes('__mocks__/')) return moduleName(graph, file) === stem;
  return [...texts.read(file.path).matchAll(MOCKED)].some(([call]) => call.includes(stem));
}

export function noteLiteralDoubts(rename: Rename): void {
  const { graph, symbols, newName } = rename.subject;
  for (const member of [...symbols].filter((it) => literalOf(graph.program, it) !== NO_SYMBOL)) {
    assertKeyIsFree(graph, member, newName);
    const { kind } = graph.program.definition(member);
    const { callbacks, doubts, tiers } = livenessOf(graph).roots;
    const variable = literalOf(graph.program, member);
    if (isLent(graph.program, member)) {
      noteNeededOutside(rename, member, doubts.get(member));
      // Props, data and a template's variables share the instance's names, and none of them is a symbol.
      const words = graph.texts.read(graph.program.fileOf(member).path).split(/[^\w$]+/);
      if (words.includes(newName))
        rename.draft.doubtDefinition(member, 'lookup', `its instance may have a ${newName} already`);
      continue;
    }
    const reason = tiers.entry.get(variable) ?? callbacks.get(kind === 'field' ? variable : member);
    noteNeededOutside(rename, member, reason);
    if (hasSpread(graph, member))
      rename.draft.doubtDefinition(member, 'lookup', 'its object spreads another, which may have either name');
  }
}

function assertKeyIsFree({ program, evaluator }: Graph, member: SymbolId, newName: string): void {
  const holder = program.parent(member);
  const file = program.fileOf(holder);
  const { name, value } = program.definition(holder);
  if (evaluator.findMember(evaluator.evaluate(file, value), newName, Want.Any, file))
    throw new ReforgeError('NAME_COLLISION', `${name} has a key of that name already`, OTHER_NAME);
}
