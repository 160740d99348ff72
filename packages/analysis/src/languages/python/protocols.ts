// Methods with everyday names, which Python calls only on a class that has the rest of their protocol.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Roots } from '../../graph/support.ts';

const STREAM = ['read', 'readline', 'readinto', 'write', 'fileno'];
const CLOSED = [...STREAM, '__iter__', '__next__', '__aiter__', '__anext__', 'send', 'cursor'];
/** For each such method, the methods of which its class must have one. */
const COMPANIONS = new Map([
  ['read', ['readline', 'readinto', 'fileno', 'seek', 'tell', 'close', '__iter__']],
  ['write', ['writelines', 'fileno', 'isatty', 'flush', 'seek', 'tell', 'close', 'getvalue']],
  ['flush', STREAM],
  ['seek', STREAM],
  ['tell', STREAM],
  ['close', CLOSED],
  ['aclose', CLOSED],
  ['keys', ['__getitem__']],
]);

export function addProtocolMethods(files: readonly SourceFile[], graph: Graph, roots: Roots): void {
  const { program, evaluator, hierarchy } = graph;
  const closesAnything = files.some(({ facts }) => facts.names.includes('closing') || facts.names.includes('aclosing'));
  for (const [name, companions] of COMPANIONS) {
    const isWhole = hierarchy.some('relatives', (type) =>
      companions.some((it) => evaluator.ownMembers(type, it).length > 0),
    );
    for (const method of program.byName.get(name) ?? []) {
      if (program.fileOf(method).language !== 'python' || program.definition(method).kind !== 'method') continue;
      if (isWhole(evaluator.holderOf(method)) || (closesAnything && companions === CLOSED))
        roots.callBack(method, 'Python calls it');
      else roots.doubt(method, 'a standard protocol has a method of its name');
    }
  }
}
