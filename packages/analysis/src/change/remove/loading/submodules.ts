// Python submodules that some file reaches as an attribute, as in `logging.handlers`, and leaves to others to import.
import { type Expr, type Import, Op, Use } from '@reforge/parser';
import { derived } from '../../../base/collections.ts';
import { joinPath } from '../../../base/paths.ts';
import { isStandardModule } from '../../../edit/loading/known-packages.ts';
import { dottedName, prefixesOf } from '../../../edit/loading/outside-modules.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';

/** Standard packages with submodules that they do not load themselves. */
const STANDARD_PACKAGE =
  /^(?:collections\.abc|importlib\.(?:abc|machinery|metadata|resources|util)|logging\.(?:config|handlers)|unittest\.mock|json\.tool|(?:concurrent|ctypes|curses|dbm|email|encodings|html|http|multiprocessing|tkinter|urllib|wsgiref|xml|xmlrpc)(?:\.\w+)+)$/;

/** Standard modules that load a submodule on the way. */
const ALSO_LOADS = new Map([
  ['asyncio', ['concurrent.futures']],
  ['logging.config', ['logging.handlers']],
  ['urllib.request', ['urllib.error', 'urllib.parse']],
]);

export interface Borrowed {
  own: Set<SourceFile>;
  /** By dotted name. */
  outside: Set<string>;
}

/** `stays` tells whether code or an import is still there. */
export function borrowedSubmodules(graph: Graph, stays: (file: SourceFile, offset: number) => boolean): Borrowed {
  const borrowed: Borrowed = { own: new Set(), outside: new Set() };
  const files = graph.files.filter((it) => it.family === 'python');
  const outsideImports = new Set(files.flatMap((it) => it.facts.imports.flatMap((b) => prefixesOf(dottedName(b)))));
  const loadedBy = derived((file: SourceFile) => {
    const imports = [...file.facts.imports.entries()].filter(([, it]) => it.kind !== 'type' && stays(file, it.start));
    return new Set(imports.flatMap(([index, it]) => [...modulesLoaded(it), ...placesLoaded(graph, file, index)]));
  });
  for (const file of files) {
    for (const { dotted, place, offset, use } of attributesIn(graph)(file)) {
      if (!stays(file, offset) || loadedBy(file).has(place ?? dotted)) continue;
      if (place === undefined) {
        if (
          isStandardModule(dotted) ? STANDARD_PACKAGE.test(dotted) : use === Use.Qualifier && outsideImports.has(dotted)
        )
          borrowed.outside.add(dotted);
        continue;
      }
      const module = fileAtPlace(graph, place);
      const parent = fileAtPlace(graph, place.replace(/\/[^/]*$/, ''));
      if (module && !(parent && loadedBy(parent).has(place))) borrowed.own.add(module);
    }
  }
  return borrowed;
}

/** The dotted names of what an import from outside is sure to load. */
export function modulesLoaded(binding: Import): string[] {
  return prefixesOf(dottedName(binding)).flatMap((it) => [it, ...(ALSO_LOADS.get(it) ?? [])]);
}

/** Each attribute of an imported module that is not called. Within the repository, `place` is where its file would be. */
const attributesIn = derived((graph: Graph) =>
  derived((file: SourceFile) => {
    const { expressions, facts } = file;
    const byAlias = new Map(facts.imports.map((it, index) => [it.alias, index]));
    const pathOf = (expr: Expr): { index: number; names: string[] } | undefined => {
      const names: string[] = [];
      for (; expressions.op(expr) === Op.Member; expr = expressions.object(expr)) names.unshift(expressions.name(expr));
      const op = expressions.op(expr);
      const index =
        op === Op.Import ? expressions.importIndex(expr) : op === Op.Name ? byAlias.get(expressions.name(expr)) : -1;
      return index === undefined || index < 0 || names.length === 0 ? undefined : { index, names };
    };
    const found: { dotted: string; place: string | undefined; offset: number; use: number }[] = [];
    for (let row = 0; row < facts.references.count; row++) {
      const path = facts.references.use(row) === Use.Call ? undefined : pathOf(facts.references.expr(row));
      if (!path) continue;
      const binding = facts.imports[path.index]!;
      const parts = dottedName(binding).split('.');
      // `import a.b` binds `a`.
      const bindsTop = !binding.name && (!binding.alias || binding.alias === parts[0]);
      const dotted = [...(bindsTop ? parts.slice(0, 1) : parts), ...path.names].join('.');
      const base = placesLoaded(graph, file, path.index).at(bindsTop ? -parts.length : -1);
      const place = base === undefined ? undefined : joinPath(base, ...path.names);
      found.push({ dotted, place, offset: facts.references.offset(row), use: facts.references.use(row) });
    }
    return found;
  }),
);

/** The paths, without extension, of the module that the import leads to and of the folders above it, outermost first. */
function placesLoaded(graph: Graph, file: SourceFile, index: number): string[] {
  const target = graph.importTargets(file)[index]!;
  const path = target.kind === 'files' ? target.files[0]?.path : undefined;
  const parts = path?.replace(/(?:\/__init__)?\.pyi?$/, '').split('/') ?? [];
  return parts.map((_, at) => parts.slice(0, at + 1).join('/'));
}

function fileAtPlace({ program }: Graph, place: string): SourceFile | undefined {
  return program.fileAt(`${place}.py`) ?? program.fileAt(`${place}/__init__.py`);
}
