// Symbolic links through which moved code has a second path. A plan cannot rewrite them.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '@reforge/host/internal';
import { isWithin } from '../../base/paths.ts';
import type { Move } from '../../edit/move/move.ts';
import { ingredientsOf } from '../../workspace/assemble.ts';

export function reviewLinks(move: Move): void {
  const { graph, from, to } = move;
  const top = fs.realpathSync.native(graph.tree.top);
  for (const [link, { isLink }] of ingredientsOf(graph).records) {
    const real = isLink && attempt(() => fs.realpathSync.native(path.join(top, link)));
    if (!real) continue;
    const target = path.relative(top, real).replaceAll(path.sep, '/');
    if (target === from.path && move.symbols.size > 0)
      move.review(link, 0, `this is a link to ${move.source}, which loses code`);
    else if (target !== from.path && isWithin(target, from.path) && !isWithin(target, to))
      move.review(link, 0, `this is a link to a folder that holds ${move.source}, and not ${move.target}`);
  }
}
