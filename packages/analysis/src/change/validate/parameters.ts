// The parameter lists that a call may fit: those written for a function, and those a class gets without writing one.
import { type Expr, type Expressions, Op, ParameterFlag } from '@reforge/parser';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, type SymbolId } from '../../graph/resolve/program.ts';
import { positionalParameters, receiverParameter } from '../../graph/resolve/selection.ts';

export interface Parameter {
  name: string;
  /** A sum of `ParameterFlag`s. */
  flags: number;
}

export interface Form {
  /** The definition that gives the parameters. */
  signature: SymbolId;
  parameters: Parameter[];
  hasReceiver: boolean;
}

/** Every overload of a function, or every constructor of a class. Empty if they are not all known. */
export function formsOf(graph: Graph, callee: SymbolId): Form[] {
  const { kind } = graph.program.definition(callee);
  if (kind === 'class' || kind === 'enum') return constructorsOf(graph, callee);
  // The parameters of Python's `Callable` are not read, and anything may be assigned to it.
  const holdsFunction = (kind === 'variable' || kind === 'field') && graph.program.fileOf(callee).language !== 'python';
  return isCallableKind(kind) || holdsFunction ? writtenForms(graph, [callee]) : [];
}

/** Undefined unless the symbol is one function. */
export function arityOf(
  { program }: Graph,
  symbol: SymbolId,
): { count: number; least: number; most: number } | undefined {
  const { expressions } = program.fileOf(symbol);
  const { value } = program.definition(symbol);
  if (expressions.op(value) !== Op.Function) return undefined;
  const flags = positionalParameters(expressions, value).map((it) => expressions.fieldFlags(it));
  const least = flags.filter((flag) => !(flag & (ParameterFlag.Optional | ParameterFlag.Rest))).length;
  const isOpen = flags.some((flag) => flag & ParameterFlag.Rest);
  return { count: flags.length, least, most: isOpen ? Number.POSITIVE_INFINITY : flags.length };
}

function isDataClass({ program }: Graph, type: SymbolId): boolean {
  const { decorators } = program.definition(type);
  return decorators.length === 1 && /^(?:dataclasses\.)?dataclass$/.test(decorators[0]!);
}

function constructorsOf(graph: Graph, callee: SymbolId): Form[] {
  const { program, hierarchy } = graph;
  const { language } = program.fileOf(callee);
  const isInherited = language === 'python' || language === 'typescript' || language === 'javascript';
  const line = isInherited ? [callee, ...hierarchy.ancestors(callee)] : [callee];
  const implicit = (parameters: Parameter[]) => ({ signature: callee, parameters, hasReceiver: false });
  for (const type of line) {
    const members = program.children(type).map((it) => ({ symbol: it, ...program.definition(it) }));
    const { decorators, nameStart, signatureEnd } = program.definition(type);
    const constructors = members.filter((it) => it.kind === 'constructor').map((it) => it.symbol);
    const header = graph.texts.read(program.fileOf(type).path).slice(nameStart, signatureEnd);
    // Each of these brings a constructor that is not written as one.
    const isGenerated =
      language === 'python'
        ? decorators.length > 0
        : decorators.some((it) => /Constructor$|^(?:Data|Value|Builder)$/.test(it));
    const components =
      language === 'java' ? members.filter((it) => it.kind === 'field' && it.start < signatureEnd) : [];
    if (members.some(({ name, kind }) => name === '__new__' || (name === '__init__' && kind === 'field'))) return [];
    if (isGenerated && language !== 'python') return [];
    if (components.length > 0) {
      const canonical = implicit(components.map(({ name }) => ({ name, flags: 0 })));
      return header.includes('...') ? [] : [canonical, ...writtenForms(graph, constructors)];
    }
    if (constructors.length > 0) return writtenForms(graph, constructors);
    if (isGenerated) return dataClassFields(graph, line).map(implicit);
    if (isInherited && (hierarchy.hasOutsideBase(type) || /\bmetaclass\b|\bextends [\w.]+\(/.test(header))) return [];
  }
  const { kind, name } = program.definition(callee);
  const isPlain = kind === 'class' && name !== '' && (isInherited || language === 'java');
  return isPlain && line.every((it) => program.fileOf(it).facts.gaps.length === 0) ? [implicit([])] : [];
}

/** One list, or none where an option or a base could change it. */
function dataClassFields(graph: Graph, line: readonly SymbolId[]): Parameter[][] {
  const { program, hierarchy } = graph;
  const fields = new Map<string, Parameter>();
  for (const type of line.toReversed()) {
    const { start, end } = program.definition(type);
    const text = graph.texts.read(program.fileOf(type).path);
    const isPlain = isDataClass(graph, type) && !/kw_only|\binit ?=|\bmetaclass\b/i.test(text.slice(start, end));
    if (!isPlain || hierarchy.hasOutsideBase(type)) return [];
    for (const member of program
      .children(type)
      .map((it) => program.definition(it))
      .sort((a, b) => a.start - b.start)) {
      const { name, kind, nameStart } = member;
      const declaration = text.slice(nameStart + name.length, member.end);
      if (kind !== 'field' || text[nameStart - 1] === '.' || !/^\s*:(?!.*\bClassVar\b)/.test(declaration)) continue;
      // A default may also be inherited, as a class attribute.
      const isOptional = declaration.includes('=') || fields.get(name)?.flags;
      fields.set(name, { name, flags: isOptional ? ParameterFlag.Optional : 0 });
    }
  }
  return [[...fields.values()]];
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
