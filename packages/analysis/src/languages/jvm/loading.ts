// A class is initialised when it is first used, so an import runs nothing.
import { Use } from '@reforge/parser/internal';
import { sourceOf } from '../../edit/loading/places.ts';
import { isCallableKind } from '../../graph/resolve/program.ts';
import type { Loading } from '../contract/loading.ts';

export const loading: Loading = {
  unit: 'none',
  runsCode(graph, symbol, use) {
    const { kind } = graph.program.definition(symbol);
    if (isCallableKind(kind)) return use === Use.Call;
    if (graph.program.fileOf(symbol).language === 'java') return use === Use.Call && kind === 'class';
    // An object's initialiser, a getter or a delegate.
    const { signature, body } = sourceOf(graph, symbol);
    return /\binit\s*\{|\bget\(\)|\bby\s/.test(signature + body);
  },
};
