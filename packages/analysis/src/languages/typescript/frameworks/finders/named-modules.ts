// Modules that a tool loads because a config or a page has their path, in a form that is no import of the code.
import { memoize } from '../../../../base/collections.ts';
import { baseName, folderOf, foldersAbove, joinPath } from '../../../../base/paths.ts';
import { endsOf } from '../../../../liveness/path-keys.ts';
import { type ConfigFiles, enterAll, type Finder, findConfigs } from './finder.ts';

/** A word of a string that has a slash or a script's extension, and is no import. */
const ANY_PATH =
  /(?<=['"`\s])(?<!(?:from |import[ (]|require\().)((?:[\w@~$.()[\]-]*\/)+[\w$.()[\]-]+|[\w.-]+\.[cm]?[jt]sx?)(?=['"`\s#])/g;
const MARKDOWN_IMPORT =
  /(?:\b(?:from|import|require)\s*\(?\s*['"]|\bsrc=['"]|^<<<\s*|^layout: *['"]?)([.@~$/][^'"\s#{]*)/gm;
export const MARKDOWN = /\.(?:mdx?|svx)$/;
const SAMPLE = /^[ \t]*(`{3,9}|~{3,9})(.*)\n[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|`[^`\n]*`/gm;
/** An alias, or the steps from one folder to another. */
const START = /^(?:(?:\.{0,2}|[@~]+|@site|\$lib|dist|build|out)\/)+/;

/** The first group of `pattern` is a path. */
export function followPaths(tool: ConfigFiles, pattern = ANY_PATH): Finder {
  return (context, graph, roots) => {
    const exact = new Map<string, string>();
    const endsIn = memoize((_scope: string) => new Map<string, string>());
    for (const { path: source, scope } of findConfigs(context, tool)) {
      const isPage = MARKDOWN.test(source);
      const text = graph.texts.read(source);
      for (const [, written = ''] of (isPage ? withoutSamples(text) : text).matchAll(pattern)) {
        const path = moduleName(written);
        exact.set(joinPath(folderOf(source), path), source);
        // A page imports from its own folder. A config's paths may start from another.
        if (!path.startsWith('.') || !isPage) endsIn(scope).set(path.replace(START, ''), source);
      }
    }
    for (const file of exact.size > 0 ? context.files : []) {
      const name = moduleName(file.path);
      const scopes = foldersAbove(file.path).map(endsIn);
      const source = exact.get(name) ?? scopes.flatMap((ends) => endsOf(name).flatMap((it) => ends.get(it) ?? []))[0];
      if (source !== undefined) enterAll(roots, [file], `${baseName(source)} has the path of its file`);
    }
  };
}

/** For the tools whose Markdown pages import code. */
export const followMarkdown = followPaths({ files: '*.{md,mdx,svx}' }, MARKDOWN_IMPORT);

/** A page shows the code between backticks, and does not run it. Docusaurus has a fence that is an exception. */
export function withoutSamples(page: string): string {
  return page.replace(SAMPLE, (sample, _, language) => (language?.startsWith('mdx-code-block') ? sample : ''));
}

function moduleName(path: string): string {
  return path.replace(/\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/, '').replace(/(?<=.)\/index$/, '');
}
