// TypeScript and JavaScript, with and without JSX.

import type { Handlers } from '../../extract/walker.ts';
import { FileFlag } from '../../facts/facts.ts';
import { ROOT, type SyntaxTree } from '../../syntax/tree.ts';
import type { Frontend } from '../frontend.ts';
import { assignmentHandlers } from './assignments.ts';
import { classHandlers } from './classes.ts';
import { type ComponentKind, keepScripts, readMarkup, scriptGrammar } from './components.ts';
import { expressionHandlers } from './expressions.ts';
import { functionHandlers } from './functions.ts';
import { readIndirectLoads } from './indirect-loads.ts';
import { jsdocHandlers } from './jsdoc.ts';
import { KINDS } from './kinds.ts';
import { literalHandlers } from './literals.ts';
import { markErasedImports, markListedExports, moduleHandlers } from './modules.ts';
import { objectHandlers } from './objects.ts';
import { hasOwnInstance } from './options.ts';
import { COMPONENT_REPAIRS, JAVASCRIPT_REPAIRS, TSX_REPAIRS, TYPESCRIPT_REPAIRS } from './repairs.ts';
import { statementHandlers } from './statements.ts';
import { TRANSFERS } from './transfers.ts';
import { readTypedTemplates } from './typed-templates.ts';
import { typeHandlers } from './types.ts';
import { variableHandlers } from './variables.ts';
import { ScriptWalker } from './walker.ts';

const TYPESCRIPT_HANDLERS: Handlers<ScriptWalker> = {
  ...assignmentHandlers,
  ...classHandlers,
  ...expressionHandlers,
  ...functionHandlers,
  ...literalHandlers,
  ...moduleHandlers,
  ...objectHandlers,
  ...statementHandlers,
  ...typeHandlers,
  ...variableHandlers,
};
const JAVASCRIPT_HANDLERS = { ...TYPESCRIPT_HANDLERS, ...jsdocHandlers };

/** The marks of ts-prune and knip. */
const KEEP_MARK = /(?:\/\/|\*)\s*(?:ts-prune-ignore-next|@lintignore)|\/\*\*\s*@public\s*\*\/\s*export\b/;

export const typescript: Frontend = {
  grammars: ['typescript'],
  kinds: KINDS,
  repairs: TYPESCRIPT_REPAIRS,
  refine: readTypedTemplates,
  walk: walkTypeScript,
  loadInspector: async () => (await import('./inspector.ts')).inspector,
};
export const tsx: Frontend = { ...typescript, grammars: ['tsx'], repairs: TSX_REPAIRS };
export const javascript: Frontend = {
  ...typescript,
  grammars: ['javascript'],
  repairs: JAVASCRIPT_REPAIRS,
  refine: (tree) => tree,
  walk: (tree) => walkScript(tree, JAVASCRIPT_HANDLERS),
};

export function component(kind: ComponentKind): Frontend {
  return {
    ...typescript,
    grammars: ['javascript', 'typescript', 'tsx'],
    chooseGrammar: (text) => scriptGrammar(kind, text),
    prepare: (text) => keepScripts(kind, text),
    repairs: COMPONENT_REPAIRS,
    walk(tree, text) {
      const isTyped = scriptGrammar(kind, text) !== 'javascript';
      const w = walkScript(
        tree,
        isTyped ? TYPESCRIPT_HANDLERS : JAVASCRIPT_HANDLERS,
        kind === 'vue' && hasOwnInstance(text),
      );
      readMarkup(w, kind, text);
      w.flags &= ~FileFlag.Global;
      if (isTyped) markErasedImports(w);
      restoreTypeExports(w, text);
      return w;
    },
    loadInspector: async () => (await import('./inspector.ts')).componentInspector(kind),
  };
}

function walkScript(tree: SyntaxTree, handlers: Handlers<ScriptWalker>, ownsInstance = false): ScriptWalker {
  const w = new ScriptWalker(tree, handlers, { transfers: TRANSFERS, keepMark: KEEP_MARK });
  w.declaresByAssigning = handlers === JAVASCRIPT_HANDLERS;
  w.hasOwnInstance = ownsInstance;
  w.visit(ROOT);
  readIndirectLoads(w);
  markListedExports(w);
  if (!w.isModule) w.flags |= FileFlag.Global;
  return w;
}

function walkTypeScript(tree: SyntaxTree, text: string): ScriptWalker {
  const w = walkScript(tree, TYPESCRIPT_HANDLERS);
  markErasedImports(w);
  if (tree.source !== text) restoreTypeExports(w, text);
  return w;
}

function restoreTypeExports(w: ScriptWalker, text: string): void {
  for (const binding of w.imports) if (text.startsWith('export type *', binding.start)) binding.kind = 'type';
}
