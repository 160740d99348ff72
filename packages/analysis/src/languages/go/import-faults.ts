// Imports that the go command would refuse: unused ones, and those that no requirement provides.

import { foldersAbove, joinPath } from '../../base/paths.ts';
import { namesIn } from '../../edit/remove/uses.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Dependencies, ImportedName, UndeclaredUse } from '../contract/dependencies.ts';
import { isStandardPath, prefixesOf } from './import-paths.ts';
import type { GoModule } from './modules.ts';
import { manifestEditing } from './requirement-removal.ts';

export const dependencies: Dependencies = { unusedImports, undeclared, manifests: manifestEditing };

/** Only the source of an outside package says what its name is. */
function unusedImports(graph: Graph, file: SourceFile): ImportedName[] {
  const { names } = namesIn(file);
  return file.facts.imports.flatMap(({ specifier, alias, name: taken }, index) => {
    if (taken === '*' || alias === '_' || specifier === 'C') return [];
    const target = graph.importTargets(file)[index]!;
    const isStandard = target.kind === 'external' && isStandardPath(specifier);
    const own = 'files' in target ? target.files[0]?.facts.packageName : undefined;
    const name = alias || own || (isStandard ? /(\w+)(?:\/v\d+)?$/.exec(specifier)?.[1] : undefined);
    return name && !names.has(name) && !isQualifier(graph, file, name) ? { index, name } : [];
  });
}

function isQualifier(graph: Graph, { path }: SourceFile, name: string): boolean {
  return graph.texts
    .read(path)
    .replace(/^\s*\/\/.*/gm, '')
    .includes(`${name}.`);
}

function undeclared(graph: Graph, file: SourceFile): UndeclaredUse[] {
  const { name, root } = file.project as GoModule;
  const isLeftOut =
    /(?:^|\/)[._]/.test(file.path.slice(root.length)) ||
    file.facts.directives.some((it) => /build\b.*\b(?:ignore|mage)\b/.test(it));
  if (!name || isLeftOut) return [];
  const targets = graph.importTargets(file);
  return file.facts.imports.flatMap(({ specifier, start }, index) => {
    if (targets[index]!.kind !== 'external' || !specifier.split('/')[0]!.includes('.')) return [];
    const prefixes = prefixesOf(specifier);
    const isRequired = modulesBuiltWith(graph, file).some(({ modFile }) =>
      modFile.requires.some(({ path }) => prefixes.includes(path)),
    );
    return isRequired ? [] : { offset: start, name: HOSTED_MODULE.exec(specifier)?.[0] ?? specifier };
  });
}

const HOSTED_MODULE = /^(?:github\.com|golang\.org|bitbucket\.org)\/[^/]+\/[^/]+(?:\/v\d+(?=\/|$))?/;

/** The modules of a workspace share their requirements. */
function modulesBuiltWith({ tree, projects }: Graph, { path, project }: SourceFile): GoModule[] {
  const isInWorkspace = foldersAbove(path).some((it) => tree.has(joinPath(it, 'go.work')));
  return (isInWorkspace ? projects.filter(({ ecosystem }) => ecosystem === 'go') : [project]) as GoModule[];
}
