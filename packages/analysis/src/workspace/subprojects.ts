// The subprojects of a repository, each with the command that tests it.
import { resolveRoot } from '@reforge/host/internal';
import type { Language } from '@reforge/parser/internal';
import { loadConfig } from '@reforge/state/internal';
import { FileTree } from '../base/file-tree.ts';
import { layOut } from '../base/members.ts';
import { relativeTo } from '../base/paths.ts';
import type { Project } from '../base/project.ts';
import { findProjects } from './assemble.ts';
import { withConfiguredKinds } from './configured-kinds.ts';
import { LayoutLister } from './listing.ts';
import type { AnalysisOptions } from './open.ts';

/** A folder with a manifest. */
export interface Subproject {
  /** `.` for the root itself. */
  root: string;
  language: Language;
  /** To be run in `root`; null if the project has none. */
  test_command: string | null;
  /** A library's public API counts as used. */
  kind: Project['kind'];
  kind_evidence: string;
  /** Why an application may have outside users all the same. Its unused public names are then `medium` at most. */
  kind_doubt?: string;
  /** In a scan: what may load its code and is not understood. `[[frameworks]]` in reforge.toml can say what each loads. */
  unknown_loaders?: string[];
}

/** Reads manifests only, and parses no source. */
export async function findSubprojects(folder: string, options: AnalysisOptions = {}): Promise<Subproject[]> {
  const root = resolveRoot(folder);
  const { scan } = options.config ?? loadConfig(root).config;
  const { paths } = await new LayoutLister(layOut(root, [])).list({ scan, base: '' });
  const tree = new FileTree(root, paths);
  return withConfiguredKinds(await findProjects(tree), tree, { scan, base: '' }).map((project) =>
    describeProject(project, ''),
  );
}

export function describeProject(project: Project, from: string): Subproject {
  const { root, language, testCommand, kind, kindEvidence, kindDoubt } = project;
  return {
    root: relativeTo(from, root),
    language,
    test_command: testCommand,
    kind,
    kind_evidence: kindEvidence,
    ...(kindDoubt && { kind_doubt: kindDoubt }),
  };
}
