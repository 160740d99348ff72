// Which methods an outside base may be calling, when nothing is known of that base.
import { DefinitionFlag, type Language } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import type { Graph } from '../graph/graph.ts';
import type { SymbolId } from '../graph/resolve/program.ts';

const LIKE_A_HOOK = /^(?:on|before|after|pre|post|do|handle|visit|enter|exit)(?:[A-Z_]|$)/;
/** Marking overrides is a habit once so many are marked, and this share of all that are known. */
const MIN_MARKED = 10;
const MIN_MARKED_SHARE = 0.9;

/** Whether the code shows that a method is the repository's own idea. It is then only in doubt. */
export function isNoHook(graph: Graph, method: SymbolId): boolean {
  const { program, evaluator, hierarchy } = graph;
  const { name, kind, flags } = program.definition(method);
  if (kind !== 'method') return false;
  const isDeclaration = (it: SymbolId) =>
    (program.definition(it).flags & (DefinitionFlag.Abstract | DefinitionFlag.Override)) === DefinitionFlag.Abstract &&
    program.definition(evaluator.holderOf(it)).kind === 'interface';
  const file = program.fileOf(method);
  const isHabit = !graph.isDynamic(file) && marksOverrides(graph)(file.language);
  if (isHabit && !(flags & DefinitionFlag.Override)) return true;
  if (LIKE_A_HOOK.test(name)) return false;
  return isDeclaration(method) || (hierarchy.isOverride(method) && hierarchy.overridden(method).some(isDeclaration));
}

const marksOverrides = derived(({ files, program, hierarchy }: Graph) =>
  memoize((language: Language) => {
    const methods = files
      .filter((it) => it.language === language && it.role === 'source')
      .flatMap((it) => program.symbolsIn(it))
      .filter((it) => program.definition(it).kind === 'method');
    const isMarked = (it: SymbolId) => program.definition(it).flags & DefinitionFlag.Override;
    const marked = methods.filter(isMarked).length;
    if (marked < MIN_MARKED) return false;
    return marked >= MIN_MARKED_SHARE * methods.filter((it) => isMarked(it) || hierarchy.isOverride(it)).length;
  }),
);
