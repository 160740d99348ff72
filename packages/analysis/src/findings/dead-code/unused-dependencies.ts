// Declared dependencies that nothing uses.
import { compareText } from '../../base/paths.ts';
import type { Dependency, Project } from '../../base/project.ts';
import type { GraphSupport, UnusedDependency } from '../../graph/support.ts';
import type { View } from '../../graph/view.ts';
import { SUPPORTS } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import type { Selection } from '../selection.ts';
import { type Confidence, surestFirst, type UnusedDependencyFinding } from './findings.ts';
import { aboutLoader } from './proofs.ts';
import { verdict } from './reasons.ts';
import { verdictsOf } from './verdicts.ts';

export interface JudgedDependency {
  dependency: Dependency;
  project: Project;
  finding: UnusedDependencyFinding;
}

export function findUnusedDependencies(
  selection: Selection,
  minConfidence: Confidence = 'medium',
): UnusedDependencyFinding[] {
  return surestFirst(
    judgeDependencies(selection).map(({ finding }) => finding),
    minConfidence,
  );
}

export function judgeDependencies({ view, files }: Selection): JudgedDependency[] {
  const { graph } = view;
  // A manifest is shown when the selection has source of its own in the project.
  const shown = new Set(files.filter(({ role }) => role === 'source').map(({ project }) => project));
  const judged = SUPPORTS.flatMap((support) => {
    const context = graph.contextOf(support);
    const projects = context.projects.filter((it) => shown.has(it));
    if (projects.length === 0) return [];
    const owners = new Map(projects.flatMap((it) => it.dependencies.map((one) => [one, it] as const)));
    const unused = support.findUnusedDependencies(context, graph, livenessOf(graph).rules.get(support)!);
    return unused.flatMap((found) => {
      const { dependency, users } = found;
      const { name, scope, file } = dependency;
      const project = owners.get(dependency) ?? users?.find((it) => shown.has(it));
      if (!project || !view.includes(file)) return [];
      const { ecosystem } = project;
      const finding = { name, ecosystem, scope, file: view.show(file), ...judge(view, support, found) };
      return { dependency, project, finding };
    });
  });
  return judged.sort(({ finding: a }, { finding: b }) => compareText(a.file, b.file) || compareText(a.name, b.name));
}

/** A loader that is not understood may load a dependency as well as a file, or be that dependency. */
function judge(view: View, support: GraphSupport, { dependency, confidence, reason, isSealed }: UnusedDependency) {
  if (confidence !== 'high') return { confidence, reason };
  if (isSealed) return verdict(view, reason, { proof: 'sealed' });
  const loader = verdictsOf(view).proofs.projects.openerFor(support, dependency);
  return verdict(view, reason, loader ? { doubt: aboutLoader(loader) } : { proof: 'closed_project' });
}
