// Requirements in go.mod that nothing imports or runs.
import { groupBy } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { LanguageContext, UnusedDependency } from '../../graph/support.ts';
import { prefixesOf } from './import-paths.ts';
import type { GoModule } from './modules.ts';
import { isBuiltAsWritten } from './seals.ts';

export function findUnusedRequirements(context: LanguageContext<GoModule>, graph: Graph): UnusedDependency[] {
  const filesOf = groupBy(context.files, ({ project }) => project?.root);
  return context.projects.flatMap((module) => {
    const files = filesOf.get(module.root) ?? [];
    // A module without source only pins versions.
    if (files.length === 0) return [];
    const used = usedRequirements(module, files);
    const unused = module.dependencies.filter(({ name }) => !used.has(name) && !isNamedInText(graph, name));
    const isSure =
      unused.length === module.modFile.requires.length && files.every(({ facts }) => facts.gaps.length === 0);
    const fact = 'no file of the module imports or runs it';
    return unused.map(
      (dependency): UnusedDependency => ({
        dependency,
        isSealed: isBuiltAsWritten(graph, module),
        confidence: isSure ? 'high' : 'medium',
        reason: isSure ? fact : `${fact}, but another requirement may need it: go mod tidy will tell`,
      }),
    );
  });
}

/** A package belongs to the requirement with the longest path that leads to it. */
function usedRequirements({ modFile }: GoModule, files: readonly SourceFile[]): Set<string | undefined> {
  const required = new Set(modFile.requires.map(({ path }) => path));
  const paths = files.flatMap(({ facts }) => [
    ...facts.imports.map(({ specifier }) => specifier),
    ...facts.directives.flatMap((it) => it.split(/[\s@"]+/)),
  ]);
  return new Set(
    [...new Set([...modFile.tools, ...paths])].map((path) => prefixesOf(path).find((it) => required.has(it))),
  );
}

/** A script may `go run` it, and a generator's input or a file that was not read may import it. */
function isNamedInText({ texts }: Graph, name: string): boolean {
  const paths = texts
    .filesWith(name)
    .filter((path) => !/^go\.(?:mod|work)$|\.mod$|^\.golangci|^dependabot|renovate/.test(baseName(path)));
  return paths.some((path) => texts.read(path).includes(name));
}
