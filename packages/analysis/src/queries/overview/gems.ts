// The dependencies of Gemfiles and gemspecs, read as text: neither is run.

import type { FileTree } from '../../base/file-tree.ts';
import type { DependencyScope } from '../../base/project.ts';
import { type Declared, noteEntries } from '../../languages/contract/overview.ts';

const GEM_FILE = /(?:^|\/)(?:Gemfile|gems\.rb)$|\.gemspec$/;
const COMMENT = /("(?:\\.|[^"\\\n])*"|'[^'\n]*')|^=begin\b[\s\S]*?^=end\b|#.*/gm;
const CALL = /^(?:gem|\w+\.add_(development_|runtime_)?dependency)[\s(]+(.*)/;
/** The strings that open a list of arguments: the name, then the versions. */
const LEADING_STRING = /[\s,[]*(?:["']([^"']*)["']|%q<([^>]*)>)(?:\.freeze)?(?!\s*(?::|=>))/gy;
const OPENS_BLOCK = /\bdo(?:\s*\|[^|]*\|)?$|(?:^|=\s*)(?:if|unless|case|begin|def|while|class|module)\b/;

export function readGems(tree: FileTree): Declared[] {
  return tree.paths.filter((path) => GEM_FILE.test(path)).flatMap((file) => readGemFile(tree, file));
}

function readGemFile(tree: FileTree, file: string): Declared[] {
  const text = (tree.read(file) ?? '').replace(COMMENT, '$1').replace(/([,(])\s*[\r\n]\s*/g, '$1 ');
  const statements = text.match(/(?:"[^"\r\n]*"|'[^'\r\n]*'|[^\r\n;])+/g) ?? [];
  const gems: Declared[] = [];
  const unread: string[] = [];
  /** The groups of each open block. */
  const blocks: string[][] = [];
  for (const statement of statements.map((it) => it.trim())) {
    const [, kind, rest] = CALL.exec(statement) ?? [];
    if (rest !== undefined) {
      const [name, ...versions] = [...rest.matchAll(LEADING_STRING)].map((it) => it[1] ?? it[2]!);
      const groups = kind === 'development_' ? ['development'] : [...blocks.flat(), ...optionOf('groups?', rest)];
      const marker = optionOf('platforms?', rest).join(', ');
      if (!name || name.includes('#{')) unread.push(statement);
      else gems.push({ name, version: versions.join(', '), ...placeOf(groups), file, ...(marker && { marker }) });
    } else if (/^end\b/.test(statement)) blocks.pop();
    else if (OPENS_BLOCK.test(statement) && !/\bend$/.test(statement)) {
      blocks.push(/^group\b/.test(statement) ? namesIn(statement) : []);
    }
  }
  noteEntries(tree, file, 'left out, as only Ruby can name them', unread);
  if (blocks.length > 0) noteEntries(tree, file, 'scopes may be wrong', ['a block is not closed']);
  return gems;
}

function optionOf(key: string, call: string): string[] {
  const value = new RegExp(`\\b${key}(?::|\\s*=>)\\s*(%[iw][[(][^\\])]*|\\[[^\\]]*|[:"']\\w+)`).exec(call)?.[1] ?? '';
  return value.startsWith('%') ? (value.slice(3).match(/\w+/g) ?? []) : namesIn(value);
}

/** Symbols and strings, but not the keys of options. */
function namesIn(text: string): string[] {
  return text.match(/(?<=(?<!\w)[:"'])\w+\b(?!\s*=>)/g) ?? [];
}

function placeOf(groups: string[]): { scope: DependencyScope; group?: string } {
  if (groups.length === 0) return { scope: 'runtime' };
  const group = groups.join(', ');
  if (groups.some((it) => /^(?:default|production|staging)$/.test(it))) return { scope: 'runtime', group };
  if (groups.includes('development')) return { scope: 'dev', group };
  return { scope: groups.includes('test') ? 'test' : 'optional', group };
}
