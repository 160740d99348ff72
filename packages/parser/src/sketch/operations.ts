// What a file's code reads, calls and assigns, and which of that waits until a function is called.
import type { Dialect } from '../dialects.ts';
import type { Span } from '../layout/layout.ts';
import type { ParseJob } from '../pool/job.ts';

export interface Operations {
  /** At the top level. Each line of a Go `var` group is one. */
  statements: Span[];
  /** By their start. */
  operations: Operation[];
}

/** The span of a call holds its arguments. */
export interface Operation extends Span {
  kind: 'read' | 'call' | 'write' | 'throw';
  /** The parts of `a.b().c[0]`, with `()` for a call and `[]` for an index. A head that is no name is empty. */
  path: { name: string; at: number }[];
  /** How many functions around it must be called before it runs. One that is called on the spot does not count. */
  depth: number;
  /** `own` is a value that the function around it made. A `borrowed` one is a parameter, a receiver or a capture. */
  head: 'own' | 'borrowed';
  /** Of a call: it stands as a statement or as a decorator, so it is there for its effect. */
  role?: 'statement' | 'decorator' | undefined;
  /** The key under which the outermost function around it stands in an object. A getter's begins with `get `. */
  member: string;
  /** The function around it is an argument of a call. */
  isInCallback: boolean;
  /** It stands in a branch or an error handler of the function around it. */
  isConditional: boolean;
}

/** For TypeScript, JavaScript, Python and Go texts whose facts could be read: no watchdog times the parse. */
export async function loadOperationReader(dialects: Iterable<Dialect>): Promise<(job: ParseJob) => Operations> {
  const [{ prepareParsing }, { findOperations }] = await Promise.all([
    import('./draw.ts'),
    import('./find-operations.ts'),
  ]);
  const parse = await prepareParsing(dialects);
  return (job) => findOperations(parse(job).tree);
}
