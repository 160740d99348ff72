// What may read a package's source or add to it: the generators of its build script, and the tools of its manifest.

import { baseName } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../graph/support.ts';
import { filesByPackage, includesBuildOutput } from './generated-uses.ts';
import type { Package } from './manifests.ts';
import { resolverOf } from './resolver.ts';

export function findLoaders(context: LanguageContext<Package>, graph: Graph, loaded: Loaded): Loader[] {
  return [...filesByPackage(context, graph)].flatMap(([owner, files]): Loader[] => {
    if (!owner) return [];
    const folder = owner.root;
    const isInLibrary = (file: SourceFile) =>
      resolverOf(graph, file)
        .tree.cratesOf(file)
        .some(({ kind }) => kind === 'lib');
    // What a host or a binding generator adds is a crate of its own, which can link only a library.
    const reaches = (file: SourceFile) => isInLibrary(file) || !loaded.isLoaded(file);
    const narrowing = files.some(includesBuildOutput) ? {} : { reaches };
    const script = owner.targets.find(({ kind }) => kind === 'build');
    const generators = owner.dependencies.filter(({ scope, root }) => scope === 'build' && root === undefined);
    // The public items of a library that others use are in use already.
    const isBound = owner.isNative && owner.kind === 'application';
    const binders = owner.dependencies.filter(({ scope, root }) => isBound && scope === 'runtime' && !root);
    const evidence = 'it may bind a library that is built for another language';
    return [
      ...binders.map(({ packageName }) => ({ name: packageName, evidence, folder, reaches: isInLibrary })),
      ...generators.map(({ packageName }) =>
        script && packageName === 'syn'
          ? { name: baseName(script.path), evidence: 'it may read the source with syn', folder }
          : { name: packageName, evidence: 'it is a build-dependency', folder, ...narrowing },
      ),
      ...owner.tools.map((name) => ({ name, evidence: 'Cargo.toml has metadata for it', folder, reaches })),
    ];
  });
}
