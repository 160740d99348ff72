// A file's text, and what each name in it stands for.
import { Op, REFERENCE_SIZE, Use } from '@reforge/parser';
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

/** The graph keeps only the text that was read last, and following calls goes back and forth between files. */
export function sourceOf(graph: Graph, file: SourceFile): string {
  return sourcesOf(graph)(file);
}

const sourcesOf = derived(({ mentions }: Graph) => memoize(({ path }: SourceFile) => mentions.textOf(path)));

export function placesIn(graph: Graph, file: SourceFile): Places {
  return placesOf(graph)(file);
}

const placesOf = derived((graph: Graph) =>
  memoize((file: SourceFile): Places => {
    const { references } = file.facts;
    const { exact } = graph.links(file);
    const symbols = new Map<number, SymbolId[]>();
    for (let at = 0; at < exact.length; at += 2)
      if (graph.program.fileOf(exact[at + 1]!).role !== 'prelude')
        append(symbols, references[exact[at]! + 2]!, exact[at + 1]!);
    const [free, listed] = [new Set<number>(), new Set<number>()];
    for (let at = 0; at < references.length; at += REFERENCE_SIZE) {
      const op = file.expressions.op(references[at]!);
      if (op === Op.Name || op === Op.Import) free.add(references[at + 2]!);
      if (references[at + 3] === Use.Export) listed.add(references[at + 2]!);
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
