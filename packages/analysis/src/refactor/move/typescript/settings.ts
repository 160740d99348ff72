// The settings of compilers and bundlers that decide what a script means.
import { derived, memoize } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import { foldersAbove, joinPath } from '../../../repository/paths.ts';
import type { SourceFile } from '../../../resolve/program.ts';
import { symbolsOf } from '../../../resolve/values.ts';

const CONFIG =
  /(?:^|\/)(?:[tj]sconfig[\w.-]*\.json|deno\.jsonc?|\.(?:babel|swc)rc[\w.]*|(?:babel|vite|vitest|rollup|webpack|esbuild|tsup)\.config\.\w+|package\.json)$/;

/** The values that the configs in the nearest folder to set any of `options` give them. Those are a pattern. */
export function settingsOf(graph: Graph, path: string, options: string): string[] {
  const pattern = new RegExp(`^(?!\\s*(?://|/?\\*)).*?\\b(?:${options})['"]?\\s*:\\s*['"]?([\\w$.@/-]+)`, 'm');
  const valuesIn = (text: string) => text.split(/(?<=,)|\n/).flatMap((it) => pattern.exec(it)?.[1] ?? []);
  const found = foldersAbove(path).map((folder) => valuesIn(configsIn(graph)(folder)));
  return found.find(({ length }) => length > 0) ?? [];
}

const configsIn = derived((graph: Graph) =>
  memoize((folder: string) =>
    graph.tree
      .filesIn(folder)
      .filter((it) => CONFIG.test(it))
      .map((it) => graph.mentions.textOf(it))
      .join('\n'),
  ),
);

/** What Node takes a file for, by its extension or the nearest manifest. Without a word from either, it depends. */
export function moduleTypeOf({ tree, mentions }: Graph, path: string): 'module' | 'commonjs' | undefined {
  const marked = /\.([cm])[jt]s$/.exec(path)?.[1];
  if (marked) return marked === 'm' ? 'module' : 'commonjs';
  const manifest = foldersAbove(path)
    .map((folder) => joinPath(folder, 'package.json'))
    .find((it) => tree.has(it));
  const type = manifest && /"type"\s*:\s*"(module|commonjs)"/.exec(mentions.textOf(manifest))?.[1];
  return type ? (type as 'module' | 'commonjs') : undefined;
}

export function emitsMetadata(graph: Graph, { path, facts }: SourceFile): boolean {
  const isDecorated = /\.[cm]?tsx?$/.test(path) && facts.definitions.some(({ decorators }) => decorators.length > 0);
  return isDecorated && settingsOf(graph, path, 'emitDecoratorMetadata')[0] === 'true';
}

/** Whether an import runs its module at once. One whose class is only a type still does, where metadata names that. */
export function isLoading(graph: Graph, file: SourceFile, at: number): boolean {
  const { kind, alias, start } = file.facts.imports[at]!;
  if (kind !== 'type' || !alias || !emitsMetadata(graph, file)) return kind === 'runtime';
  const text = graph.mentions.textOf(file.path);
  const isMarked = /^import\s+type\b|\btype\s+[\w$]*$/.test(text.slice(text.lastIndexOf('import', start), start + 6));
  const symbols = symbolsOf(graph.evaluator.resolverOf(file).importValue(file, at));
  return !isMarked && symbols.some((it) => graph.program.definition(it).kind === 'class');
}

/** TypeScript's CommonJS output loads a module where its import stands, and not before the first statement. */
export function keepsImportsInPlace(graph: Graph, path: string): boolean {
  const isCommonJs = () => settingsOf(graph, path, 'module').some((it) => /^(?:commonjs|node)/i.test(it));
  return /\.c?tsx?$/.test(path) && moduleTypeOf(graph, path) !== 'module' && isCommonJs();
}
