// The rules by which a change to Kotlin or Java is judged.
import { type Language, Op } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { whyBaseMaySupply } from '../contract/faults.ts';
import { type Call, type Form, NO_SPECIAL_CASES, takesAsMany, type ValidationRules } from '../contract/validation.ts';
import { judgeUnbound } from './unbound-names.ts';

const SMALL_BASES = {
  bases:
    /^(?:Enum|(?:Runtime|IO)?Exception|Error|Serializable|Cloneable|Comparable|(?:Auto)?Closeable|Flushable|Runnable)$/,
  members:
    /^(?:name|value|message|cause|compareTo|close|flush|run|equals|hashCode|toString|clone|\w+(?:Message|Cause|StackTrace|Suppressed))$/,
};
const LOMBOK_ACCESSOR = /^(?:get|set|is|with|builder$|toBuilder$)/;
const LOMBOK_CONSTRUCTOR = /Constructor$|^(?:Data|Value|Builder)$/;

const COMMON = {
  ...NO_SPECIAL_CASES,
  judgeUnbound,
  whyExportsAreOpen: (_, wasDeclared) => (wasDeclared ? undefined : 'it may be generated or inherited'),
  hasOpenWildcards: true,
  hasImplicitReceivers: true,
  writesDeclare: false,
  checksOverrides: 'marked',
  builtInMembers: ['equals', 'hashCode', 'toString', 'clone'],
  canOverride: takesAsMany,
  mustImplement({ program, texts }, type, member) {
    const { kind, start, nameStart, signatureEnd } = program.definition(type);
    if (kind !== 'class' || program.definition(member).kind !== 'method') return false;
    const { path, language } = program.fileOf(type);
    const isDelegating = language === 'kotlin' && /\sby\s/.test(texts.read(path).slice(nameStart, signatureEnd));
    return !isDelegating && !/\b(?:abstract|sealed|expect)\b/.test(texts.read(path).slice(start, nameStart));
  },
} satisfies Partial<ValidationRules>;

const JAVA: ValidationRules = {
  ...COMMON,
  whyMembersAreOpen(graph, line, name) {
    const usesLombok = graph.program.fileOf(line[0]!).facts.imports.some((it) => it.specifier.startsWith('lombok'));
    const doubt = usesLombok && LOMBOK_ACCESSOR.test(name) ? 'Lombok may generate it' : undefined;
    return whyBaseMaySupply(graph, line, name, SMALL_BASES) ?? doubt;
  },
  narrowsTypes: false,
  // The resolver binds a getter to the field that Lombok would read, and a name to a hidden namesake.
  isFallback({ program }, file, name, symbol) {
    const [home, definition] = [program.fileOf(symbol), program.definition(symbol)];
    if (home.language !== 'java') return false;
    return definition.name === name
      ? definition.visibility === 'private' && home !== file
      : definition.kind === 'field';
  },
  whyCallMayFit: whyOverloadMayBeInherited,
  hasBareCaseLabels: true,
  parameterModifier: /^final ?/,
  constructorCalls: [Op.Super, Op.Instance],
  unwrittenConstructor: 'empty',
  constructorsIn: javaConstructors,
  passesReceiver: (_graph, _file, _callee, { hasReceiver }) => hasReceiver,
  hasOnlyInterfaces: (header) => !/\bextends\b/.test(header),
};

const KOTLIN: ValidationRules = {
  ...COMMON,
  whyMembersAreOpen: (graph, line, name) => whyBaseMaySupply(graph, line, name, SMALL_BASES),
  hasWholeGrammar: () => false,
  narrowsTypes: true,
  constructorCalls: [Op.Super],
  unwrittenConstructor: 'unknown',
  passesReceiver: () => false,
  hasTrailingLambdas: true,
  asyncModifier: /\bsuspend\b/,
  // Overloads are told apart by the number of arguments alone, and names may have picked one from outside.
  whyCallMayFit: (graph, call) =>
    call.names.length > 0 && graph.program.definition(call.callee).kind !== 'class'
      ? 'an overload from outside may be meant'
      : whyOverloadMayBeInherited(graph, call),
  // A property stands for its accessors.
  namesSuppliedBy({ name, kind }) {
    const capitalised = name.charAt(0).toUpperCase() + name.slice(1);
    return kind === 'field' ? [name, `get${capitalised}`, `set${capitalised}`] : [name];
  },
};

export const validation = (language: Language) => (language === 'java' ? JAVA : KOTLIN);

/** A record's components are the parameters of one more. */
function javaConstructors({ program, texts }: Graph, type: SymbolId, written: Form[] | undefined): Form[] | undefined {
  const { decorators, nameStart, signatureEnd } = program.definition(type);
  if (decorators.some((it) => LOMBOK_CONSTRUCTOR.test(it))) return [];
  const parameters = program
    .children(type)
    .map((it) => program.definition(it))
    .flatMap(({ kind, start, name }) => (kind === 'field' && start < signatureEnd ? { name, flags: 0 } : []));
  if (parameters.length === 0) return written;
  const header = texts.read(program.fileOf(type).path).slice(nameStart, signatureEnd);
  return header.includes('...') ? [] : [{ signature: type, parameters, hasReceiver: false }, ...(written ?? [])];
}

function whyOverloadMayBeInherited(graph: Graph, { callee }: Call): string | undefined {
  const [{ kind, name }, type] = [graph.program.definition(callee), graph.evaluator.holderOf(callee)];
  if (kind !== 'method' || type === NO_SYMBOL) return undefined;
  return whyBaseMaySupply(graph, [type, ...graph.hierarchy.ancestors(type)], name, SMALL_BASES);
}
