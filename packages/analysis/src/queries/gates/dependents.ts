// Who would feel a change to a file or a symbol.

import { derived, groupBy } from '../../base/collections.ts';
import { baseName, extensionOf, folderOf, joinPath, withoutExtension } from '../../base/paths.ts';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import type { ServiceEdges } from '../services/linkage.ts';
import { unparsedUsers } from '../trace-dependents.ts';
import { fileSteps, symbolSteps } from '../trace-steps.ts';
import type { Subject } from './subject.ts';

export interface Dependents {
  /** Other files that depend on it, up to three steps away. */
  count: number;
  /** Those one step away; tests last. */
  direct: string[];
  /** A few of the rest, nearest first. */
  indirect_sample: string[];
  /** How many files, tests apart, import it or use what it defines, even through a re-export. */
  using_files: number;
  /** Files that only have its name, and may mean something else. They are not counted. */
  by_name?: string[];
}

const DEPTH = 3;
const SAMPLE = 8;

export function dependentsOf(view: View, { path, source, symbols }: Subject, services: ServiceEdges): Dependents {
  const { direct, users, further, named } = source
    ? ofSource(view, source, symbols, services)
    : ofOtherFile(view, path);
  const others = (files: readonly SourceFile[]) => [...new Set(files)].filter((it) => it !== source);
  const near = others(direct).sort(testsLast);
  const all = others([...near, ...users.sort(testsLast), ...further]);
  const show = (files: readonly SourceFile[]) => files.map((it) => view.show(it.path));
  const known = new Set([view.show(path), ...show(near)]);
  const byName = [...new Set(named)].filter((it) => !known.has(it));
  return {
    count: all.length,
    direct: show(near),
    indirect_sample: show(all.slice(near.length, near.length + SAMPLE)),
    using_files: others([...near, ...users]).filter((it) => !isForTests(it)).length,
    ...(byName.length > 0 && { by_name: byName }),
  };
}

/** The files in which a reference is bound to any of the symbols. */
export function filesUsing(graph: Graph, symbols: readonly SymbolId[]): SourceFile[] {
  const users = new Set<SourceFile>();
  for (const symbol of symbols) usesBySymbol(graph).exact.forEachUse(symbol, (file) => users.add(file));
  return [...users];
}

export function isForTests({ role }: SourceFile): boolean {
  return role === 'test' || role === 'fixture';
}

function testsLast(a: SourceFile, b: SourceFile): number {
  return Number(isForTests(a)) - Number(isForTests(b)) || a.id - b.id;
}

interface Found {
  direct: SourceFile[];
  /** They use what it defines, but need not import it. */
  users: SourceFile[];
  /** Nearest first. */
  further: SourceFile[];
  /** As results show them. */
  named: string[];
}

function ofSource(view: View, source: SourceFile, symbols: SymbolId[] | undefined, services: ServiceEdges): Found {
  const { graph } = view;
  const steps = symbols
    ? symbolSteps(graph, symbols, 'dependents', DEPTH, services)
    : fileSteps(graph, source, 'dependents', DEPTH, services);
  const sure = steps.filter(({ certainty }) => certainty !== 'name');
  const guessed = steps.filter(({ certainty, depth }) => certainty === 'name' && depth === 1);
  const unparsed = symbols ? unparsedUsers(view, graph.program.definition(symbols[0]!).name) : [];
  return {
    direct: sure.filter(({ depth }) => depth === 1).map(({ file }) => file),
    users: symbols ? [] : filesUsing(graph, graph.program.symbolsIn(source)),
    further: sure.map(({ file }) => file),
    named: [...guessed.map(({ file }) => view.show(file.path)), ...unparsed.map(({ file }) => file)],
  };
}

/** A style sheet or a data file is imported by its path, and a file that is missing may be waited for. */
function ofOtherFile(view: View, path: string): Found {
  const { graph } = view;
  const stem = withoutExtension(path);
  const direct = [path, stem, ...(graph.patterns.indexStem.test(baseName(stem)) ? [folderOf(path)] : [])].flatMap(
    (it) => (it === path || !graph.tree.has(path) ? (looseImports(graph).get(it) ?? []) : []).map(({ file }) => file),
  );
  const name = baseName(path);
  const isMeant = (written: string) => `/${path}`.endsWith(`/${written.replace(/^(?:[.@~]*\/)+/, '')}`);
  const naming = extensionOf(path) ? (pathsInStrings(graph).get(name) ?? []) : [];
  return {
    direct,
    users: [],
    further: [...new Set(direct)].flatMap((it) =>
      fileSteps(graph, it, 'dependents', DEPTH - 1).flatMap((step) => (step.certainty === 'name' ? [] : step.file)),
    ),
    named: naming.filter(({ written }) => isMeant(written)).map(({ file }) => view.show(file.path)),
  };
}

/** The relative imports that lead to no source file, by the path that they spell. */
const looseImports = derived((graph: Graph) => {
  const imports = graph.files.flatMap((file) =>
    graph.importTargets(file).flatMap(({ kind }, at) => {
      const { specifier } = file.facts.imports[at]!;
      const isLoose = (kind === 'asset' || kind === 'unresolved') && specifier.startsWith('.') && !isPattern(file, at);
      if (!isLoose) return [];
      const path = supportOf(file.language).builds.pathOfImport(specifier, kind === 'asset');
      return { file, path: joinPath(folderOf(file.path), path) };
    }),
  );
  return groupBy(imports, ({ path }) => path);
});

/** The strings and imports that could be paths, by their last part. */
const pathsInStrings = derived(({ files }: Graph) => {
  const strings = files.flatMap((file) => {
    const texts = new Set([...file.facts.imports.map(({ specifier }) => specifier), ...stringsIn(file.facts)]);
    return [...texts].filter((it) => it.includes('.')).map((written) => ({ file, written }));
  });
  return groupBy(strings, ({ written }) => baseName(written));
});
