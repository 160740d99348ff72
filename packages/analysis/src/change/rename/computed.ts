// Finds where the symbol may be taken by a name that is worked out at run time.

import { Op, Use } from '@reforge/parser/internal';
import { type Region, regionAt } from '../../edit/rename/regions.ts';
import type { Rename } from '../../edit/rename/rename.ts';
import { heldBy } from '../../edit/rename/values.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { StringRules } from '../../languages/contract/renaming.ts';

const MAX_STATEMENT = 1000;
const SPIED_ON = /\b(?:spyOn|stub|spy|mock\.method)\($/;

/** Lists each place that may take the symbol by a name that is not written there. */
export function noteComputedUses(rename: Rename, rules: StringRules): void {
  const { subject, draft, instances } = rename;
  const { graph } = subject;
  for (const { file, offset } of subject.uses('possible')) {
    if (subject.has(subject.boundAt(file, offset)) || isHarmless(graph, rules, file, offset)) continue;
    rename.isComputed = true;
    draft.doubt(
      file.path,
      offset,
      'lookup',
      'this may reach it by a computed name, a passed module or another overload',
    );
  }
  if (rename.isComputed || !instances) return;
  const regions = new Set<Region>();
  for (const file of graph.files) {
    const { expressions, facts } = file;
    for (let at = 0; at < facts.references.count; at++) {
      const [expr, offset] = [facts.references.expr(at), facts.references.offset(at)];
      if (expressions.op(expr) !== Op.Computed || !instances.isDerived(file, offset, expressions.object(expr)))
        continue;
      rename.isComputed = true;
      const [prefix, suffix] = [expressions.prefix(expr), expressions.suffix(expr)];
      const isWritten = facts.references.use(at) === Use.Write;
      if (!isWritten && subject.name.startsWith(prefix!) && subject.name.endsWith(suffix!))
        regions.add(regionAt(file, offset));
    }
  }
  // In `get(user, 'name')`, the string says which member is read, and is judged by itself.
  for (const { file, flow, value } of subject.isMember ? instances.transfers() : []) {
    if (flow.into !== 'call' || flow.isBeforeString || !instances.matcher.is(value)) continue;
    if (rules.computedLookups.test(flow.name) || subject.boundAt(file, flow.callee).some((it) => regions.has(it)))
      draft.doubt(file.path, flow.offset, 'lookup', `${flow.name} may reach it by a computed name`);
  }
}

/** Whether a module or an object that is passed on here stays in sight, or is read by a name that follows the rename. */
function isHarmless(graph: Graph, rules: StringRules, file: SourceFile, offset: number): boolean {
  const text = graph.texts.read(file.path);
  const before = text.slice(Math.max(offset - MAX_STATEMENT, 0), offset);
  const [line = ''] = text.slice(offset, offset + MAX_STATEMENT).split('\n', 1);
  const region = regionAt(file, offset);
  const around = region >= 0 ? graph.program.definition(region) : undefined;
  const isAlias = around?.kind === 'variable' && heldBy(graph, region).kind === 'module';
  const rest = text.slice(offset, around?.end ?? offset);
  return isAlias || SPIED_ON.test(before) || (rules.isModuleInSight?.(before, line, rest) ?? false);
}
