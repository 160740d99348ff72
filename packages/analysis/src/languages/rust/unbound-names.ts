// Whether a name that no scope of a Rust crate has is a fault. A macro can declare any name, and read any word.
import { Use, Want } from '@reforge/parser/internal';
import { isTypeKind } from '../../graph/resolve/program.ts';
import { wildcardScope } from '../contract/faults.ts';
import type { ValidationRules } from '../contract/validation.ts';
import { ALWAYS_IN_SCOPE } from './outside.ts';

const PRELUDE = /^(?:drop|size_of(?:_val)?|align_of(?:_val)?|self|Self|super|crate|f16|f128)$/;
/** A macro that is called where items stand. */
const ITEM_MACRO = /^(?!macro_rules)[\w:]+!|\b(?:include|lazy_static|thread_local|cfg_if|bitflags)!/m;

export const judgeUnbound: ValidationRules['judgeUnbound'] = (graph, { file, name, offset, use, clue }) => {
  const text = graph.texts.read(file.path);
  const next = text.slice(offset + name.length, offset + name.length + 2);
  if (PRELUDE.test(name) || ALWAYS_IN_SCOPE.has(name)) return undefined;
  if (use === Use.Decorator || next.startsWith('!') || isInMacro(text, offset)) return undefined;
  // As in `Future<Output: Send>`.
  if (/^:(?!:)/.test(next)) return undefined;
  const isDerived = file.facts.definitions.some(
    (it) => isTypeKind(it.kind) && it.decorators.length > 0 && name !== it.name && name.includes(it.name),
  );
  if (isDerived && clue !== 'was bound' && clue !== 'misspelt') return undefined;
  // The head of a path may be a crate, and a pattern binds the names that mean nothing else.
  if (/^[a-z_]/.test(name) && next === '::' && clue !== 'known elsewhere') return undefined;
  if (graph.evaluator.builtin(file, name, Want.Any) && !clue) return undefined;
  if (graph.projects.some((it) => it.dependencies.some((d) => d.name.replaceAll('-', '_') === name))) return undefined;
  const { files: opened, isOpen } = wildcardScope(graph, file);
  const isSlip = clue === 'was bound' || clue === 'misspelt';
  if (isOpen) return isSlip ? { doubt: 'a glob import may supply it' } : undefined;
  if (opened.some(({ path }) => ITEM_MACRO.test(graph.texts.read(path))))
    return isSlip ? { doubt: 'a macro may declare it' } : undefined;
  const mayBeDerived = !isSlip && (next === '::' || /^[A-Z]/.test(name)) && clue !== 'known elsewhere';
  return { doubt: mayBeDerived ? 'a derive or an attribute may declare it' : undefined };
};

/** Or in an attribute, or a comment. */
function isInMacro(text: string, offset: number): boolean {
  if (text.slice(text.lastIndexOf('\n', offset) + 1, offset).includes('//')) return true;
  for (let [at, depth] = [offset, 0]; at >= 0; at--) {
    if (')]}'.includes(text[at]!)) depth++;
    else if (!'([{'.includes(text[at]!)) continue;
    else if (depth > 0) depth--;
    else if (/(?:\w!\s*\w*\s*|#!?)$/.test(text.slice(Math.max(at - 60, 0), at))) return true;
  }
  return false;
}
