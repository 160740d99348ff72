// Whether loading something that is not the repository's source may have an effect.
import type { Import } from '@reforge/parser';
import { parseJson } from '../../base/json.ts';
import { folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { packageName } from '../../languages/typescript/module-locator.ts';
import { isKnownInert } from './known-packages.ts';

const DATA =
  /\.(?:json5?|ya?ml|toml|txt|mdx?|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|webm|wav|pdf|g(?:raph)?ql)$|\?(?:raw|url|inline)$/;
const CSS_MODULE = /\.module\.(?:css|s[ac]ss|less)$/;
/** Rules of a CSS module that apply without being asked for. */
const GLOBAL_RULE = /:global|:root|@font-face|@import|^(?:html|body|\*)/m;

/** A name for each thing that the import loads and that may have an effect. It is the same wherever that is imported. */
export function outsideEffects(graph: Graph, file: SourceFile, index: number): string[] {
  const binding = file.facts.imports[index]!;
  if (file.family !== 'python') return [scriptEffect(graph, file, index) ?? []].flat();
  if (isKnownInert('python', dottedName(binding))) return [];
  const { specifier, name } = binding;
  const scope = specifier.startsWith('.') ? `${folderOf(file.path)} ` : '';
  // A name in lower case may be a submodule.
  return prefixesOf(/^[a-z]/.test(name) ? dottedName(binding) : specifier).map((it) => scope + it);
}

/** `a`, `a.b` and `a.b.c` for the last of these. */
export function prefixesOf(dotted: string): string[] {
  return dotted
    .split('.')
    .map((_, at, parts) => parts.slice(0, at + 1).join('.'))
    .filter((it) => /\w$/.test(it));
}

function scriptEffect(graph: Graph, file: SourceFile, index: number): string | undefined {
  const { specifier } = file.facts.imports[index]!;
  if (DATA.test(specifier)) return undefined;
  const path = joinPath(folderOf(file.path), specifier);
  if (CSS_MODULE.test(specifier)) return GLOBAL_RULE.test(graph.texts.read(path)) ? path : undefined;
  if (graph.importTargets(file)[index]!.kind !== 'external') return specifier.startsWith('.') ? path : specifier;
  const isInert = isKnownInert(file.family, specifier) || declaresNoEffect(graph, file, specifier);
  return isInert ? undefined : specifier;
}

export function dottedName({ specifier, name }: Import): string {
  return name && name !== '*' ? `${specifier}.${name}` : specifier;
}

/** By `sideEffects` in the installed package's manifest. */
function declaresNoEffect({ tree }: Graph, file: SourceFile, specifier: string): boolean {
  if (/\.(?:css|s[ac]ss|less)$/.test(specifier)) return false;
  for (const folder of foldersAbove(file.path)) {
    const text = tree.peek(joinPath(folder, 'node_modules', packageName(specifier), 'package.json'));
    if (typeof text !== 'string') continue;
    try {
      const { sideEffects } = parseJson(text);
      return sideEffects === false || (Array.isArray(sideEffects) && sideEffects.length === 0);
    } catch {
      return false;
    }
  }
  return false;
}
