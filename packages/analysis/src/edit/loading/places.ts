// A file's text, and what each name in it stands for.
import { Op, Use } from '@reforge/parser';
import { append, derived, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

/** By the offsets of names. */
interface Places {
  /** The repository's own, without those of the preludes. */
  symbols: ReadonlyMap<number, SymbolId[]>;
  /** No local binds these. */
  free: ReadonlySet<number>;
  /** In lists of exports. */
  listed: ReadonlySet<number>;
}

export function placesIn(graph: Graph, file: SourceFile): Places {
  return placesOf(graph)(file);
}

const placesOf = derived((graph: Graph) =>
  memoize((file: SourceFile): Places => {
    const { references } = file.facts;
    const { exact } = graph.links(file);
    const symbols = new Map<number, SymbolId[]>();
    for (let at = 0; at < exact.count; at++)
      if (graph.program.fileOf(exact.symbol(at)).role !== 'prelude')
        append(symbols, references.offset(exact.reference(at)), exact.symbol(at));
    const [free, listed] = [new Set<number>(), new Set<number>()];
    for (let at = 0; at < references.count; at++) {
      const op = file.expressions.op(references.expr(at));
      if (op === Op.Name || op === Op.Import) free.add(references.offset(at));
      if (references.use(at) === Use.Export) listed.add(references.offset(at));
    }
    return { symbols, free, listed };
  }),
);

/** The index of the import that binds the name. */
export function importBinding(file: SourceFile, name: string): number | undefined {
  return name ? aliasesOf(file).get(name) : undefined;
}

const aliasesOf = derived(({ facts }: SourceFile) => new Map(facts.imports.map(({ alias }, at) => [alias, at])));

/** Joins the parts of `a.b.c`, with the module of an import in place of its alias. */
export function qualifiedName(file: SourceFile, [head = '', ...rest]: readonly string[]): string {
  const binding = file.facts.imports[importBinding(file, head) ?? -1];
  if (!binding) return [head, ...rest].join('.');
  // `import a.b` binds `a`.
  const isWhole = file.language === 'python' && !binding.name && binding.specifier.startsWith(`${head}.`);
  const module = isWhole ? head : binding.specifier.replace(/^node:/, '');
  return [module, binding.name.replace(/^(?:default|\*)$/, ''), ...rest].filter(Boolean).join('.');
}
