// The parameter lists that a call may fit: those written for a function, and those a class gets without writing one.
import { type Expr, type Expressions, Op, ParameterFlag } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, type SymbolId } from '../../graph/resolve/program.ts';
import { positionalParameters, receiverParameter } from '../../graph/resolve/selection.ts';
import type { Arity, Form } from '../../languages/contract/validation.ts';
import { rulesOf } from './rules.ts';

/** Every overload of a function, or every constructor of a class. Empty if they are not all known. */
export function formsOf(graph: Graph, callee: SymbolId): Form[] {
  const { kind } = graph.program.definition(callee);
  if (kind === 'class' || kind === 'enum') return constructorsOf(graph, callee);
  const holdsFunction =
    (kind === 'variable' || kind === 'field') && rulesOf(graph.program.fileOf(callee)).checksFunctionValues;
  return isCallableKind(kind) || holdsFunction ? writtenForms(graph, [callee]) : [];
}

/** Undefined unless the symbol is one function. */
export function arityOf({ program }: Graph, symbol: SymbolId): Arity | undefined {
  const { expressions } = program.fileOf(symbol);
  const { value } = program.definition(symbol);
  if (expressions.op(value) !== Op.Function) return undefined;
  const flags = positionalParameters(expressions, value).map((it) => expressions.fieldFlags(it));
  const least = flags.filter((flag) => !(flag & (ParameterFlag.Optional | ParameterFlag.Rest))).length;
  const isOpen = flags.some((flag) => flag & ParameterFlag.Rest);
  return { count: flags.length, least, most: isOpen ? Number.POSITIVE_INFINITY : flags.length };
}

function constructorsOf(graph: Graph, callee: SymbolId): Form[] {
  const { program, hierarchy } = graph;
  const { unwrittenConstructor, constructorsIn } = rulesOf(program.fileOf(callee));
  const isInherited = unwrittenConstructor === 'inherited';
  const line = isInherited ? [callee, ...hierarchy.ancestors(callee)] : [callee];
  for (const type of line) {
    const written = program.children(type).filter((it) => program.definition(it).kind === 'constructor');
    const forms = constructorsIn(graph, type, written.length > 0 ? writtenForms(graph, written) : undefined, callee);
    if (forms) return forms;
    if (isInherited && hierarchy.hasOutsideBase(type)) return [];
  }
  const { kind, name } = program.definition(callee);
  const isPlain = kind === 'class' && name !== '' && unwrittenConstructor !== 'unknown';
  const isReadWhole = line.every((it) => program.fileOf(it).facts.gaps.length === 0);
  return isPlain && isReadWhole ? [{ signature: callee, parameters: [], hasReceiver: false }] : [];
}

function writtenForms({ program }: Graph, symbols: readonly SymbolId[]): Form[] {
  const forms = symbols.map((signature) => {
    const { expressions } = program.fileOf(signature);
    return functionsIn(expressions, program.definition(signature).value).map((form) => ({
      signature,
      parameters: positionalParameters(expressions, form).map((it) => ({
        name: expressions.name(it),
        flags: expressions.fieldFlags(it),
      })),
      hasReceiver: receiverParameter(expressions, form) !== undefined,
    }));
  });
  return forms.every((it) => it.length > 0) ? forms.flat() : [];
}

/** Empty if the value may be anything else. */
function functionsIn(expressions: Expressions, value: Expr): Expr[] {
  const forms: Expr[] = [];
  for (let rest = value; ; rest = expressions.left(rest)) {
    const isUnion = expressions.op(rest) === Op.Union;
    const form = isUnion ? expressions.right(rest) : rest;
    if (expressions.op(form) !== Op.Function) return [];
    forms.unshift(form);
    if (!isUnion) return forms;
  }
}
