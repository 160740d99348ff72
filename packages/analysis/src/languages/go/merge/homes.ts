// Which Go files may hold shared code, and the imports that it takes.
import { baseName, folderOf, isWithin, joinPath, relativeTo } from '../../../base/paths.ts';
import type { Copy, Page } from '../../../edit/merge/copy.ts';
import { insertCode, originalOf, workspaceFor } from '../../../edit/merge/links.ts';
import { headerOf } from '../../../edit/move/selection.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { Homes } from '../../contract/merging.ts';
import { constraintOf } from '../constraints.ts';
import { isTestFile } from '../modules.ts';
import { addImports, importSpec } from '../move/imports.ts';
import { packagesOf } from '../packages.ts';
import { usedImports } from './functions.ts';

export const homes: Homes = {
  sharesFolder: true,
  looksUp: false,
  anchorOf: undefined,
  modulesFor({ page: { graph, file } }, folder, topic) {
    const holder = packagesOf(graph.program).importedFrom(folder);
    const suffix = isTestFile(file.path) && folder === folderOf(file.path) ? '_test' : '';
    if (topic) return holder ? [joinPath(folder, `${topic.join('_')}${suffix}.go`)] : [];
    if (folder === folderOf(file.path))
      return ['helpers', 'util', 'utils'].map((it) => joinPath(folder, `${it}${suffix}.go`));
    // What only this module may import is no new API.
    const name =
      folder === file.project?.root || baseName(folder) === 'internal'
        ? 'shared'
        : `${baseName(folder).replace(/\W/g, '')}util`;
    return [joinPath(folder, /(?:^|\/)internal(?:\/|$)/.test(folder) ? '' : 'internal', name, `${name}.go`)];
  },
  foldersFor: () => ['util', 'utils', 'helpers', 'common', 'internal/util', 'internal/utils', 'pkg/util', 'pkg/utils'],
  misfit(home, { page: { graph, file } }) {
    const isBeside = folderOf(home) === folderOf(file.path);
    const isConstrained = constraintOf(file) !== '' && !isBeside;
    if (home === file.path) return undefined;
    if (isConstrained || file.facts.imports.some(({ name }) => name === '*'))
      return 'would not be built as the copy is';
    return graph.program.fileAt(home)?.role === 'generated' ? 'is generated' : undefined;
  },
  obstacle(home, { graph, file }, lead) {
    const target = graph.program.fileAt(home);
    const constraint = constraintOf(target ?? { ...file, path: home, facts: { ...file.facts, directives: [] } });
    if (constraint !== '' && constraint !== constraintOf(file)) return 'it is not part of the same builds';
    const [folder, name] = [folderOf(home), packageAt(graph, home, lead)];
    if (isTestFile(home) && !(isTestFile(file.path) && folder === folderOf(file.path))) return 'it is a test file';
    if (folder === folderOf(file.path)) return name === file.facts.packageName ? undefined : 'it is in another package';
    const fence = /^(.*)(?:^|\/)internal(?:\/|$)/.exec(folder)?.[1];
    if (name === 'main' || !file.project?.name || (fence !== undefined && !isWithin(fence, file.path)))
      return 'it cannot be imported from there';
    const packages = packagesOf(graph.program);
    const isTaken =
      usedImports(graph, file).some((it) => it.name === name) || packages.declared(packages.of(file), name).length > 0;
    return isTaken && importOf(graph, file, home) === undefined ? `${name} means something else there` : undefined;
  },
  spell: (home, { graph, file }: Page, name, lead) =>
    folderOf(home) === folderOf(file.path)
      ? name
      : `${importOf(graph, file, home) ?? packageAt(graph, home, lead)}.${name}`,
  async link(view, links) {
    const { home, lead, users, imports } = links;
    const { graph } = view;
    const move = workspaceFor(/\.go$/, view, links);
    const model = originalOf(lead.page);
    const header = [
      headerOf(model)
        .replace(/^\/\/(?:go:| \+)build.*\r?\n/gm, '')
        .trimEnd(),
      `package ${packageAt(lead.page.graph, home, lead)}`,
    ];
    const file = graph.tree.has(home)
      ? await move.open(home)
      : move.create(home, header.filter(Boolean).join(model.eol.repeat(2)) + model.eol, model.eol);
    const existing = graph.program.fileAt(home)?.facts.imports ?? [];
    const specs = imports.map(({ page, index }) => importSpec(originalOf(page), page.file.facts.imports[index]!));
    const missing = specs.filter(({ text }) => !existing.some((it) => importSpec(file, it).text === text));
    addImports(file, existing, [...new Map(missing.map((it) => [it.text, it])).values()]);
    insertCode(file, links);
    for (const user of [...users.keys()].filter((it) => folderOf(it) !== folderOf(home))) {
      const { facts, project } = graph.program.fileAt(user)!;
      const path = pathOf(project!, home);
      const spec = { path, text: `"${path}"`, group: 2 };
      if (!facts.imports.some(({ specifier }) => specifier === path))
        addImports(await move.open(user), facts.imports, [spec]);
    }
    move.close();
    return move.draft;
  },
};

function pathOf({ name, root }: NonNullable<SourceFile['project']>, home: string): string {
  return folderOf(home) === root ? name : `${name}/${relativeTo(root, folderOf(home))}`;
}

function packageAt({ program }: Graph, home: string, { page: { file } }: Copy): string {
  const folder = folderOf(home);
  const beside = folder === folderOf(file.path) ? file : undefined;
  return (
    (program.fileAt(home) ?? beside)?.facts.packageName ??
    packagesOf(program).importedFrom(folder)?.name ??
    baseName(folder).replace(/\W/g, '')
  );
}

/** The name under which the file imports the home's package already. */
function importOf(graph: Graph, file: SourceFile, home: string): string | undefined {
  const path = file.project && pathOf(file.project, home);
  return usedImports(graph, file).find(({ index }) => file.facts.imports[index]!.specifier === path)?.name;
}
