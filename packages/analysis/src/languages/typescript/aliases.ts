// Import aliases that a bundler or a framework sets up. Its config is code, so it is read as text and never run.
import type { FileTree } from '../../base/file-tree.ts';
import { joinPath } from '../../base/paths.ts';

const CONFIG_FILE =
  /(?:^|\/)(?:(?:(?:electron\.)?vite|vitest|webpack|rspack|rsbuild|rollup|next|nuxt|svelte|astro|vue|quasar|wxt|craco|babel|metro)\.[\w.]*config[\w.]*|webpack\.[\w.]+|\.babelrc[\w.]*|gatsby-node\.\w+|config-overrides\.js)$/;
/** The start of a section, or a bracket. */
const SECTION_TOKEN = /\balias['"]?\s*[:=]\s*[{[]|[[\]{}]/g;
const STRING = /(['"`])(?:\$\{[^}\n]*\})?(.*?)\1/g;
/** Up to the end of an item, through two levels of calls. */
const VALUE = String.raw`(?:[^,(){}[\]\n\x60]|\x60[^\x60\n]*\x60|\((?:[^()]|\((?:[^()]|\(\))*\))*\))+`;
/** `'@app': path.resolve(__dirname, 'src', 'app')`, `app: root + 'src/app'` and `{ find: '@app', replacement: './src/app' }`. */
const ALIAS_ENTRY = new RegExp(
  String.raw`(?:find:\s*['"]([^'"\n]+)['"],\s*replacement|['"]([^'"\n]+)['"]|(?<![\w$])([\w$]+))\s*:\s*(${VALUE})`,
  'g',
);

const CONVENTIONS: [prefix: string, folders: string[]][] = [
  ['@', ['src', '', 'app']],
  ['~', ['src', '', 'app']],
  ['~~', ['']],
  ['@@', ['']],
  ['$lib', ['src/lib']],
  ['src', ['src']],
];

/** A specifier's first part, and the folders that it may stand for. */
export interface Alias {
  prefix: string;
  folders: string[];
  /** A config sets it. The others are only usual. */
  isConfigured: boolean;
}

export function aliasesIn(tree: FileTree, root: string): Alias[] {
  const configured = tree
    .filesIn(root)
    .filter((path) => CONFIG_FILE.test(path))
    .flatMap((path) => aliasSections(tree.read(path) ?? ''))
    .flatMap((section) => [...section.matchAll(ALIAS_ENTRY)])
    .flatMap(([, found, quoted, bare, value = '']): Alias | [] => {
      const parts = [...value.matchAll(STRING)].map((it) => it[2]!);
      const prefix = (found ?? quoted ?? bare!).replace(/(?<=.)[/$]$/, '');
      return parts.length === 0 ? [] : { prefix, folders: [joinPath(root, ...parts)], isConfigured: true };
    });
  const usual = CONVENTIONS.map(([prefix, folders]) => ({
    prefix,
    folders: folders.map((folder) => joinPath(root, folder)),
    isConfigured: false,
  }));
  return [...configured, ...usual];
}

/** Each table or list of aliases, up to its closing bracket. */
export function aliasSections(text: string): string[] {
  const sections: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(SECTION_TOKEN)) {
    if (token.length > 1 && depth === 0) [start, depth] = [index + token.length, 1];
    else if (depth > 0) {
      depth += /[[{]/.test(token) ? 1 : -1;
      if (depth === 0) sections.push(text.slice(start, index));
    }
  }
  return sections;
}
