// What a language says of imports that serve nothing, of those that no manifest provides, and of editing a manifest.
import type { Dependency, Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** These findings have no confidence level, so whatever is in doubt is left out. */
export interface Dependencies {
  /** The imports that could be deleted as they stand. It is not asked about a file that was read only in part. */
  unusedImports(graph: Graph, file: SourceFile): ImportedName[];
  /** The file's uses of packages that no manifest declares. Undefined where it is usual to rely on indirect ones. */
  undeclared: ((graph: Graph, file: SourceFile) => UndeclaredUse[]) | undefined;
  manifests: ManifestEditing;
}

export interface ImportedName {
  /** Into `facts.imports`. */
  index: number;
  /** What the file would call it. */
  name: string;
}

export interface UndeclaredUse {
  offset: number;
  /** As a manifest would have it, if that is known; otherwise as it is imported. */
  name: string;
}

/** How a dependency that nothing uses leaves its manifest. */
export interface ManifestEditing {
  /** The manifest's text, in its own layout. Undefined if the dependency is not there, or not plainly so. */
  without(text: string, dependency: Dependency): string | undefined;
  /** Why it must stay all the same. It completes "nothing uses it, but ...". */
  obstacleTo(graph: Graph, project: Project, dependency: Dependency): string | undefined;
  lockFiles(graph: Graph, project: Project, dependency: Dependency): LockFiles;
  /** Whether code can still load a package that is no longer declared, so that tests would not miss it. */
  staysInstalled: boolean;
  /** Whether the package manager reads the code, and keeps what is needed. That settles a `medium` finding. */
  isConfirmedByManager: boolean;
}

export interface LockFiles {
  /** Those that the package manager must write anew. */
  pinning: string[];
  /** Those that were out of step already, beside one that is not. */
  outdated: string[];
}
