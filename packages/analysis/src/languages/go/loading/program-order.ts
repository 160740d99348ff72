// The order in which Go initialises a program's packages: of those whose imports are done, the first by its path.
import { closure, memoize } from '../../../base/collections.ts';
import { compareText } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { LanguageContext } from '../../../graph/support.ts';
import { Imports } from '../imports.ts';
import type { GoModule } from '../modules.ts';
import { type GoPackage, packagesOf } from '../packages.ts';

export class PackageGraph {
  readonly files: LanguageContext<GoModule>['files'];
  readonly imports: Imports;
  readonly #graph: Graph;

  /** Those of the repository that an importer of the package gets with it. */
  readonly importedBy = memoize(({ built }: GoPackage) => [
    ...new Set(built.flatMap((file) => this.imports.of(file).flatMap(({ home }) => home ?? []))),
  ]);

  constructor(graph: Graph) {
    const context = graph.contextOf(graph.supportOf('go')) as LanguageContext<GoModule>;
    this.#graph = graph;
    this.files = context.files;
    this.imports = new Imports(context, graph.program);
  }

  /** The programs, and the packages of a library that nothing in it imports. */
  starts(): GoPackage[] {
    const all = packagesOf(this.#graph.program).all.filter(({ built }) => built.some(({ role }) => role === 'source'));
    const imported = new Set(all.flatMap(this.importedBy));
    return all.filter((it) => !imported.has(it));
  }

  /** The paths that the package imports from outside the repository, as one text. */
  librariesOf({ built }: GoPackage): string {
    const paths = built.flatMap((file) => file.facts.imports.filter((_, at) => !this.imports.of(file)[at]!.home));
    return [...new Set(paths.map(({ specifier }) => specifier))].sort().join();
  }

  /** When its libraries are ready is not known, so a package whose libraries change may start at its earliest or its latest. */
  ordersFrom(start: GoPackage, unsure: readonly GoPackage[]): GoPackage[][] {
    const extremes = unsure.flatMap((home) => {
      const needed = closure([home], this.importedBy);
      return [
        this.orderFrom(start, (it) => Number(!needed.has(it))),
        this.orderFrom(start, (it) => Number(it === home)),
      ];
    });
    return [this.orderFrom(start), ...extremes];
  }

  orderFrom(start: GoPackage, rank = (_: GoPackage) => 0): GoPackage[] {
    const byTurn = (a: GoPackage, b: GoPackage) => rank(a) - rank(b) || compareText(a.folder, b.folder);
    const waiting = new Set([...closure([start], this.importedBy)].sort(byTurn));
    const order: GoPackage[] = [];
    while (waiting.size > 0) {
      const all = [...waiting];
      const next = all.find((it) => !this.importedBy(it).some((other) => waiting.has(other))) ?? all[0]!;
      waiting.delete(next);
      order.push(next);
    }
    return order;
  }
}
