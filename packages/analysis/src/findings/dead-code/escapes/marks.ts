// What tells outside code of a type: its decorators and its bases.
import { Use } from '@reforge/parser/internal';
import { memoize } from '../../../base/collections.ts';
import { ownerAt } from '../../../graph/bound-uses.ts';
import { matchersOf } from '../../../graph/framework-rule.ts';
import { gather } from '../../../graph/gather.ts';
import type { Graph } from '../../../graph/graph.ts';
import { referencedName } from '../../../graph/links.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { lastPart } from '../../../liveness/framework-rules.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import { Access, type Route } from './access.ts';
import { type Libraries, type Library, SOME_PLAIN } from './libraries.ts';

interface Decorator {
  name: string;
  library: Library;
}

type MarkedRoute = Route & { isDecorator?: boolean };

export type Marks = ReturnType<typeof marksIn>;

export function marksIn(graph: Graph, liveness: Liveness, libraries: Libraries) {
  const { program } = graph;
  const own = (type: SymbolId) => routesOf(type).filter(({ access }) => access === Access.Any);
  // One is enough, so that the lists of a long line of subtypes stay short.
  const unknownRoutes = gather(
    (type) => graph.hierarchy.parents(type),
    own,
    () => true,
  );

  /** Those that are not inert. */
  function decoratorsOf(symbol: SymbolId): readonly Decorator[] {
    const { decorators } = program.definition(symbol);
    if (decorators.length === 0) return [];
    const names = decorators.map(lastPart).filter((it) => !matchersFor(symbol).isInertDecorator(it));
    const sourceOf = (name: string) => decoratorsIn(program.fileOf(symbol)).get(`${symbol} ${name}`);
    return names.map((name) => ({ name, library: sourceOf(name) ?? SOME_PLAIN }));
  }

  /** Whether the type has a decorator of which a rule says what it calls. */
  const isRegistered = (type: SymbolId): boolean =>
    graph.program.definition(type).decorators.some((it) => matchersFor(type).isPlainDecorator(lastPart(it)));

  /** The ways out that a type's own decorators and bases open. */
  const routesOf = memoize((type: SymbolId): MarkedRoute[] => {
    const { isInertBase } = matchersFor(type);
    const decorated = decoratorsOf(type).map((decorator) => ({
      access: accessBy(decorator, type),
      isDecorator: true,
      explain: (it: string) => `the decorator ${decorator.name} hands ${it} to code that may call it`,
    }));
    const bases = libraries
      .ownBases(type)
      .filter(([base, { standing }]) => standing !== 'standard' && !isInertBase(lastPart(base)));
    const extended = bases.map(([base, { standing }]) => ({
      // The roots say which methods the base of a known library may call.
      access: standing === 'unknown' ? Access.Any : Access.Reads,
      explain: (it: string) => `the outside base ${base || 'type'} may call ${it}`,
    }));
    return [...decorated, ...extended];
  });

  /** What may get round `private`: a decorator or a base of which nothing is known. */
  function intruderOf(type: SymbolId): string | undefined {
    const [route] = unknownRoutes(type);
    return route?.explain(program.definition(type).name);
  }

  function accessBy({ name, library }: Decorator, type: SymbolId): Access {
    if (matchersFor(type).isPlainDecorator(name)) return Access.Reads;
    if (library.standing === 'unknown') return Access.Any;
    const isPlainLibrary = library.standing === 'plain' && library !== SOME_PLAIN;
    return isPlainLibrary && !graph.isDynamic(program.fileOf(type)) ? Access.Reads : Access.Calls;
  }

  /** The libraries of a file's decorators, by the symbol and the decorator's name. */
  const decoratorsIn = memoize((file: SourceFile) => {
    const { references } = file.facts;
    const found = new Map<string, Library | undefined>();
    for (let row = 0; row < references.count; row++) {
      if (references.use(row) !== Use.Decorator) continue;
      const key = `${ownerAt(file, references.owner(row))} ${referencedName(file, row)}`;
      found.set(key, libraries.sourceOf(file, references.expr(row)));
    }
    return found;
  });

  function matchersFor(symbol: SymbolId) {
    return matchersOf(liveness.rulesOf(program.fileOf(symbol).language));
  }

  return { decoratorsOf, isRegistered, routesOf, intruderOf };
}
