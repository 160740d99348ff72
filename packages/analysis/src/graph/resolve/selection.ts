// Chooses among definitions that share a name.
import { type Expr, type Expressions, Op, ParameterFlag, Want } from '@reforge/parser/internal';
import { isCallableKind, isTypeKind, type Program, type SymbolId } from './program.ts';
import type { Semantics } from './resolver.ts';

export function selectNamesakes(
  program: Program,
  semantics: Semantics,
  symbols: readonly SymbolId[],
  want: number,
): readonly SymbolId[] {
  const isStrict = semantics.separatesCallables;
  if (want === Want.Any || (symbols.length < 2 && !isStrict)) return symbols;
  const fitting = symbols.filter((symbol) => {
    const { kind } = program.definition(symbol);
    if (want === Want.Type) return isTypeKind(kind) || kind === 'module';
    if (want !== Want.Value && want !== Want.Assigned) return kind !== 'field' && kind !== 'variable';
    return isStrict || semantics.hasOverloads ? !isCallableKind(kind) : kind !== 'interface' && kind !== 'type';
  });
  if (fitting.length === 0) return isStrict ? fitting : symbols;
  if (want < 0 || !semantics.hasOverloads || fitting.length === 1) return fitting;
  const callable = fitting.filter((symbol) => takesArguments(program, symbol, want));
  return callable.length > 0 ? callable : fitting;
}

/** True unless the symbol is a function that cannot be called with that many. */
export function takesArguments(program: Program, symbol: SymbolId, count: number): boolean {
  const { expressions } = program.fileOf(symbol);
  const { value } = program.definition(symbol);
  return expressions.op(value) !== Op.Function || fitsArity(expressions, value, count);
}

export function fitsArity(expressions: Expressions, signature: Expr, count: number): boolean {
  const flags = positionalParameters(expressions, signature).map((parameter) => expressions.fieldFlags(parameter));
  const required = flags.filter((flag) => (flag & ~ParameterFlag.Named) === 0).length;
  return count >= required && (count <= flags.length || flags.some((flag) => flag & ParameterFlag.Rest));
}

export function positionalParameters(expressions: Expressions, signature: Expr): Expr[] {
  return expressions.parameters(signature).filter((it) => !(expressions.fieldFlags(it) & ParameterFlag.Receiver));
}

/** The `Field` of an extension's receiver. */
export function receiverParameter(expressions: Expressions, signature: Expr): Expr | undefined {
  if (expressions.op(signature) !== Op.Function) return undefined;
  return expressions.parameters(signature).find((it) => expressions.fieldFlags(it) & ParameterFlag.Receiver);
}
