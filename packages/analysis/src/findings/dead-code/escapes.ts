// Types whose instances go where calls of their methods cannot be seen.
import { EMPTY, type Expr, Op } from '@reforge/parser';
import { append, derived, memoize } from '../../collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { filesMentioning } from '../../graph/mentioned-names.ts';
import { supportOf } from '../../languages/context.ts';
import { guessesOf } from '../../liveness/guesses.ts';
import type { Liveness } from '../../liveness/liveness.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../resolve/program.ts';
import { optionsOf, type Value } from '../../resolve/values.ts';

/** Only a generic type that holds an ever larger form of itself goes so deep. */
const MAX_NESTING = 32;
/** Callees that call no method of what they are given, beyond those that every object has. */
const SHOWS_OR_STORES =
  /^(?:console|logg\w+|log|JSON|Object)\.\w+$|^(?:p?print|repr|str|len|id|type|isinstance|issubclass|expect|assert.*)$|\.(?:append|add|push|format)$/;

/** Where one file's calls take the repository's types. */
interface HandOvers {
  /** To outside code. */
  given: Set<SymbolId>;
  /** To outside code that does more than show or store them. */
  pluggedIn: Set<SymbolId>;
  /** To a place that is declared as another type. */
  standsFor: Map<SymbolId, SymbolId[]>;
}

/** For each symbol, the files that use it or one of its members. */
const filesUsing = derived((graph: Graph) => {
  const users = new Map<SymbolId, SourceFile[]>();
  for (const file of graph.files) for (const symbol of guessesOf(graph).usedBy(file)) append(users, symbol, file);
  return users;
});

function inOrder(files: SourceFile[]): SourceFile[] {
  return [...new Set(files)].sort((a, b) => a.id - b.id);
}

export class Escapes {
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #show: (path: string) => string;
  readonly #handOvers = memoize((file: SourceFile) => this.#handOversIn(file));

  constructor(graph: Graph, liveness: Liveness, show: (path: string) => string) {
    this.#show = show;
    this.#graph = graph;
    this.#liveness = liveness;
  }

  /** How outside code could come to call a member. It completes "but ...". */
  doubtAbout(symbol: SymbolId): string | undefined {
    const graph = this.#graph;
    const home = graph.program.fileOf(symbol);
    const type = graph.evaluator.holderOf(symbol);
    const { kind, visibility } = graph.program.definition(symbol);
    if (type === NO_SYMBOL || kind !== 'method' || !supportOf(home.language).isReachableByName(graph, symbol))
      return undefined;
    if (supportOf(home.language).marksOutsideUses) return undefined;
    const reflector = this.reflector(type);
    if (reflector) return `${this.#show(reflector.path)} calls members by a computed name`;
    if (visibility === 'private') return undefined;
    const { name } = graph.program.definition(type);
    const giver = this.giver(type);
    if (giver) return `${this.#show(giver.path)} hands ${name} to outside code, which may call it`;
    const namer = this.namer(type);
    if (namer) return `${this.#show(namer)} names ${name}, which a framework may build and call`;
    const isOpen =
      home.project?.kind === 'library' &&
      home.role === 'source' &&
      graph.evaluator.resolverOf(home).semantics.isDynamic;
    return isOpen && visibility !== 'internal' ? `the library's users may be given a ${name}` : undefined;
  }

  /** A file that uses the type, and calls a member of which neither receiver nor name is known. */
  readonly reflector = this.#perLine((type: SymbolId) =>
    this.#users(type).find((file) => this.#graph.links(file).reflective.length > 0),
  );

  /** A file that passes the type or an instance to outside code, or stores it where that can find it. */
  readonly giver = this.#perLine((type: SymbolId) => {
    const types = new Set(this.#withDescendants(type));
    return this.#users(type).find((file) => [...this.#handOvers(file).given].some((it) => types.has(it)));
  });

  /** Whether outside code is given the type and the repository calls none of its methods: they are there for that code. */
  readonly isPlugIn = memoize((type: SymbolId): boolean => {
    const { program, evaluator, hierarchy } = this.#graph;
    // An outside base says what the class is for, and which methods that takes.
    if (hierarchy.meetsOutsideBase(type)) return false;
    const { reach, roots } = this.#liveness;
    const isCalledHere = (member: SymbolId) => {
      const { kind, visibility } = program.definition(member);
      return kind === 'method' && visibility === 'public' && reach.has(member) && !roots.callbacks.has(member);
    };
    if (evaluator.ownMembers(type).some(isCalledHere)) return false;
    return this.#pluggedInNear(type).has(type);
  });

  readonly #pluggedInNear = this.#perLine(
    (type) => new Set(this.#users(type).flatMap((file) => [...this.#handOvers(file).pluggedIn])),
  );

  /** The types in whose place this one is passed, with their ancestors. It need not extend them, only look like them. */
  readonly imitated = this.#perLine((type: SymbolId): SymbolId[] => {
    const { hierarchy } = this.#graph;
    const types = new Set(this.#withDescendants(type));
    const wanted = this.#users(type).flatMap((file) =>
      [...this.#handOvers(file).standsFor].flatMap(([it, places]) => (types.has(it) ? places : [])),
    );
    const own = new Set([...types, ...hierarchy.ancestors(type)]);
    return [...new Set(wanted)].flatMap((it) => [it, ...hierarchy.ancestors(it)]).filter((it) => !own.has(it));
  });

  /** A file that has the type's name in a string or a config, from which a framework may build it. */
  readonly namer = this.#perLine((type: SymbolId): string | undefined => {
    const { program, mentions } = this.#graph;
    const names = this.#withDescendants(type).map((it) => program.definition(it).name);
    const [config] = names.flatMap((name) => mentions.filesWith(name));
    return config ?? inOrder(names.flatMap((name) => filesMentioning(this.#graph).get(name)?.[0] ?? []))[0]?.path;
  });

  /** The types on a very long line of subtypes share one answer, which holds for any of them. */
  #perLine<T>(compute: (type: SymbolId) => T): (type: SymbolId) => T {
    const known = memoize(compute);
    return (type) => known(this.#graph.hierarchy.longLineOf(type)?.[0] ?? type);
  }

  #withDescendants(type: SymbolId): readonly SymbolId[] {
    const { hierarchy } = this.#graph;
    return hierarchy.longLineOf(type) ?? [type, ...hierarchy.descendants(type)];
  }

  #users(type: SymbolId): SourceFile[] {
    const { program, hierarchy } = this.#graph;
    const types = [...this.#withDescendants(type), ...hierarchy.ancestors(type)];
    const files = types.flatMap((it) => [program.fileOf(it), ...(filesUsing(this.#graph).get(it) ?? [])]);
    return inOrder(files).filter((file) => file.role !== 'prelude' && this.#liveness.isLoaded(file));
  }

  #handOversIn(file: SourceFile): HandOvers {
    const { evaluator } = this.#graph;
    const { expressions } = file;
    const found: HandOvers = { given: new Set(), pluggedIn: new Set(), standsFor: new Map() };
    for (let expr = 0; expr < expressions.count; expr++) {
      if (expressions.op(expr) !== Op.Call) continue;
      const callee = evaluator.evaluate(file, expressions.a(expr));
      expressions.items(expressions.b(expr)).forEach((argument, position) => {
        const types = new Set<SymbolId>();
        this.#collect(evaluator.evaluate(file, argument), types, 0);
        if (types.size === 0) return;
        const isConversion = expressions.op(expressions.a(expr)) === Op.Instance && callee.kind === 'object';
        if (!isConversion && this.#isOutside(callee, position)) {
          const isOnlyShown = SHOWS_OR_STORES.test(expressions.path(expressions.a(expr)));
          for (const type of types) found.given.add(type);
          for (const type of isOnlyShown ? [] : types) found.pluggedIn.add(type);
        } else if (evaluator.resolverOf(file).semantics.isDynamic) {
          for (const wanted of this.#wantedTypes(file, expr, callee, position))
            for (const type of types) if (type !== wanted) append(found.standsFor, type, wanted);
        }
      });
    }
    return found;
  }

  /** A prelude follows only the first argument of a constructor. The rest, such as a proxy's handler, is given away. */
  #isOutside(callee: Value, position: number): boolean {
    const { program } = this.#graph;
    const isBuiltinClass = (it: SymbolId) =>
      program.fileOf(it).role === 'prelude' && program.definition(it).kind === 'class';
    return optionsOf(callee).some((it) =>
      it.kind === 'symbol' ? position > 0 && isBuiltinClass(it.symbol) : it.kind !== 'function',
    );
  }

  /** What a parameter is declared as. A write to a field, a variable or a declared type is kept as a call of it. */
  #wantedTypes(file: SourceFile, call: Expr, callee: Value, position: number): Set<SymbolId> {
    const { evaluator } = this.#graph;
    const site = { file, args: file.expressions.b(call), typeArguments: EMPTY, bindings: undefined };
    const isWrite = optionsOf(evaluator.dereference(callee)).some((it) => it.kind === 'object' && !it.isStatic);
    const types = new Set<SymbolId>();
    this.#collect(isWrite ? callee : evaluator.parameterOf(callee, position, site), types, 0);
    return types;
  }

  /** An instance goes with the list, the options object or the callback that yields it. */
  #collect(value: Value, types: Set<SymbolId>, depth: number, seen = new Set<Value>()): void {
    const { evaluator } = this.#graph;
    if (depth > MAX_NESTING || seen.has(value)) return;
    seen.add(value);
    for (const option of optionsOf(evaluator.dereference(value))) {
      if (option.kind === 'object') {
        types.add(option.symbol);
        for (const argument of option.typeArguments) this.#collect(argument, types, depth + 1, seen);
      } else if (option.kind === 'function') {
        this.#collect(evaluator.evaluate(option.file, option.file.expressions.b(option.expr)), types, depth + 1, seen);
      } else if (option.kind === 'record') {
        const { file, expr } = option;
        for (const entry of file.expressions.items(file.expressions.a(expr)))
          this.#collect(evaluator.evaluate(file, entry), types, depth + 1, seen);
      }
    }
  }
}
