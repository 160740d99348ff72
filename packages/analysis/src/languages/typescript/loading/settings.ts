// The settings of compilers and bundlers that decide what a script means.
import { memoize, memoizeIn } from '../../../base/collections.ts';
import { foldersAbove, joinPath } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';

const CONFIG =
  /(?:^|\/)(?:[tj]sconfig[\w.-]*\.json|deno\.jsonc?|\.(?:babel|swc)rc[\w.]*|(?:babel|vite|vitest|rollup|webpack|esbuild|tsup)\.config\.\w+|package\.json)$/;

/** The values that the configs in the nearest folder to set any of `options` give them. Those are a pattern. */
export function settingsOf(graph: Graph, path: string, options: string): string[] {
  const values = foldersAbove(path).map(valuesIn(graph, options));
  return values.find(({ length }) => length > 0) ?? [];
}

const valuesIn = memoizeIn((graph: Graph, options: string) => {
  const pattern = new RegExp(`^(?!\\s*(?://|/?\\*)).*?\\b(?:${options})['"]?\\s*:\\s*['"]?([\\w$.@/-]+)`, 'm');
  return memoize((folder: string) =>
    configsIn(graph, folder)
      .split(/(?<=,)|\n/)
      .flatMap((it) => pattern.exec(it)?.[1] ?? []),
  );
});

const configsIn = memoizeIn((graph: Graph, folder: string) =>
  graph.tree
    .filesIn(folder)
    .filter((it) => CONFIG.test(it))
    .map((it) => graph.texts.read(it))
    .join('\n'),
);

/** What Node takes a file for, by its extension or the nearest manifest. Without a word from either, it depends. */
export function moduleTypeOf({ tree, texts }: Graph, path: string): 'module' | 'commonjs' | undefined {
  const marked = /\.([cm])[jt]s$/.exec(path)?.[1];
  if (marked) return marked === 'm' ? 'module' : 'commonjs';
  const manifest = foldersAbove(path)
    .map((folder) => joinPath(folder, 'package.json'))
    .find((it) => tree.has(it));
  const type = manifest && /"type"\s*:\s*"(module|commonjs)"/.exec(texts.read(manifest))?.[1];
  return type ? (type as 'module' | 'commonjs') : undefined;
}

/** Whether TypeScript keeps every import that is not marked `import type`. */
export function isVerbatim(graph: Graph, { path }: SourceFile): boolean {
  return settingsOf(graph, path, 'verbatimModuleSyntax').includes('true');
}

export function emitsMetadata(graph: Graph, { path }: SourceFile): boolean {
  return /\.[cm]?tsx?$/.test(path) && settingsOf(graph, path, 'emitDecoratorMetadata')[0] === 'true';
}

/** TypeScript's CommonJS output loads a module where its import stands, and not before the first statement. */
export function hoistsImports(graph: Graph, { path }: SourceFile): boolean {
  const isCommonJs = () => settingsOf(graph, path, 'module').some((it) => /^(?:commonjs|node)/i.test(it));
  return !/\.c?tsx?$/.test(path) || moduleTypeOf(graph, path) === 'module' || !isCommonJs();
}
