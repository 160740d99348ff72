// The components that Nuxt puts in every template's scope, and builds only where a tag has their name.
import { derived, memoize } from '../../../../base/collections.ts';
import { folderOf, foldersAbove } from '../../../../base/paths.ts';
import { mayBeImported } from '../../../../base/project.ts';
import type { SourceFile } from '../../../../graph/resolve/program.ts';
import type { LanguageContext } from '../../../../graph/support.ts';
import { fileMatcher } from '../../../../liveness/framework-rules.ts';
import { doubtAll, enterAll, type Finder, findConfigs } from './finder.ts';

/** Captures how its name ends. The folders above it, or a setting, may put more before that. */
const COMPONENT = /(?:^|\/)components\/(?:.*?\/)??([^/.]+)(?:\/index)?(?:\.(?:client|server))?\.vue$/;
/** These are registered for names that come from data, such as a page of content. */
const REGISTERED = /(?:^|\/)components\/(?:.*\/)?(?:content|global|islands|mdc|prose|og-?image\w*)\//i;
const CONTENT = /\.(?:mdc?|mdx|ya?ml|html|pug)$/;
const WORD = /[A-Za-z][\w-]{0,80}/g;
const PART = /[A-Z]?[^A-Z_-]+|[A-Z]/g;

/** Each with the end of its name. A published layer's components are for whoever extends it. */
export const scannedComponents = derived((context: LanguageContext): Map<SourceFile, string> => {
  const homes = new Set(findConfigs(context, { files: 'nuxt.config.*' }).map(({ path }) => folderOf(path)));
  const isScanned = ({ path, project }: SourceFile) =>
    foldersAbove(path).some((it) => homes.has(it)) && !REGISTERED.test(path) && !mayBeImported(project);
  return new Map(
    context.files.flatMap((file) => {
      const name = COMPONENT.exec(file.path)?.[1];
      return name && name !== 'index' && isScanned(file) ? [[file, name.replace(/[_-]/g, '').toLowerCase()]] : [];
    }),
  );
});

/** `folders` are globs. What lies there and has no name to go by is taken to be loaded. */
export function componentRoots(folders: readonly string[]): Finder {
  return (context, graph, roots) => {
    const scanned = scannedComponents(context);
    const names = new Set(scanned.values());
    const namesIn = memoize((word: string) => endsOf(word).filter((it) => names.has(it)));
    /** For each name, two files that have it, since a component may name itself. */
    const users = new Map<string, string[]>();
    const paths = [...context.files.map(({ path }) => path), ...context.tree.paths.filter((it) => CONTENT.test(it))];
    for (const path of scanned.size > 0 ? paths : []) {
      for (const name of new Set([...new Set(graph.texts.read(path).match(WORD))].flatMap(namesIn)))
        users.set(name, [...(users.get(name) ?? []), path].slice(0, 2));
    }
    const unnamed = context.files.filter(fileMatcher(folders)).filter((it) => !scanned.has(it));
    enterAll(roots, unnamed, 'Nuxt loads its file');
    for (const [file, name] of scanned) {
      if (users.get(name)?.some((it) => it !== file.path)) enterAll(roots, [file], 'a template may have its name');
      else doubtAll(graph, roots, [file], 'Nuxt may be asked for it by a computed name');
    }
  };
}

/** `lazybasecard`, `basecard` and `card`, for `LazyBaseCard` or `lazy-base-card`. */
function endsOf(word: string): string[] {
  const parts = word.match(PART) ?? [];
  return parts.map((_, at) => parts.slice(at).join('').toLowerCase());
}
