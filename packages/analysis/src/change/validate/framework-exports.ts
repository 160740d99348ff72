// What a framework found by its name in a file that stays, and will no longer find.
import { globMatcher } from '../../base/globs.ts';
import { findBoundUses } from '../../graph/bound-uses.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { FrameworkRule } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { fullName } from '../../graph/pairing.ts';
import { isCallableKind, lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { Missed } from '../../languages/contract/faults.ts';
import { applyRules, fileMatcher } from '../../liveness/framework-rules.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { RootSet } from '../../liveness/root-set.ts';
import { rulesOf } from './rules.ts';

const DOUBT = 'it may be meant to go';

export function lostToFrameworks(comparison: Comparison): Missed[] {
  return comparison.edited.flatMap((file) => {
    const old = comparison.before.program.fileAt(file.path);
    if (!old || file.role !== 'source' || file.facts.gaps.length > 0) return [];
    const exports = lostExports(comparison, old, file);
    return exports.length > 0 ? exports : renamedHooks(comparison, old, file);
  });
}

function lostExports({ after }: Comparison, old: SourceFile, file: SourceFile): Missed[] {
  const [had, has] = [old, file].map(({ facts }) => facts.exports.map(({ name }) => name)) as [string[], string[]];
  const gone = had.filter((it) => !has.includes(it));
  if (gone.length === 0 || has.includes('*') || has.includes('=')) return [];
  const loading = frameworksOf(after, file).filter(({ entryFiles = [], base }) => fileMatcher(entryFiles, base)(file));
  return [...new Set(gone)].flatMap((name): Missed | [] => {
    const rule = loading.find((it) => reads(it, file)(name));
    // One export may take another's place, as a function does that of a constant.
    if (!rule || (name !== 'default' && has.some((it) => !had.includes(it) && reads(rule, file)(it)))) return [];
    const definition = old.facts.definitions.find((it) => it.name === name);
    const isRenamed = has.some((it) => !had.includes(it)) || file.facts.definitions.some((it) => it.name === name);
    // A setting that is deleted falls back to its default.
    const isSetting = definition && !isCallableKind(definition.kind) && !rulesOf(file).frameworkExport?.test(name);
    if (isSetting && !isRenamed) return [];
    const start = old.facts.exports.find((it) => it.name === name)!.start;
    const line = Math.min(lineOf(old, start), file.facts.lineStarts.length);
    const reason = `${rule.name} looks for the export ${name}, which is gone`;
    return { file: file.path, line, symbol: name, reason, certainty: 'exact', doubt: DOUBT };
  });
}

function reads({ readsOnly, base }: FrameworkRule, file: SourceFile): (name: string) => boolean {
  if (readsOnly && fileMatcher(readsOnly.files, base)(file)) return globMatcher(readsOnly.exports);
  return (name) => rulesOf(file).frameworkExport?.test(name) ?? false;
}

/** Symbols that a rule used or called back under their old name, and that none does under the new one. */
function renamedHooks({ before, after, pairs }: Comparison, old: SourceFile, file: SourceFile): Missed[] {
  const renamed = [...pairs].filter(([was, is]) => is.file === file && was.file === old && was.name !== is.name);
  if (renamed.length === 0) return [];
  const [then, now] = [hooksIn(before, old), hooksIn(after, file)];
  return renamed.flatMap(([was, is]): Missed | [] => {
    if (!then.has(was.symbol) || now.has(is.symbol) || findBoundUses(after, is.symbol).length > 0) return [];
    const line = lineOf(file, after.program.definition(is.symbol).nameStart);
    const reason = `${fullName(was)} was renamed to ${is.name}, and only by its old name ${then.get(was.symbol)}`;
    return {
      file: file.path,
      line,
      symbol: fullName(was),
      reason,
      renamed_to: is.name,
      certainty: 'exact',
      doubt: DOUBT,
    };
  });
}

/** Each with the reason. Only the rules' patterns are applied, and only to this file. */
function hooksIn(graph: Graph, file: SourceFile): Map<number, string> {
  const roots = new RootSet(graph);
  const rules = frameworksOf(graph, file).map(({ name, entries = [], callbacks = [] }) => ({
    name,
    entries,
    callbacks,
  }));
  applyRules(rules, { ...graph.contextOf(graph.supportOf(file.language)), files: [file] }, graph, roots);
  return new Map([...roots.tiers.entry, ...roots.callbacks]);
}

function frameworksOf(graph: Graph, file: SourceFile): readonly FrameworkRule[] {
  return livenessOf(graph).rules.get(graph.supportOf(file.language)) ?? [];
}
