// Where a file uses each name.
import { isListing, Op } from '@reforge/parser';
import { append, derived } from '../../base/collections.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** Where each bare name and each member's name is used. A binding that is local goes by `#` and its index. */
export const namesIn = derived(({ facts: { references }, expressions }: SourceFile) => {
  const names = new Map<string, number[]>();
  const members = new Map<string, number[]>();
  for (let row = 0; row < references.count; row++) {
    const expr = references.expr(row);
    const offset = references.offset(row);
    const op = expressions.op(expr);
    if (op === Op.Name) append(names, expressions.name(expr), offset);
    else if (op === Op.Member && !isListing(references.use(row))) append(members, expressions.name(expr), offset);
    else if (op === Op.Import && !isListing(references.use(row)))
      append(names, `#${expressions.importIndex(expr)}`, offset);
  }
  return { names, members };
});
