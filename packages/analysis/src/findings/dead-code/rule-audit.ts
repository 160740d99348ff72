// Checks that a missing framework rule costs no safety: without the rule, nothing that it keeps alive may be `high`.
import type { FrameworkRule } from '../../graph/framework-rule.ts';
import { fileNode } from '../../graph/nodes.ts';
import { Liveness, livenessOf } from '../../liveness/liveness.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { select } from '../selection.ts';
import type { DeadCode, UnusedFile } from './findings.ts';
import { Verdicts } from './verdicts.ts';

export interface RuleAudit {
  /** The rule that was switched off. Null stands for all of them at once. */
  without: string | null;
  /** How many symbols and files would be reported that are in use. */
  kept_alive: number;
  /** Those of them that would be `high`. */
  falsely_high: (DeadCode | UnusedFile)[];
}

/** Switches off all framework rules together, then each that the repository's dependencies or files turn on. */
export async function auditRules(root: string, options: AnalysisOptions = {}): Promise<RuleAudit[]> {
  const view = await openView(root, options);
  const { graph } = view;
  const { reach, rules } = livenessOf(graph);
  const { files, reports, reportsUnused } = select(view, {});
  const audit = (without: string | null, isOff: (rule: FrameworkRule) => boolean): RuleAudit => {
    const verdicts = new Verdicts(view, new Liveness(graph, isOff));
    const symbols = verdicts.deadSymbols((it) => reach.has(it) && reports(graph.program.fileOf(it)));
    const unused = verdicts.unusedFiles(files.filter((it) => reach.has(fileNode(graph, it)) && reportsUnused(it)));
    const findings = [...symbols, ...unused];
    return { without, kept_alive: findings.length, falsely_high: findings.filter((it) => it.confidence === 'high') };
  };
  const turnedOn = [...rules].flatMap(([{ frameworks }, on]) =>
    on.filter((it) => it.enabledBy && frameworks.includes(it)),
  );
  return [audit(null, () => true), ...turnedOn.map((rule) => audit(rule.name, (it) => it === rule))];
}
