// Which outside library an expression comes from, and what that library may do with what it is given.
import { EMPTY, type Expr, type Import, Op } from '@reforge/parser/internal';
import { memoize } from '../../../base/collections.ts';
import { baseName } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isOwn } from '../../../graph/nodes.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { optionsOf, symbolsOf } from '../../../graph/resolve/values.ts';
import type { GraphSupport } from '../../../graph/support.ts';
import { supportOf } from '../../../languages/index.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import type { Standing } from '../../../liveness/understood.ts';
import { Access, calleesIn, MAX_LINKS } from './access.ts';

export interface Library {
  /** Empty if it is not known which. */
  name: string;
  standing: 'standard' | Standing;
}

const STANDARD: Library = { name: '', standing: 'standard' };
export const SOME_PLAIN: Library = { name: '', standing: 'plain' };
const SOME_UNKNOWN: Library = { name: '', standing: 'unknown' };

const QUALIFIED = /^[a-z]\w*(?:\.[a-z]\w*)+(?=\.[A-Z])/;

export class Libraries {
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #inherited: (type: SymbolId) => readonly Library[];

  constructor(graph: Graph, liveness: Liveness) {
    this.#graph = graph;
    this.#liveness = liveness;
    this.#inherited = graph.hierarchy.gather('ancestors', (it) => this.ownBases(it).map(([, from]) => from));
  }

  /** Where types are checked, a library calls a method through an interface, which is seen, or by reflection. */
  accessOf({ standing }: Library, file: SourceFile): Access {
    if (standing === 'unknown') return Access.Any;
    if (this.#graph.isDynamic(file)) return Access.Calls;
    return standing === 'standard' ? Access.None : Access.Reads;
  }

  /** The library behind an expression, or else the least known of those that its file imports. */
  behind(file: SourceFile, expr: Expr): Library {
    return this.sourceOf(file, expr) ?? this.#anyIn(file);
  }

  /** Undefined if the expression cannot be traced to one. A base is traced without other bases, which could lead back to it. */
  sourceOf(start: SourceFile, startExpr: Expr, followsBases = true): Library | undefined {
    const { program, evaluator, hierarchy } = this.#graph;
    let [file, expr] = [start, startExpr];
    // The whole dotted name, of which `expr` may be the start.
    let dotted = startExpr;
    for (let steps = 0; steps < MAX_LINKS; steps++) {
      const { expressions } = file;
      const op = expressions.op(expr);
      if (op === Op.Outside || op === Op.Builtin) return STANDARD;
      if (op === Op.Unknown || op === Op.Nothing || op === Op.TypeParameter || op === Op.Record) return undefined;
      if (op === Op.Function) {
        expr = expressions.result(expr);
        continue;
      }
      const isNamed = op === Op.Name || op === Op.Member || op === Op.Import || op === Op.Definition;
      const value = isNamed ? evaluator.evaluate(file, expr) : undefined;
      const symbol = symbolsOf(value).find((it) => program.fileOf(it).role !== 'prelude');
      if (symbol !== undefined) {
        if (followsBases && hierarchy.inheritsOutsideBase(symbol)) return this.ofBases(symbol);
        [file, expr] = [program.fileOf(symbol), program.definition(symbol).value];
        dotted = expr;
      } else if (op === Op.Import) {
        return this.#imported(file)[expressions.importIndex(expr)];
      } else if (op === Op.Name) {
        return this.#qualified(file, dotted) ?? this.#named(file, expr, followsBases);
      } else {
        // What a standard collection holds may come from anywhere.
        const isElement = op === Op.Member && symbolsOf(value).length > 0;
        if (isElement) return undefined;
        expr = expressions.inner(expr);
      }
    }
    return undefined;
  }

  readonly importsUnknown = (file: SourceFile): boolean => this.#anyIn(file) === SOME_UNKNOWN;

  importedAs(file: SourceFile, alias: string): Library | undefined {
    return this.#imported(file)[this.#importsByAlias(file).get(alias) ?? -1];
  }

  /** Whether a rule says what is called of the types that a resource names, as for a layout or a manifest. */
  isCoveredResource(path: string, from: SourceFile): boolean {
    const byName = this.#byName(supportOf(from.language));
    return [path, baseName(path)].some((it) => byName(it).standing === 'covered');
  }

  /** The least known of the libraries from which a type or its ancestors take a base. */
  ofBases(type: SymbolId): Library {
    return leastKnown(this.#inherited(type)) ?? STANDARD;
  }

  /** The outside bases that a type names itself, as they are written. */
  ownBases(type: SymbolId): [name: string, from: Library][] {
    const { program, evaluator, hierarchy } = this.#graph;
    if (!hierarchy.hasOutsideBase(type)) return [];
    const file = program.fileOf(type);
    const { expressions } = file;
    const isOwnType = (expr: Expr) =>
      optionsOf(evaluator.evaluate(file, expr)).every((it) => it.kind === 'object' && isOwn(this.#graph, it.symbol));
    return expressions
      .items(program.definition(type).supertypes)
      .filter((it) => !isOwnType(it))
      .map((it) => [expressions.path(it), this.sourceOf(file, it, false) ?? this.#anyIn(file)]);
  }

  /** Java and Kotlin can name a class with its package, and import nothing. */
  #qualified(file: SourceFile, dotted: Expr): Library | undefined {
    if (this.#graph.isDynamic(file)) return undefined;
    const name = QUALIFIED.exec(file.expressions.path(dotted))?.[0];
    return name === undefined ? undefined : this.#byName(supportOf(file.language))(name);
  }

  /** A name that nothing in the repository defines. */
  #named(file: SourceFile, expr: Expr, followsBases: boolean): Library | undefined {
    const { expressions } = file;
    const name = expressions.name(expr);
    if (this.#importsByAlias(file).has(name)) return this.importedAs(file, name);
    if (calleesIn(file).implicit.test(name)) return STANDARD;
    const { evaluator, hierarchy } = this.#graph;
    // A bare call in a class may be one of an inherited method.
    const scopes = followsBases && expressions.want(expr) >= 0 ? expressions.receiverList(expr) : EMPTY;
    if (scopes === EMPTY) return this.#ofWildcards(file) ?? STANDARD;
    const heirs = expressions
      .items(scopes)
      .flatMap((it) => optionsOf(evaluator.dereference(evaluator.evaluate(file, it))))
      .flatMap((it) => (it.kind === 'object' && hierarchy.inheritsOutsideBase(it.symbol) ? it.symbol : []));
    return leastKnown(heirs.map((it) => this.ofBases(it)).concat(this.#ofWildcards(file) ?? [])) ?? STANDARD;
  }

  readonly #importsByAlias = memoize(
    ({ facts }: SourceFile) => new Map(facts.imports.map(({ alias }, index) => [alias, index])),
  );

  readonly #ofWildcards = memoize((file: SourceFile) => {
    const isWildcard = ({ name, alias }: Import) => name === '*' && alias === '';
    const libraries = this.#imported(file).flatMap((it, at) => (it && isWildcard(file.facts.imports[at]!) ? it : []));
    return leastKnown(libraries);
  });

  readonly #anyIn = memoize((file: SourceFile) =>
    this.#imported(file).some((it) => it?.standing === 'unknown') ? SOME_UNKNOWN : SOME_PLAIN,
  );

  readonly #imported = memoize((file: SourceFile) =>
    this.#graph.importTargets(file).map((target) => {
      if (target.kind === 'external') return this.#byName(supportOf(file.language))(target.name);
      // It means code of the repository, whose calls are seen if it exists.
      return target.kind === 'unresolved' ? SOME_PLAIN : undefined;
    }),
  );

  /** One object for each name, so that a list of the libraries of many bases stays short. */
  readonly #byName = memoize((support: GraphSupport) =>
    memoize(
      (name: string): Library => ({
        name,
        standing: support.isStandard(name) ? 'standard' : this.#liveness.standingsIn(support)(name),
      }),
    ),
  );
}

const BEST_KNOWN_FIRST = ['standard', 'plain', 'covered', 'unknown'];

export function leastKnown(libraries: readonly Library[]): Library | undefined {
  const rank = ({ standing }: Library) => BEST_KNOWN_FIRST.indexOf(standing);
  return libraries.length > 0 ? libraries.reduce((least, it) => (rank(least) >= rank(it) ? least : it)) : undefined;
}
