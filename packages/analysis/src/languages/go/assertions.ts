// Interface methods that choose between types, whether or not anything calls them.
import { Op, Use } from '@reforge/parser/internal';
import { boundReferences } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Roots } from '../../graph/support.ts';

/** What stands before a type in `x.(T)`, in a type switch, and in the ways of giving it to `reflect`. */
const BEFORE_TESTED = /(?:\.\(|\(\*|\bnew\(|\bcase\s[^:]*|\[(?:[^[\]]*,)?)\s*(?:\w+\.)?$/;
const LOOK_BACK = 300;
/** In a larger interface, one method is unlikely to be what tells the types apart. */
const MAX_TELLING = 3;

export function markTestedInterfaces(graph: Graph, files: readonly SourceFile[], roots: Roots): void {
  const { program, hierarchy } = graph;
  const isInterface = (it: SymbolId) => program.definition(it).kind === 'interface';
  const methodsOf = (type: SymbolId) => [type, ...hierarchy.ancestors(type)].flatMap((it) => program.children(it));
  const tested = new Set<SymbolId>();
  for (const file of files) {
    for (const { symbol, offset, use } of boundReferences(graph, file)) {
      if (use === Use.Supertype || !isInterface(symbol) || tested.has(symbol)) continue;
      const text = graph.texts.read(file.path);
      if (BEFORE_TESTED.test(text.slice(Math.max(offset - LOOK_BACK, 0), offset))) tested.add(symbol);
    }
    for (const type of program.symbolsIn(file).filter(isInterface)) {
      // `errors.As` tests for the type of a variable.
      if (file.facts.names.includes('error') && isError(graph, type)) tested.add(type);
      for (const method of program.children(type))
        if (isMarker(graph, method)) roots.callBack(method, 'it marks the types of its interface');
    }
  }
  for (const type of tested) {
    const methods = methodsOf(type);
    const reason = `code tests whether a value is a ${program.definition(type).name}`;
    for (const method of methods) {
      if (methods.length <= MAX_TELLING) roots.callBack(method, reason);
      else roots.doubt(method, reason);
    }
  }
}

function isError({ program, hierarchy, texts }: Graph, type: SymbolId): boolean {
  return [type, ...hierarchy.ancestors(type)].some((it) => {
    const { start, end } = program.definition(it);
    return /[{;\n]\s*(?:error\s*(?:[;}\n]|\/\/)|Error\(\))/.test(texts.read(program.fileOf(it).path).slice(start, end));
  });
}

/** Such as `isNode()` or `exprNode()`: it takes nothing, gives nothing, and is unexported or does nothing. */
function isMarker({ program, texts }: Graph, method: SymbolId): boolean {
  const { name, visibility, start, end, value } = program.definition(method);
  const file = program.fileOf(method);
  if (file.expressions.op(value) !== Op.Function || !/^\w+\(\)$/.test(texts.read(file.path).slice(start, end)))
    return false;
  const isEmpty = (it: SymbolId) => program.definition(it).end - program.definition(it).signatureEnd <= '{\n}'.length;
  const namesakes = program.byName.get(name)!;
  return visibility === 'public' ? namesakes.every(isEmpty) : namesakes.some((it) => it !== method && isEmpty(it));
}
