// The names that a file's strings hold.
import { dialectOf, type FileFacts } from '@reforge/parser/internal';
import { append, derived } from '../base/collections.ts';
import { isScript } from '../base/file-roles.ts';
import type { Graph } from './graph.ts';
import type { SourceFile } from './resolve/program.ts';

const RESOURCE = /\.(?:json|html?|xml|txt|md|css|ya?ml|toml|png|svg)$/;
const SEPARATORS = /[.:#@,{}]+/;

export function stringsIn({ mentions }: FileFacts): string[] {
  const strings: string[] = [];
  for (let row = 0; row < mentions.count; row++) strings.push(mentions.text(row));
  return strings;
}

/** For each name in a file's strings, the rows of `facts.mentions` that hold it. */
export const mentionsByName = derived(({ mentions }: FileFacts) => {
  const rows = new Map<string, number[]>();
  for (let row = 0; row < mentions.count; row++) {
    for (const name of namesInString(mentions.text(row))) append(rows, name, row);
  }
  return rows;
});

/** For each name, the files that have it in a string. */
export const filesMentioning = derived(({ files }: Graph) => {
  const found = new Map<string, SourceFile[]>();
  for (const file of files) for (const name of mentionsByName(file.facts).keys()) append(found, name, file);
  return found;
});

/** The names in a string such as `shop.views.listing`, `pkg.cli:main` or `Class#method`. A path or a URL has none. */
function namesInString(text: string): string[] {
  if (text.includes('/')) return text.includes('#') ? [text.slice(text.lastIndexOf('#') + 1)] : [];
  if (!SEPARATORS.test(text)) return [text];
  // A compiled file with a capital may be named after its class.
  const isFile = RESOURCE.test(text) || isScript(text) || (dialectOf(text) !== undefined && !/^[A-Z]/.test(text));
  return isFile && /^[\w-]*\.\w+$/.test(text) ? [] : text.split(SEPARATORS);
}
