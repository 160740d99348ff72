// What an edit must know of Rust's syntax and of rustfmt.

import type { Deletions } from '../../edit/text/deletions.ts';
import { settingsAbove } from '../../edit/text/formatting.ts';
import type { Replacement } from '../../edit/text/spans.ts';
import type { ShortenedList } from '../../edit/text/syntax.ts';
import type { Editing } from '../contract/editing.ts';

export const editing: Editing = {
  importStart: /^(?:pub(?:\(.*\))? )?use\s/,
  roleOfComment: (comment) => (/^\/\/\/(?!\/)|^\/\*\*(?!\*)/.test(comment) ? 'attribute' : undefined),
  codeBoundary: undefined,
  wantsNarrowGap: undefined,
  continuesHeader: undefined,
  rewrap,
  mend: undefined,
  functionKeyword: undefined,
  globalScripts: undefined,
};

function rewrap({ start, end, kept }: ShortenedList, { tree, source }: Deletions): Replacement[] | undefined {
  const names = kept.map((it) => source.slice(it));
  if (names.length === 1 && !/^self\b|\n/.test(names[0]!)) {
    // The entry is left where it is, since it may be a list that loses names too.
    return [
      { start: start - 1, end: kept[0]!.start, text: '' },
      { start: kept[0]!.end, end: end + 1, text: '' },
    ];
  }
  if (names.join() === 'self' && source.text.startsWith('::{', start - 3))
    return [{ start: start - 3, end: end + 1, text: '' }];
  const [first, last] = [source.lineAt(start - 1), source.lineAt(end)];
  if (first === last || names.some((it) => /[{\n]/.test(it))) return undefined;
  const [settings = ''] = settingsAbove(tree, source.path, ['rustfmt.toml', '.rustfmt.toml']);
  const width = Number(/\bmax_width["']?\s*=\s*(\d+)/.exec(settings)?.[1] ?? 100);
  const { head, tail } = source.beside({ start, end });
  // rustfmt spares a column, and two for a list inside another.
  const margin = tail.endsWith(';') ? 1 : 2;
  if ((head + names.join(', ') + tail).length <= width - margin) return [{ start, end, text: names.join(', ') }];
  const rows = filled(names, source.indentOf(first + 1), width);
  return [{ start, end, text: ['', ...rows, source.indentOf(last)].join(source.eol) }];
}

function filled(names: readonly string[], indent: string, width: number): string[] {
  const rows: string[] = [];
  for (const name of names) {
    const longer = `${rows.at(-1)} ${name},`;
    if (rows.length > 0 && longer.length < width) rows[rows.length - 1] = longer;
    else rows.push(`${indent}${name},`);
  }
  return rows;
}
