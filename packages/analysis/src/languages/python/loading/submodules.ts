// Python submodules that some file reaches as an attribute, as in `logging.handlers`, and leaves to others to import.

import { type Expr, type Import, Op, Use } from '@reforge/parser/internal';
import { derived, memoizeIn } from '../../../base/collections.ts';
import { joinPath } from '../../../base/paths.ts';
import { importBinding } from '../../../edit/loading/places.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { Borrowed, IsGone } from '../../contract/loading.ts';
import { isStandardModule } from '../standard-names.ts';

/** Standard packages with submodules that they do not load themselves. */
const STANDARD_PACKAGE =
  /^(?:collections\.abc|importlib\.(?:abc|machinery|metadata|resources|util)|logging\.(?:config|handlers)|unittest\.mock|json\.tool|(?:concurrent|ctypes|curses|dbm|email|encodings|html|http|multiprocessing|tkinter|urllib|wsgiref|xml|xmlrpc)(?:\.\w+)+)$/;

/** Standard modules that load a submodule on the way. */
const ALSO_LOADS = new Map([
  ['asyncio', ['concurrent.futures']],
  ['logging.config', ['logging.handlers']],
  ['urllib.request', ['urllib.error', 'urllib.parse']],
]);

export function findBorrowed(graph: Graph, isGone: IsGone): Borrowed {
  const [own, outside] = [new Set<SourceFile>(), new Set<string>()];
  const files = graph.files.filter((it) => it.family === 'python');
  const outsideImports = new Set(files.flatMap((it) => it.facts.imports.flatMap((b) => prefixesOf(dottedName(b)))));
  const loadedBy = derived((file: SourceFile) => {
    const imports = [...file.facts.imports.entries()].filter(([, it]) => it.kind !== 'type' && !isGone(file, it.start));
    return new Set(imports.flatMap(([index, it]) => [...modulesLoaded(it), ...placesLoaded(graph, file, index)]));
  });
  for (const file of files) {
    for (const { dotted, place, offset, use } of attributesIn(graph, file)) {
      if (isGone(file, offset) || loadedBy(file).has(place ?? dotted)) continue;
      if (place === undefined) {
        if (
          isStandardModule(dotted) ? STANDARD_PACKAGE.test(dotted) : use === Use.Qualifier && outsideImports.has(dotted)
        )
          outside.add(dotted);
        continue;
      }
      const module = fileAtPlace(graph, place);
      const parent = fileAtPlace(graph, place.replace(/\/[^/]*$/, ''));
      if (module && !(parent && loadedBy(parent).has(place))) own.add(module);
    }
  }
  return { own, loadedBy: (binding) => borrowedBy(binding, outside) };
}

/** A module may load any submodule of its own package, and one from outside the standard library may load any at all. */
function borrowedBy(binding: Import, borrowed: ReadonlySet<string>): string[] {
  const dotted = dottedName(binding);
  const loaded = modulesLoaded(binding);
  return [...borrowed].flatMap((it) => {
    if (loaded.includes(it)) return it;
    const mayLoad = isStandardModule(dotted)
      ? dotted.includes('.') && it.startsWith(`${loaded[0]}.`)
      : isStandardModule(it);
    return mayLoad ? `${it} by ${binding.specifier}` : [];
  });
}

export function dottedName({ specifier, name }: Import): string {
  return name && name !== '*' ? `${specifier}.${name}` : specifier;
}

/** `a`, `a.b` and `a.b.c` for the last of these. */
export function prefixesOf(dotted: string): string[] {
  return dotted
    .split('.')
    .map((_, at, parts) => parts.slice(0, at + 1).join('.'))
    .filter((it) => /\w$/.test(it));
}

/** The dotted names of what an import from outside is sure to load. */
function modulesLoaded(binding: Import): string[] {
  return prefixesOf(dottedName(binding)).flatMap((it) => [it, ...(ALSO_LOADS.get(it) ?? [])]);
}

/** Each attribute of an imported module that is not called. Within the repository, `place` is where its file would be. */
const attributesIn = memoizeIn((graph: Graph, file: SourceFile) => {
  const { expressions, facts } = file;
  const pathOf = (expr: Expr): { index: number; names: string[] } | undefined => {
    const names: string[] = [];
    for (; expressions.op(expr) === Op.Member; expr = expressions.object(expr)) names.unshift(expressions.name(expr));
    const op = expressions.op(expr);
    const index =
      op === Op.Import
        ? expressions.importIndex(expr)
        : op === Op.Name
          ? importBinding(file, expressions.name(expr))
          : -1;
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
});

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
