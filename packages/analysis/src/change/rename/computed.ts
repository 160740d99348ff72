// Finds where the symbol may be taken by a name that is worked out at run time.
import { Op, Use } from '@reforge/parser';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { heldBy } from './carriers.ts';
import type { Rename } from './rename.ts';
import { type Unit, unitAt } from './units.ts';

const MAX_STATEMENT = 1000;
const SPIED_ON = /\b(?:spyOn|stub|spy|mock\.method)\($/;
/** An entry of `module.exports = { … }`, or the value of `exports.name =`. */
const RE_EXPORTED = /\bmodule\.exports = \{(?:[^(){}]|\([^()]*\))*$|\bexports\.\w+ = $/;
const REFLECTS = /^Reflect\.(?:get|set|has|deleteProperty)$|^Object\.hasOwn$/;

/** Lists each place that may take the symbol by a name that is not written there, and returns whether any could. */
export function noteComputedUses({ subject, draft, instances }: Rename): boolean {
  const { graph, family } = subject;
  let isComputed = false;
  for (const symbol of family) {
    usesBySymbol(graph).possible.forEachUse(symbol, (file, reference) => {
      const offset = file.facts.references.offset(reference);
      if (subject.has(subject.boundAt(file, offset)) || isHarmless(graph, file, offset)) return;
      isComputed = true;
      draft.doubt(
        file.path,
        offset,
        'lookup',
        'this may reach it by a computed name, a passed module or another overload',
      );
    });
  }
  if (isComputed || !instances) return isComputed;
  const units = new Set<Unit>();
  for (const file of graph.files) {
    const { expressions, facts } = file;
    for (let at = 0; at < facts.references.count; at++) {
      const [expr, offset] = [facts.references.expr(at), facts.references.offset(at)];
      if (expressions.op(expr) !== Op.Computed || !instances.isDerived(file, offset, expressions.object(expr)))
        continue;
      isComputed = true;
      const [prefix, suffix] = [expressions.prefix(expr), expressions.suffix(expr)];
      const isWritten = facts.references.use(at) === Use.Write;
      if (!isWritten && subject.name.startsWith(prefix!) && subject.name.endsWith(suffix!))
        units.add(unitAt(file, offset));
    }
  }
  // In `get(user, 'name')`, the string says which member is read, and is judged by itself.
  for (const { file, flow, value } of subject.isMember ? instances.handovers() : []) {
    if (flow.into !== 'call' || flow.isBeforeString || !instances.carriers.is(value)) continue;
    if (REFLECTS.test(flow.name) || subject.boundAt(file, flow.callee).some((it) => units.has(it)))
      draft.doubt(file.path, flow.offset, 'lookup', `${flow.name} may reach it by a computed name`);
  }
  return isComputed;
}

/** Whether a module or an object that is passed on here stays in sight, or is read by a name that follows the rename. */
function isHarmless(graph: Graph, file: SourceFile, offset: number): boolean {
  const text = graph.texts.read(file.path);
  const before = text.slice(Math.max(offset - MAX_STATEMENT, 0), offset);
  const [line = ''] = text.slice(offset, offset + MAX_STATEMENT).split('\n', 1);
  const unit = unitAt(file, offset);
  const isAlias =
    unit >= 0 && graph.program.definition(unit).kind === 'variable' && heldBy(graph, unit).kind === 'module';
  return (
    isAlias ||
    (unit >= 0 && isOnlyLookedInto(before, text.slice(offset, graph.program.definition(unit).end))) ||
    SPIED_ON.test(before) ||
    RE_EXPORTED.test(before) ||
    /\w\.__name__\s*[,)]/.test(line)
  );
}

/** For `module = import_module("shop")` in a function: whether the rest of it only takes attributes of the local. */
function isOnlyLookedInto(before: string, rest: string): boolean {
  const local = /^ +(\w+) = $/.exec(before.slice(before.lastIndexOf('\n') + 1))?.[1];
  if (local === undefined || !/^[\w.]*import_module\(["'][\w.]+["']\)/.test(rest)) return false;
  return !new RegExp(`(?<![\\w.]|attr\\()${local}(?![\\w.])`).test(rest);
}
