// How much the tidiness of a file matters, beside that of the product's own code.
import { relativeTo } from '../base/paths.ts';
import type { SourceFile } from '../graph/resolve/program.ts';

/** At the top of a project. Deeper down, `tools` may well be a part of the product. */
const CHORES = /^(?:\.?scripts?|tools|tooling|hack|contrib|extras?|misc|bench(?:marks?|es)?|\.github)\//;
const MIGRATIONS = /migrations?\.\w+$/i;

/** A factor for ranking: maintenance scripts are seldom read, and migrations are only added to. */
export function upkeepOf({ path, project }: SourceFile): number {
  const isAside = CHORES.test(relativeTo(project?.root ?? '', path)) || MIGRATIONS.test(path);
  return isAside ? 0.5 : 1;
}
