// Keeps imports in Biome's order when their specifiers change, since its check fails on any other.
import type { Span } from '@reforge/parser/internal';
import type { Move } from '../../../edit/move/move.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { settingsAbove } from '../../../edit/text/formatting.ts';

const SWITCHED_OFF = /"(?:organizeImports|assist)"\s*:\s*(?:"off"|\{\s*"(?:enabled"\s*:\s*false|level"\s*:\s*"off"))/;
const TAKES_NAMES = /^(import|export)\b[^'"]*\bfrom\s*['"]([^'"]+)['"]/;
/** URLs, protocols, packages, aliases, absolute paths, then relative ones. */
const DISTANCES = [/^https?:/, /^\w+:/, /^(?:\w|@[^/])/, /^[@#~$%]/, /^\//];

interface Statement {
  span: Span;
  keyword: string;
  before: string;
  after: string;
}

/** Only a block that was in order is sorted. `carried` gives what a specifier has become. */
export function keepSorted(move: Move, file: EditedFile, carried: (specifier: string) => string): void {
  const [settings] = settingsAbove(move.graph.tree, file.path, ['biome.json', 'biome.jsonc']);
  if (settings === undefined || SWITCHED_OFF.test(settings)) return;
  const { compare } = new Intl.Collator('en', { numeric: true, caseFirst: 'upper' });
  const byOrder = (a: string, b: string) => distanceOf(a) - distanceOf(b) || compare(a, b);
  for (const block of blocksIn(file, carried)) {
    const isSorted = (side: 'before' | 'after') =>
      block.every((it, at) => at === 0 || byOrder(block[at - 1]![side], it[side]) <= 0);
    if (!isSorted('before') || isSorted('after')) continue;
    const sorted = block.toSorted((a, b) => byOrder(a.after, b.after));
    file.reorder(
      block.map(({ span }) => span),
      sorted.map(({ span }) => span),
    );
  }
}

/** Any other statement ends a block, as does a comment, which could not be told where to go. */
function blocksIn(file: EditedFile, carried: (specifier: string) => string): Statement[][] {
  const blocks: Statement[][] = [];
  for (const span of file.statements) {
    const [, keyword, before] = TAKES_NAMES.exec(file.slice(span)) ?? [];
    if (!keyword || !before || file.slice(file.linesOf(span)).trim() !== file.slice(span)) continue;
    const last = blocks.at(-1)?.at(-1);
    const follows = last?.keyword === keyword && file.lineAt(last.span.end) + 1 === file.lineAt(span.start);
    if (!follows) blocks.push([]);
    blocks.at(-1)!.push({ span, keyword, before, after: carried(before) });
  }
  return blocks;
}

function distanceOf(specifier: string): number {
  const kind = DISTANCES.findIndex((it) => it.test(specifier));
  // The more folders up, the earlier.
  return kind >= 0 ? kind : DISTANCES.length + 1 / specifier.split('..').length;
}
