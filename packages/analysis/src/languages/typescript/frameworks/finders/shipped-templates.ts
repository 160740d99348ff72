// A command that scaffolds projects ships source files as data, which it copies and never imports.
import { groupBy } from '../../../../base/collections.ts';
import { textsIn } from '../../../../base/loose-data.ts';
import { foldersAbove, isWithin, joinPath, relativeTo } from '../../../../base/paths.ts';
import type { Package } from '../../manifests.ts';
import { enterAll, type Finder } from './finder.ts';

const TEMPLATES =
  /(?:^|\/)_?(?:templates?|boilerplates?|blueprints?|skeletons?|starters?|stubs|scaffolds?)(?:[-_][^/]+)?$/;
/** What `files` lists under these names is the command itself. */
const OWN_CODE = /^(?:\.|\*.*|src|source|lib|dist|build|out|bin|cli|esm|cjs|scripts|commands)$/;

export const findShippedTemplates: Finder = ({ projects, files }, graph, roots) => {
  const commands = (projects as readonly Package[]).filter(({ data }) => data.bin);
  for (const { root, manifest, data } of commands) {
    const listed = new Set(
      textsIn(data.files)
        .map((it) => joinPath('.', it).split('/')[0]!)
        .filter((it) => !OWN_CODE.test(it)),
    );
    const isData = (folder: string) => TEMPLATES.test(folder) || listed.has(folder);
    const within = files.filter(({ path }) => isWithin(root, path));
    const byFolder = groupBy(within, ({ path }) => foldersAbove(relativeTo(root, path)).findLast(isData));
    const folderOf = new Map([...byFolder].flatMap(([folder, held]) => held.map((it) => [it, folder] as const)));
    const imported = new Set(
      within.flatMap((file) =>
        graph
          .importEdges(file)
          .map(({ to }) => folderOf.get(to))
          .filter((it) => it !== folderOf.get(file)),
      ),
    );
    for (const [folder, held] of byFolder)
      if (folder && !imported.has(folder)) enterAll(roots, held, `the command of ${manifest} may copy its file`);
  }
};
