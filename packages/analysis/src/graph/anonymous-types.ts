// What types without a name are made of, which the hierarchy does not hold.
import { Op } from '@reforge/parser/internal';
import { derived } from '../base/collections.ts';
import type { Graph } from './graph.ts';
import type { SymbolId } from './resolve/program.ts';
import { optionsOf } from './resolve/values.ts';

/** The types that are embedded in a struct such as `struct { Reader; Writer }`. */
export const embeddedAnonymously = derived(({ files, evaluator }: Graph) => {
  const types = new Set<SymbolId>();
  for (const file of files.filter((it) => evaluator.resolverOf(it).semantics.embedsSupertypes)) {
    const { expressions } = file;
    for (let expr = 0; expr < expressions.count; expr++) {
      if (expressions.op(expr) !== Op.Record) continue;
      const parts = expressions.entries(expr).filter((it) => expressions.op(it) !== Op.Field);
      for (const part of parts.flatMap((it) => optionsOf(evaluator.evaluate(file, it))))
        if (part.kind === 'object') types.add(part.symbol);
    }
  }
  return types;
});
