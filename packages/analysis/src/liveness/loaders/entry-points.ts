// If the known entry points reach little of a project, it has one that is not known.
import { FileFlag } from '@reforge/parser/internal';
import { groupBy, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { declaredRules } from '../declared-rules.ts';
import { fileMatcher } from '../framework-rules.ts';
import type { Liveness } from '../liveness.ts';

/** Fewer files than these are left over in any project. */
const MIN_APART = 3;
const MIN_UNREACHED = 6;
const DECLARATIONS = /\.d\.\w+$/;

/** Finds the doubt about a file. It completes "but ...". */
export function unknownEntryFinder(graph: Graph, liveness: Liveness): (file: SourceFile) => string | undefined {
  const isCounted = ({ role, path }: SourceFile) =>
    role === 'source' && !graph.patterns.toolConfig.test(path) && !DECLARATIONS.test(path);
  const byProject = groupBy(graph.files.filter(isCounted), keyOf);
  const aboutProject = memoize((key: string) => judge(graph, liveness, byProject.get(key) ?? []));
  return (file) => {
    if (file.role === 'test') return undefined;
    const isForImporters = file.facts.exports.length > 0 || graph.supportOf(file.language).isPackageTop?.(file.path);
    const mayBeHosted = !file.project && isForImporters && liveness.isUnimported(file);
    return mayBeHosted ? 'nothing imports its file, and no manifest says what starts it' : aboutProject(keyOf(file));
  };
}

function judge(graph: Graph, liveness: Liveness, files: readonly SourceFile[]): string | undefined {
  // Outside a project every file is taken to be loaded, so there it must run something or be of use.
  const isOfUse = (file: SourceFile) =>
    file.facts.flags & FileFlag.RunsCode || graph.program.topLevel(file).some((it) => liveness.reach.has(it));
  const unreached = files.filter((it) => !(it.project ? liveness.isLoaded(it) : isOfUse(it)));
  if (unreached.length === 0) return undefined;
  if (unreached.length === files.length) return 'no entry point of its project is known';
  // The user has said how the project starts.
  if (declaredRules(graph).some(({ entryFiles = [], base }) => files.some(fileMatcher(entryFiles, base))))
    return undefined;
  // Generators leave a whole kit of components beside the few that are used. A known kit does not count, and other
  // components count only outside a bundle.
  const own = unreached.filter((it) => !graph.supportOf(it.language).isCopied?.(graph, it));
  const total = files.length - unreached.length + own.length;
  const apart = own.filter((it) => liveness.isInUnreachedFolder(it));
  const loose = own.filter((it) => !liveness.isBundled(it));
  const isMost =
    (apart.length >= MIN_APART && apart.length * 2 > total) ||
    (loose.length >= MIN_UNREACHED && loose.length * 3 > total * 2);
  const reached = files.length - unreached.length;
  return isMost ? `the known entry points reach only ${reached} of its project's ${files.length} files` : undefined;
}

function keyOf({ family, project }: SourceFile): string {
  return `${family} ${project?.manifest ?? ''}`;
}
