// What a call runs, and what its name says that it does in any language.
import { importBinding } from '../../edit/loading/places.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { CallRules } from '../../languages/contract/loading.ts';

/** The verbs by which a method says that it changes its receiver, as a pattern. */
export const MUTATOR =
  'push|pop\\w*|shift|unshift|splice|sort|reverse|add|set|delete|next|append|extend|insert|update|remove|clear|setdefault|Add|Store|Swap';
/** What these make, in any package, is of use only to whoever holds it. */
const FACTORY = /(?:^|[./])(?:Router|Blueprint|Schema|Column|relationship|ForeignKey|Query|Body|Header|Field)$/;

/** `name` is the qualified name of what is called. */
export function onlyMakesValue(rules: CallRules, name: string): boolean {
  return (rules.makesValue(name) && !/\.(?:register|set|use)[A-Z_]?\w*$/.test(name)) || FACTORY.test(name);
}

/** Joins the parts of `a.b.c`, with the module of an import in place of its alias. */
export function qualifiedName(rules: CallRules, file: SourceFile, [head = '', ...rest]: readonly string[]): string {
  const binding = file.facts.imports[importBinding(file, head) ?? -1];
  if (!binding) return [head, ...rest].join('.');
  return [rules.moduleOf(binding), binding.name.replace(/^(?:default|\*)$/, ''), ...rest].filter(Boolean).join('.');
}

/** The constructors and fields of a class and of those above it. */
export function constructionOf(rules: CallRules, { program, hierarchy }: Graph, type: SymbolId): SymbolId[] {
  return [type, ...hierarchy.ancestors(type)]
    .filter((it) => program.fileOf(it).role !== 'prelude')
    .flatMap((it) => program.children(it))
    .filter((it) => {
      const { kind, name } = program.definition(it);
      return kind === 'constructor' || kind === 'field' || rules.constructors.test(name);
    });
}
