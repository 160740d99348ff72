// What an edit must know of Python's syntax and of its formatters.
import type { FileTree } from '../../base/file-tree.ts';
import { settingsAbove } from '../../edit/text/formatting.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { insertion, lastBefore, type Replacement } from '../../edit/text/spans.ts';
import type { ShortenedList } from '../../edit/text/syntax.ts';
import type { Editing } from '../contract/editing.ts';

const SETTINGS = ['.isort.cfg', '.pre-commit-config.yaml', '.ruff.toml', 'pyproject.toml', 'ruff.toml', 'setup.cfg'];

export const editing: Editing = {
  importStart: /^(?:import\b|from\s)/,
  roleOfComment(comment) {
    if (/^\W*(?:fmt|isort|ruff|flake8|mypy|pyright): /i.test(comment)) return 'file';
    return comment.startsWith('#:') ? 'next line' : undefined;
  },
  codeBoundary: undefined,
  wantsNarrowGap: followsImports,
  continuesHeader: undefined,
  rewrap({ start, end, items, kept }, { tree, source }) {
    if (source.text[start - 1] !== '(') return undefined;
    const span = { start: start - 1, end: end + 1 };
    const [before, after] = [items, kept].map((all) => all.map((it) => source.slice(it)).join(', '));
    const { head } = source.beside(span);
    const isJoined = head.endsWith(' ') && fitsAgain(before!, after!, lineWidth(tree, source) - head.length);
    return isJoined ? [{ ...span, text: after! }] : undefined;
  },
  mend: guardDocstring,
  functionKeyword: 'def',
  globalScripts: undefined,
};

/** Whether an import goes back on one line. One that was wrapped though it fitted is wrapped by choice. */
export function fitsAgain(before: string, after: string, room: number): boolean {
  return after.length <= room && before.length > room;
}

/** The configured width, or else the formatters' default, unless the file's imports are wider than that. */
export function lineWidth(tree: FileTree, { path, text }: SourceText): number {
  const configured = /\bline[-_]length\s*[:=]\s*(\d+)/.exec(settingsAbove(tree, path, SETTINGS).join('\n'))?.[1];
  const lists = text.match(/^(?:import|from) .*\w, \w.*/gm) ?? [];
  return configured ? Number(configured) : Math.max(88, ...lists.map(({ length }) => length));
}

export function usesIsort(tree: FileTree, path: string): boolean {
  return settingsAbove(tree, path, SETTINGS).some((it) => /\bisort\b|["']I(?:001)?["']/.test(it));
}

/** isort puts two blank lines after the imports only before a function or a class. */
function followsImports(source: SourceText, above: number, below: number): boolean {
  const statement = lastBefore(source.statements, source.startOf(above + 1));
  const endsImport =
    statement && source.lineAt(statement.end - 1) === above && editing.importStart.test(source.slice(statement));
  return !!endsImport && !/^(?:def|class|async|import|from)\s|^[@#]/.test(source.line(below));
}

/** A string that comes to stand first would turn into a docstring. */
function guardDocstring({ items, kept, hasCommas, kind }: ShortenedList, source: SourceText): Replacement[] {
  const first = kept[0]!;
  if (hasCommas || kind === 'members' || source.isString(items[0]!) || !source.isString(first)) return [];
  return [insertion(first.start, `pass${source.eol}${source.indentOf(source.lineAt(first.start))}`)];
}
