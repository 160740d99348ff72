// A bundler's config is a program. What it injects is followed, and what it works out at run time casts doubt.

import { baseName } from '../../../../base/paths.ts';
import type { Graph } from '../../../../graph/graph.ts';
import type { SourceFile } from '../../../../graph/resolve/program.ts';
import { aliasSections } from '../../aliases.ts';
import { type Finder, findConfigs, together } from './finder.ts';
import { followPaths } from './named-modules.ts';
import { followConfig, readSettings } from './settings.ts';

const INJECTED_IMPORT = /\bjsxInject\b.{0,200}?\bfrom\s*\\?['"]([^'"\\]+)/g;
/** A string that something is added to, in the middle of a path. */
const OPEN_ENDED = /[/.-](?:['"]\s*\+\s*\w|\$\{)/;
const EXTENSION_ALONE = /^\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const MAKES_MODULES = /\b(?:load|resolveId|transform|onLoad|onResolve)\s*[:(]|\bVirtualModules/;
const LISTS_FILES = /\b(?:readdir|glob(?:by)?|fg|fastGlob)(?:Sync|\.sync)?\(/;

export function followBundler(files: string): Finder {
  const doubtComputed: Finder = (context, graph, roots) => {
    for (const { path } of findConfigs(context, { files })) {
      const config = graph.program.fileAt(path);
      const part = config && computedPart(graph, config);
      for (const file of part ? context.files.filter(({ project }) => project === config.project) : [])
        roots.doubtIfUnloaded(file, `${baseName(path)} ${part}`);
    }
  };
  return together(
    doubtComputed,
    followPaths({ files }, INJECTED_IMPORT),
    followConfig({ files, settings: { 'ProvidePlugin inject': '.' }, takesValues: true }),
  );
}

function computedPart(graph: Graph, config: SourceFile): string | undefined {
  const text = graph.texts.read(config.path);
  const { computed, strings } = readSettings(text, 'input entry entryPoints');
  if (computed !== undefined || strings.some((it) => EXTENSION_ALONE.test(it))) return 'computes its entry points';
  if (aliasSections(text).some((it) => OPEN_ENDED.test(it))) return 'computes the target of an alias';
  if (text.includes('NormalModuleReplacementPlugin')) return 'replaces modules by a pattern';
  const parts = new Set([config]);
  for (const file of parts) for (const { to } of graph.importEdges(file)) parts.add(to);
  const texts = [...parts].map(({ path }) => graph.texts.read(path));
  const finds = texts.some((it) => MAKES_MODULES.test(it)) && texts.some((it) => LISTS_FILES.test(it));
  return finds ? 'has a plugin of its own, which lists files' : undefined;
}
