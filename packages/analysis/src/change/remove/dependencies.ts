// Chooses the dependencies that nothing uses, and takes them out of their manifests.
import { groupBy } from '../../base/collections.ts';
import type { Excision } from '../../edit/remove/excision.ts';
import type { Site } from '../../edit/remove/site.ts';
import { entrySubject, type Kept, keyOf } from '../../edit/remove/subjects.ts';
import { isAtLeast } from '../../findings/dead-code/findings.ts';
import { type JudgedDependency, judgeDependencies } from '../../findings/dead-code/unused-dependencies.ts';
import { select } from '../../findings/selection.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { UNCOMMITTED } from './obstacles.ts';
import { type DependencyAt, type Step, stepOf, type Wishes } from './steps.ts';

export class DependencyChooser {
  /** What the last round had to leave. */
  kept: Kept[] = [];
  readonly #site: Site;
  readonly #wishes: Wishes;

  constructor(site: Site, wishes: Wishes) {
    this.#site = site;
    this.#wishes = wishes;
  }

  /** `view` shows the repository after the earlier steps. */
  async round(view: View): Promise<Step[]> {
    const { includes, minConfidence, keep } = this.#wishes;
    this.kept = [];
    return judgeDependencies(select(view)).flatMap((found) => {
      const { dependency, project, finding } = found;
      const editing = supportOf(project.language).dependencies.manifests;
      const isSure = isAtLeast(finding.confidence, minConfidence) || editing.isConfirmedByManager;
      if (!isSure || !includes(dependency.file)) return [];
      // The project as it is on disk, by which a lock file is seen to be in use.
      const { graph } = this.#site.view;
      const first = graph.projects.find(({ manifest }) => manifest === project.manifest) ?? project;
      const chosen = { dependency, editing, ...editing.lockFiles(graph, first, dependency) };
      const subject = entrySubject(view, dependency.file, 'dependency', dependency.name);
      const reason = keep.get(keyOf(subject))?.reason ?? this.#obstacleTo(view, found, chosen);
      if (reason) this.kept.push({ ...subject, reason });
      return reason ? [] : stepOf({ dependencies: [chosen] });
    });
  }

  #obstacleTo(view: View, { project }: JudgedDependency, { dependency, editing, pinning }: DependencyAt) {
    const { file, name } = dependency;
    const isIn = (text: string) => editing.without(text, dependency) !== undefined;
    if (!isIn(view.graph.tree.read(file) ?? ''))
      return 'nothing uses it, but it is declared in a way that Reforge cannot edit; delete it by hand';
    const committed = this.#site.uncommitted.get(file);
    if (committed !== undefined && !isIn(committed)) return UNCOMMITTED;
    const obstacle = editing.obstacleTo(view.graph, project, dependency);
    if (obstacle) return `nothing uses it, but ${obstacle}`;
    const outside = pinning.find((it) => !view.includes(it));
    if (outside) return `nothing uses it, but ${view.show(outside)} lies outside the root; clean the whole repository`;
    return pinning.map((it) => this.#wishes.lockObstacle(view.show(it), view.show(file), name)).find(Boolean);
  }
}

export function takeDependencies({ draft }: Excision, steps: readonly Step[]): void {
  const all = steps.flatMap((it) => it.dependencies);
  for (const [file, own] of groupBy(all, (it) => it.dependency.file)) {
    const before = draft.textOf(file);
    const after = own.reduce((text, it) => it.editing.without(text, it.dependency) ?? text, before);
    draft.replace(file, 0, before.length, after);
  }
  const { view } = draft;
  for (const lock of new Set(all.flatMap((it) => it.outdated)))
    draft.warn(
      `${view.show(lock)} lacks some of the declared packages, so it is taken to be unused, and left as it is.`,
    );
  if (all.some((it) => it.editing.staysInstalled))
    draft.warn('A removed dependency stays installed, so no check can miss it. Install afresh to be sure.');
}

/** In the manifest as it is. */
export function lineOfDependency({ draft }: Excision, { dependency, editing }: DependencyAt): number {
  const text = draft.textOf(dependency.file);
  const [before, after] = [text, editing.without(text, dependency)!].map((it) => it.split('\n'));
  const first = before!.findIndex((line, at) => line !== after![at]);
  const name = dependency.name.split(':').at(-1)!;
  return before!.findIndex((line, at) => at >= first && line.includes(name)) + 1 || first + 1;
}
