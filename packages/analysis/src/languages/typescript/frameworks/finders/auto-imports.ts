// The modules whose exports Nuxt, Nitro and WXT put in every file's scope.

import { Want } from '@reforge/parser/internal';
import { derived } from '../../../../base/collections.ts';
import { globMatcher } from '../../../../base/globs.ts';
import { baseName, folderOf, foldersAbove, joinPath } from '../../../../base/paths.ts';
import { mayBeImported } from '../../../../base/project.ts';
import { words } from '../../../../graph/framework-rule.ts';
import type { Graph } from '../../../../graph/graph.ts';
import type { SourceFile } from '../../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../../graph/resolve/values.ts';
import type { LanguageContext, Roots } from '../../../../graph/support.ts';
import { isDefault } from '../../../../liveness/public-api.ts';
import { readSettings } from './settings.ts';

/** The specifier under which the same names can be imported. */
export const AUTO_IMPORTS = '#imports';

const TOOLS = [
  { packages: ['nuxt', 'nuxt3'], config: 'nuxt.config.*', folders: ['composables', 'utils'] },
  { packages: ['nitropack'], config: 'nitro.config.*', folders: ['utils'] },
  { packages: ['wxt'], config: 'wxt.config.*', folders: words('components composables hooks utils') },
];
const LAYER = /(?:^|\/)layers\/[^/]+(?=\/)/;
const SCRIPT_BODY = /(?<=^<script\b.*>$)[\s\S]*?(?:^<\/script>|(?![\s\S]))/gm;

export const autoImportedFiles = derived(({ tree, files, projects }: LanguageContext): SourceFile[] => {
  const scanned = new Set(
    TOOLS.flatMap(({ packages, config, folders }) => {
      const isConfig = globMatcher([config]);
      const configs = files.map(({ path }) => path).filter((it) => isConfig(baseName(it)));
      const isUsed = projects.some(({ dependencies }) => dependencies.some(({ name }) => packages.includes(name)));
      if (configs.length === 0 && !isUsed) return [];
      const moved = configs.flatMap((it) =>
        readSettings(tree.read(it) ?? '', 'srcDir').paths.map((path) =>
          joinPath(folderOf(it), path.replaceAll('**', '.')),
        ),
      );
      const homes = ['', ...projects.map(({ root }) => root), ...configs.map(folderOf), ...moved];
      return homes.flatMap((home) =>
        ['', 'app', 'src'].flatMap((it) => folders.map((folder) => joinPath(home, it, folder))),
      );
    }),
  );
  if (scanned.size === 0) return [];
  return files.filter(({ path }) => foldersAbove(joinPath('.', path.replace(LAYER, ''))).some((it) => scanned.has(it)));
});

/** A default export goes by its file's name, and a published layer's exports are for whoever extends it. */
export function addAutoImportRoots(context: LanguageContext, graph: Graph, roots: Roots): void {
  const files = autoImportedFiles(context);
  // Markup refers only to what its own scripts declare, so the rest of its names are searched for.
  const components = files.length > 0 ? context.files.filter(({ path }) => /\.(?:vue|svelte)$/.test(path)) : [];
  const names = new Set(
    components.flatMap(
      ({ path }) =>
        graph.texts
          .read(path)
          .replace(SCRIPT_BODY, '')
          .match(/[\w$]+/g) ?? [],
    ),
  );
  for (const file of files) {
    if (mayBeImported(file.project)) roots.enter(file, 'it is offered to the users of its layer');
    else if (file.facts.exports.some(({ name }) => isDefault(name)))
      roots.useDefault(file, 'its file is imported automatically');
    const module = graph.evaluator.resolverOf(file).moduleOf(file);
    const exported = [...file.facts.exports, ...[...module.exported()].map((it) => graph.program.definition(it))];
    for (const { name } of exported.filter((it) => names.has(it.name))) {
      for (const symbol of symbolsOf(module.member(name, Want.Any))) roots.use(symbol, 'a component has its name');
    }
  }
}
