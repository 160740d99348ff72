// Looks a member up in one of a prelude's types.
import { Want } from '@reforge/parser/internal';
import type { SourceFile } from './program.ts';
import type { Evaluation } from './resolver.ts';
import { symbolsOf, symbolsValue, type Value } from './values.ts';

export function builtinMember(evaluation: Evaluation, from: SourceFile, type: string, name: string): Value | undefined {
  const [holder] = symbolsOf(evaluation.builtin(from, type, Want.Type));
  return symbolsValue(evaluation.program.children(holder!, name));
}
