// The calls of other crates' macros, derives and attributes, with the crates that each may come from.
import { type Expr, Op, REFERENCE_SIZE, Use, Want } from '@reforge/parser';
import { derived, groupBy, memoize } from '../../collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../resolve/program.ts';
import { symbolsOf } from '../../resolve/values.ts';
import { words } from '../framework-rule.ts';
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
  return files.flatMap((file) => {
    const { references } = file.facts;
    const { expressions } = file;
    const cratesOf = memoize((expr: Expr): readonly string[] => {
      const [head = '', ...rest] = expressions.path(expr).split('.');
      if (rest.length === 0 ? STANDARD.has(head) : TOOLS.has(head)) return [];
      if (symbolsOf(graph.evaluator.evaluate(file, expr)).length > 0) return [];
      const own = outsideImports(graph)(file).find(({ alias }) => alias === head)?.crate;
      const extern = rest.length > 0 ? resolverOf(graph, file).crates.extern(file, head) : undefined;
      const crate = own ?? (typeof extern === 'string' ? extern : undefined);
      // Another module may have brought it in and handed it on.
      const handedOn = byAlias.get(rest.at(-1) ?? head) ?? byAlias.get(head);
      const crates = crate ? [crate] : (handedOn?.map((it) => it.crate) ?? opened);
      return [...new Set(crates)].filter((it) => !STANDARD_CRATES.has(it));
    });
    const calls: MacroCall[] = [];
    for (let at = 0; at < references.length; at += REFERENCE_SIZE) {
      const expr = references[at]!;
      const isNamed = expressions.op(expr) === Op.Name || expressions.op(expr) === Op.Member;
      const crates = isNamed && expressions.c(expr) === Want.Macro ? cratesOf(expr) : [];
      const isAttribute = references[at + 3] === Use.Decorator;
      if (crates.length > 0)
        calls.push({ file, name: expressions.name(expr), owner: references[at + 1]!, isAttribute, crates });
    }
    return calls;
  });
}

const outsideImports = derived((graph: Graph) =>
  memoize((file: SourceFile) =>
    file.facts.imports.flatMap((binding) => {
      const crate = resolverOf(graph, file).crates.extern(file, firstSegment(binding));
      return typeof crate === 'string' ? { name: binding.name, alias: binding.alias, crate } : [];
    }),
  ),
);
