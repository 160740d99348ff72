// The interfaces whose members are worth judging. Most describe data from elsewhere, and say what it has, read or not.
import { isListing } from '@reforge/parser/internal';
import { memoizeIn } from '../../base/collections.ts';
import { usesOf } from '../../edit/references.ts';
import { textOf } from '../../edit/rename/declarations.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { around, type Field } from '../contract/fields.ts';

/** A rest pattern, or the whole object anywhere but where it is declared or taken apart. */
const PASSES_PROPS_ON =
  /\.\.\.\w+,?\s*\}\s*(?::|\)\s*=>|,\s*\w*[rR]ef\b|=\s)|\.\.\.(?:this\.)?\$?props\b|(?<!\}\s*=\s*(?:this\.)?|\bsuper\()\bprops\b(?!\s*(?:[.:=(]|\?[.:]|(?:,\s*\w+)?\)\s*=>))/;
/** The framework reads these, or the type only allows them. */
const RESERVED_PROPS = /^(?:key|ref|children|params|searchParams|modelValue|\w*Modifiers)$/;
const HOOK_RESULT = /^Use\w+(?:Return|Result)(?:Type|Value)?$/;
const SETTINGS = /(?:Options|Opts|Params|Args|Config|State|Context)$/;

export function ofInterface(graph: Graph, symbol: SymbolId, type: SymbolId): Field | undefined {
  const { program, hierarchy } = graph;
  const home = program.fileOf(symbol);
  const { name } = program.definition(symbol);
  if (home.path.endsWith('.d.ts') || hierarchy.children(type).length > 0) return undefined;
  switch (purposeOf(graph, type)) {
    case 'props': {
      if (RESERVED_PROPS.test(name)) return undefined;
      const imports = (file: SourceFile) => graph.importEdges(file).some(({ to }) => to === home);
      return {
        form: 'field',
        isOnlyCarried: true,
        obstacle: 'whatever renders the component may pass it',
        meaningIn: (file) => (file === home ? 'read' : imports(file) ? 'write' : 'unrelated'),
      };
    }
    case 'result':
      return { form: 'field', obstacle: 'the code that makes the object gives it a value, which must go too' };
    case 'settings':
      return /^(?:readonly )?\w+\?/.test(textOf(graph, symbol))
        ? { form: 'field', doubt: 'it may describe data from elsewhere', meaningIn: () => 'read' }
        : undefined;
    default:
      return undefined;
  }
}

/** `result`: what a hook returns, or a context holds. Of `settings`, a member counts only if nothing has its name. */
const purposeOf = memoizeIn((graph: Graph, type: SymbolId): 'props' | 'result' | 'settings' | undefined => {
  const home = graph.program.fileOf(type);
  const { name } = graph.program.definition(type);
  const uses = usesOf(graph, type).filter(({ use }) => !isListing(use));
  const before = uses.map((it) => around(graph, it).before);
  if (uses.length === 0 || before.some((it) => /\bkeyof\s+$/.test(it))) return undefined;
  if (HOOK_RESULT.test(name) || before.some((it) => /\bcreateContext<\s*$/.test(it))) return 'result';
  if (name.endsWith('Props')) {
    const code = graph.texts.read(home.path).replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '');
    return uses.every(({ file }) => file === home) && !PASSES_PROPS_ON.test(code) ? 'props' : undefined;
  }
  return SETTINGS.test(name) && !before.some((it) => /(?:\bas\s+|Promise<)$/.test(it)) ? 'settings' : undefined;
});
