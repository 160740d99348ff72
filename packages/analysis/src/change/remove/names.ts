// Where a file uses each name.
import { Op, REFERENCE_SIZE, Use } from '@reforge/parser';
import { append, derived } from '../../base/collections.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** Where each bare name and each member's name is used. A binding that is local goes by `#` and its index. */
export const namesIn = derived(({ facts: { references }, expressions }: SourceFile) => {
  const names = new Map<string, number[]>();
  const members = new Map<string, number[]>();
  for (let row = 0; row < references.length; row += REFERENCE_SIZE) {
    const expr = references[row]!;
    const offset = references[row + 2]!;
    const op = expressions.op(expr);
    if (op === Op.Name) append(names, expressions.name(expr), offset);
    else if (op === Op.Member && references[row + 3]! < Use.Import) append(members, expressions.name(expr), offset);
    else if (op === Op.Import && references[row + 3]! < Use.Import) append(names, `#${expressions.a(expr)}`, offset);
  }
  return { names, members };
});
