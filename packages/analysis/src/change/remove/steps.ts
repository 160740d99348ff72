// What a removal is asked for, and the steps of which it is made.
import type { Export } from '@reforge/parser/internal';
import type { Dependency } from '../../base/project.ts';
import type { ImportAt } from '../../edit/remove/site.ts';
import type { Kept } from '../../edit/remove/subjects.ts';
import type { Confidence } from '../../findings/dead-code/findings.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { LockFiles, ManifestEditing } from '../../languages/contract/dependencies.ts';

export interface Wishes {
  /** If any are named, only they go, with what they alone used. */
  named: ReadonlySet<SymbolId>;
  /** Whether a repository path is among those to clean. */
  includes(path: string): boolean;
  minConfidence: Confidence;
  /** By `keyOf`. */
  keep: ReadonlyMap<string, Kept>;
  lockObstacle: LockObstacle;
}

/** Why a dependency must stay for the sake of a lock file, if it must. Paths are from the root. */
export type LockObstacle = (lock: string, manifest: string, name: string) => string | undefined;

/** What goes together. All of it belongs to the graph as it is on disk. */
export interface Step {
  symbols: SymbolId[];
  /** With all that is in them. */
  files: SourceFile[];
  /** `name` is what the file would call it. */
  imports: (ImportAt & { name: string })[];
  exports: { file: SourceFile; entry: Export }[];
  dependencies: DependencyAt[];
}

export interface DependencyAt extends LockFiles {
  dependency: Dependency;
  editing: ManifestEditing;
}

export function stepOf(parts: Partial<Step>): Step {
  return { symbols: [], files: [], imports: [], exports: [], dependencies: [], ...parts };
}
