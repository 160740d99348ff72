// What a file or a folder offers to the code outside it.
import { DefinitionFlag, type DefinitionKind } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { declarationsOf, isOwn, symbolNode } from '../../graph/nodes.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { describeSymbol } from '../describe-symbol.ts';
import { filesUsing, isForTests } from './dependents.ts';
import { holdsTests } from './test-files.ts';

export interface ApiSymbol {
  name: string;
  kind: DefinitionKind;
  /** Absent where it is the file that was asked about. */
  file?: string;
  line: number;
  signature: string;
  doc?: string;
  /** A type's methods that code outside may call, most used first. */
  methods?: string[];
  /** How many files outside the module use it, tests apart. */
  used_by: number;
}

export interface ModuleApi {
  public_api: ApiSymbol[];
  /** Present if a folder offers more than those. */
  public_api_total?: number;
}

const MAX_OF_FOLDER = 30;
const MAX_METHODS = 10;

/**
 * Most used first. A file offers all that it exports. A folder offers what code outside it uses or a library
 * publishes, and only if there is none of that, all that its files export.
 */
export function moduleApi(view: View, path: string, files: readonly SourceFile[]): ModuleApi {
  const { graph } = view;
  const inside = new Set(files);
  const usersOf = (symbols: readonly SymbolId[]) =>
    filesUsing(graph, symbols).filter((it) => !inside.has(it) && !isForTests(it)).length;
  const isOneFile = files[0]?.path === path;
  const symbols = [...declaredIn(graph, inside), ...(isOneFile ? reExported(graph, files[0]!) : [])];
  const offers = [...new Set(symbols.map((it) => symbolNode(graph, it)))].map((symbol) => {
    const members = graph.program.definition(symbol).kind === 'module' ? [] : graph.evaluator.ownMembers(symbol);
    const users = usersOf([...declarationsOf(graph, symbol), ...members]);
    return { symbol, members, users, usersAnywhere: filesUsing(graph, [symbol]).length };
  });
  offers.sort((a, b) => b.users - a.users || b.usersAnywhere - a.usersAnywhere || a.symbol - b.symbol);
  const outward = offers.filter((it) => isOneFile || it.users > 0 || livenessOf(graph).roots.isPublic(it.symbol));
  const all = outward.length > 0 ? outward : offers;
  const shown = isOneFile ? all : all.slice(0, MAX_OF_FOLDER);
  const isForOutside = (member: SymbolId) =>
    isOffered(graph, member) && (graph.program.definition(member).visibility !== 'internal' || usersOf([member]) > 0);
  return {
    public_api: shown.map(({ symbol, members, users }) => ({
      ...describe(view, symbol, path),
      ...methodsField(graph, members.filter(isForOutside)),
      used_by: users,
    })),
    ...(shown.length < all.length && { public_api_total: all.length }),
  };
}

/** A member stands for itself only where its type lies outside, as that of a Go method may. */
function declaredIn(graph: Graph, inside: ReadonlySet<SourceFile>): SymbolId[] {
  const { program, evaluator } = graph;
  const own = [...inside].filter(({ role }) => role === 'source' || role === 'generated');
  return (own.length > 0 ? own : [...inside].filter((it) => !holdsTests(it)))
    .flatMap((file) => program.symbolsIn(file))
    .filter((symbol) => {
      const holder = evaluator.holderOf(symbol);
      const isFree = isOwn(graph, holder) ? !inside.has(program.fileOf(holder)) : program.parent(symbol) === NO_SYMBOL;
      return isFree && isOffered(graph, symbol);
    });
}

function isOffered(graph: Graph, symbol: SymbolId): boolean {
  const { visibility, flags, kind } = graph.program.definition(symbol);
  return visibility !== 'private' && !(flags & DefinitionFlag.Local) && kind !== 'impl' && !isInlineTest(graph, symbol);
}

function describe(view: View, symbol: SymbolId, asked: string): Omit<ApiSymbol, 'used_by'> {
  const { name, kind } = view.graph.program.definition(symbol);
  const { path } = view.graph.program.fileOf(symbol);
  const { signature, doc, line } = describeSymbol(view.graph, symbol);
  return { name, kind, ...(path !== asked && { file: view.show(path) }), line, signature, ...(doc && { doc }) };
}

/** Where all that a module imports can be imported from it, only a package's own file means that as an offer. */
function reExported(graph: Graph, file: SourceFile): SymbolId[] {
  const isFacade =
    graph.supportOf(file.language).isPackageTop?.(file.path) ??
    (file.facts.exports.length > 0 || file.facts.imports.some(({ visibility }) => visibility === 'public'));
  const exported = isFacade ? [...graph.evaluator.resolverOf(file).moduleOf(file).exported()] : [];
  return exported.filter((it) => isOwn(graph, it) && graph.program.definition(it).kind !== 'impl');
}

function methodsField(graph: Graph, members: readonly SymbolId[]): { methods?: string[] } {
  const ranked = members
    .filter((it) => graph.program.definition(it).kind === 'method')
    .map((it) => ({ name: graph.program.definition(it).name, users: filesUsing(graph, [it]).length }))
    .sort((a, b) => b.users - a.users);
  const names = [...new Set(ranked.map(({ name }) => name))];
  const rest = names.length > MAX_METHODS ? [`… ${names.length - MAX_METHODS} more`] : [];
  return names.length === 0 ? {} : { methods: [...names.slice(0, MAX_METHODS), ...rest] };
}
