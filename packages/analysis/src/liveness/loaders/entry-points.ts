// If the known entry points reach little of a project, it has one that is not known.
import { FileFlag } from '@reforge/parser';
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

export class EntryPoints {
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #byProject: Map<string, SourceFile[]>;
  readonly #aboutProject = memoize((key: string) => this.#judge(this.#byProject.get(key) ?? []));

  constructor(graph: Graph, liveness: Liveness) {
    this.#graph = graph;
    this.#liveness = liveness;
    this.#byProject = groupBy(
      graph.files.filter(
        ({ role, path }) => role === 'source' && !graph.patterns.toolConfig.test(path) && !DECLARATIONS.test(path),
      ),
      keyOf,
    );
  }

  /** It completes "but ...". */
  about(file: SourceFile): string | undefined {
    if (file.role === 'test') return undefined;
    const isForImporters =
      file.facts.exports.length > 0 || this.#graph.supportOf(file.language).isPackageTop?.(file.path);
    const mayBeHosted = !file.project && isForImporters && this.#liveness.isUnimported(file);
    return mayBeHosted
      ? 'nothing imports its file, and no manifest says what starts it'
      : this.#aboutProject(keyOf(file));
  }

  #judge(files: readonly SourceFile[]): string | undefined {
    const unreached = files.filter((it) => !this.#isReached(it));
    if (unreached.length === 0) return undefined;
    if (unreached.length === files.length) return 'no entry point of its project is known';
    if (this.#hasDeclaredEntries(files)) return undefined;
    // Generators leave a whole kit of components beside the few that are used, so those count only outside a bundle.
    const apart = unreached.filter((it) => this.#liveness.isInUnreachedFolder(it));
    const loose = unreached.filter((it) => !this.#liveness.isBundled(it));
    const isMost =
      (apart.length >= MIN_APART && apart.length * 2 > files.length) ||
      (loose.length >= MIN_UNREACHED && loose.length * 3 > files.length * 2);
    const reached = files.length - unreached.length;
    return isMost ? `the known entry points reach only ${reached} of its project's ${files.length} files` : undefined;
  }

  /** Outside a project every file is taken to be loaded, so there it must run something or be of use. */
  #isReached(file: SourceFile): boolean {
    const { reach } = this.#liveness;
    if (file.project) return this.#liveness.isLoaded(file);
    return (
      (file.facts.flags & FileFlag.RunsCode) !== 0 || this.#graph.program.topLevel(file).some((it) => reach.has(it))
    );
  }

  /** The user has said how the project starts. */
  #hasDeclaredEntries(files: readonly SourceFile[]): boolean {
    return declaredRules(this.#graph).some(({ entryFiles = [], base }) => files.some(fileMatcher(entryFiles, base)));
  }
}

function keyOf({ family, project }: SourceFile): string {
  return `${family} ${project?.manifest ?? ''}`;
}
