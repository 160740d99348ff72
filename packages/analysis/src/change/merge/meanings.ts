// What a free name stands for, in a form that can be compared between files, and between graphs.
import { DefinitionFlag } from '@reforge/parser/internal';
import { folderOf, joinPath } from '../../base/paths.ts';
import type { Page } from '../../edit/merge/copy.ts';
import { bindingsOf } from '../../edit/references.ts';
import { symbolsAt } from '../../graph/bound-uses.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { type FreeName, rulesOf } from './pages.ts';

export interface Meaning {
  key: string;
  /** The repository's own. */
  symbols: readonly SymbolId[];
  imports: number[];
}

export function meaningOf({ graph, file }: Pick<Page, 'graph' | 'file'>, { name, start }: FreeName): Meaning {
  const { reading } = rulesOf({ file });
  const imports = reading.importsOf(graph, file, name);
  const symbols = symbolsAt(graph, file, start);
  const keys = new Set(imports.map((index) => importKey(graph, file, index)));
  // Which of several bindings holds is settled when the file loads.
  const isSettledThere = keys.size + Math.sign(graph.program.topLevel(file, name).length) > 1;
  const key = () => {
    if (reading.ownModule?.test(name) || isSettledThere) return `${file.path}#${name}`;
    if (symbols.length > 0) return [...new Set(symbols.map((it) => symbolKey(graph, it)))].sort().join(' ');
    return [...keys][0] ?? `${bindingsOf(graph, file).has(start) ? '' : starsOf(graph, file)}#${name}`;
  };
  return { key: key(), symbols, imports };
}

function symbolKey(graph: Graph, symbol: SymbolId): string {
  return `${graph.program.fileOf(symbol).path}#${qualifiedName(graph, symbol)}`;
}

export function importKey(graph: Graph, file: SourceFile, index: number): string {
  const binding = file.facts.imports[index]!;
  const { specifier, name, alias } = binding;
  const target = graph.importTargets(file)[index]!;
  // An import of a dotted path binds its first name.
  if (name === '' && `${specifier}.`.startsWith(`${alias}.`)) return `${alias}#`;
  if ('files' in target && target.files[0]) return `${target.files[0].path}#${name}`;
  if (specifier.startsWith('.')) return `${joinPath(folderOf(file.path), specifier)}#${name}`;
  const { loading } = supportOf(file.language);
  const module =
    loading.unit === 'module' && loading.isStandard(specifier) ? specifier.replace(/^\w+:/, '') : specifier;
  return `${module}#${name === 'default' ? '' : name}`;
}

/** A name that nothing is seen to bind may come from any of these. */
function starsOf(graph: Graph, file: SourceFile): string {
  const stars = file.facts.imports.flatMap(({ name, alias }, index) =>
    name === '*' && !alias && graph.importTargets(file)[index]!.kind === 'external'
      ? importKey(graph, file, index)
      : [],
  );
  return stars.sort().join(' ');
}

/** Whether it takes an object to reach the symbol. */
export function isInstanceMember({ program, evaluator }: Graph, symbol: SymbolId): boolean {
  const { kind, flags } = program.definition(symbol);
  const holder = evaluator.holderOf(symbol);
  const isOfType = holder !== NO_SYMBOL && isTypeKind(program.definition(holder).kind);
  return isOfType && (kind === 'method' || kind === 'field') && !(flags & DefinitionFlag.Static);
}
