// The calls of other crates' macros, derives and attributes, with the crates that each may come from.
import { type Expr, Op, TOP_LEVEL, Use, Want } from '@reforge/parser/internal';
import { derived, groupBy, memoize } from '../../base/collections.ts';
import { words } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import { STANDARD_CRATES } from './outside.ts';
import { resolverOf } from './resolver.ts';
import { firstSegment } from './scope.ts';

export interface MacroCall {
  file: SourceFile;
  name: string;
  /** The index of the definition that it stands on or in, or `TOP_LEVEL`. */
  owner: number;
  isAttribute: boolean;
  /** By their packages' names. */
  crates: readonly string[];
}

const STANDARD = new Set(
  words(`
    assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env eprint
    eprintln file format format_args include include_bytes include_str line matches module_path option_env panic print println
    stringify thread_local todo try unimplemented unreachable vec write writeln macro_rules
    Debug Clone Copy PartialEq Eq PartialOrd Ord Hash Default default no_mangle used link_section global_allocator
    panic_handler proc_macro proc_macro_attribute no_std no_main windows_subsystem recursion_limit automatically_derived`),
);
/** The tools' own namespaces. */
const TOOLS = new Set(['rustfmt', 'clippy', 'diagnostic']);

/** `files` are those of one package. */
export function macroCallsIn(graph: Graph, files: readonly SourceFile[]): MacroCall[] {
  const imports = files.flatMap((file) => outsideImports(graph)(file));
  const opened = [...new Set(imports.flatMap(({ name, crate }) => (name === '*' || name === '!' ? crate : [])))];
  const byAlias = groupBy(imports, ({ alias }) => alias);
  const calls = files.flatMap((file) => {
    const cratesOf = memoize((expr: Expr): readonly string[] => {
      const [head = '', ...rest] = segmentsOf(file, expr);
      if (rest.length === 0 ? STANDARD.has(head) : TOOLS.has(head)) return [];
      const own = outsideImports(graph)(file).find(({ alias }) => alias === head)?.crate;
      const extern = rest.length > 0 ? resolverOf(graph, file).crates.extern(file, head) : undefined;
      const crate = own ?? (typeof extern === 'string' ? extern : undefined);
      // Another module may have brought it in and handed it on.
      const handedOn = byAlias.get(rest.at(-1) ?? head) ?? byAlias.get(head);
      const crates = crate ? [crate] : (handedOn?.map((it) => it.crate) ?? opened);
      return [...new Set(crates)].filter((it) => !STANDARD_CRATES.has(it));
    });
    return invocationsIn(file).map(({ expr, ...call }) => {
      const [macro] = symbolsOf(graph.evaluator.evaluate(file, expr));
      return { ...call, macro, crates: macro === undefined ? cratesOf(expr) : [] };
    });
  });
  // A macro of the package's own writes whatever those in its body do.
  const inside = groupBy(calls, ({ file, owner }) => (owner === TOP_LEVEL ? NO_SYMBOL : file.firstSymbol + owner));
  const writtenBy = memoize((macro: SymbolId) => [...new Set(inside.get(macro)?.flatMap(({ crates }) => crates))]);
  return calls
    .map(({ macro, ...call }) => (macro === undefined ? call : { ...call, crates: writtenBy(macro) }))
    .filter(({ crates }) => crates.length > 0);
}

/** In a macro's body, the head of a path is kept as either a name or anything. */
function segmentsOf({ expressions }: SourceFile, path: Expr): string[] {
  const segments: string[] = [];
  let at = path;
  for (; expressions.op(at) === Op.Member || expressions.op(at) === Op.Union; at = expressions.inner(at))
    segments.unshift(expressions.name(at));
  return [expressions.name(at), ...segments].filter(Boolean);
}

function invocationsIn(file: SourceFile): (Omit<MacroCall, 'crates'> & { expr: Expr })[] {
  const { expressions, facts } = file;
  const found = [];
  for (let at = 0; at < facts.references.count; at++) {
    const expr = facts.references.expr(at);
    const isNamed = expressions.op(expr) === Op.Name || expressions.op(expr) === Op.Member;
    if (!isNamed || expressions.want(expr) !== Want.Macro) continue;
    const isAttribute = facts.references.use(at) === Use.Decorator;
    found.push({ file, expr, name: expressions.name(expr), owner: facts.references.owner(at), isAttribute });
  }
  return found;
}

const outsideImports = derived((graph: Graph) =>
  memoize((file: SourceFile) =>
    file.facts.imports.flatMap((binding) => {
      const crate = resolverOf(graph, file).crates.extern(file, firstSegment(binding));
      return typeof crate === 'string' ? { name: binding.name, alias: binding.alias, crate } : [];
    }),
  ),
);
