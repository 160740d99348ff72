// Changing a signature in Kotlin and Java.
import { DefinitionFlag, type Language } from '@reforge/parser/internal';
import { usesOf } from '../../edit/references.ts';
import { headerOf, isInInterface } from '../../edit/rename/declarations.ts';
import { ownerAt } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { PARAM_TAG, POSITIONAL_ONLY, type SignatureRules } from '../contract/signatures.ts';

/** Types of one group may be converted to one another. */
const GROUPS = [/^(?:byte|short|char|int|long|float|double|Integer|Character)$/i, /^boolean$/i, /^String$/, /\[\]$/];
const ABOVE_ALL = /^(?:Object|Any|Number|CharSequence|Comparable|Serializable|Cloneable|[A-Z]\w?)$/;

const COMMON = {
  ...POSITIONAL_ONLY,
  plainDecorators:
    /(?:^|\.)(?:Override|Deprecated|Suppress\w*|SafeVarargs|Nullable|Non[nN]ull|NotNull|Check\w+|CanIgnoreReturnValue|VisibleForTesting|Jvm(?:Static|Name|Synthetic|Overloads)|Throws|Synchronized|OptIn|Experimental\w+|PublishedApi|Composable|Transactional|NullMarked|\w+Thread)$/,
  areDisjoint(a, b) {
    const names = [a, b].map((it) => it.replace(/<.*>|\?$/g, ''));
    const [ours, theirs] = names.map((name) => GROUPS.findIndex((it) => it.test(name)));
    return ours !== theirs && !names.some((it) => ABOVE_ALL.test(it));
  },
  docTags: [PARAM_TAG],
  doubtAbout: (graph, symbol) =>
    isFunctional(graph, symbol) && mayMeetLambda(graph, graph.program.parent(symbol))
      ? 'a lambda may implement its interface'
      : undefined,
} satisfies Partial<SignatureRules>;

const JAVA: SignatureRules = {
  ...COMMON,
  write: ({ name, type }) => type && `${type} ${name}`,
  whyFixed: (graph, symbol) => (/\bnative\s/.test(headerOf(graph, symbol)) ? 'is native' : undefined),
};

const KOTLIN: SignatureRules = {
  ...COMMON,
  nameArgument: (name, value) => `${name} = ${value}`,
  defaults: 'anywhere',
  takesLambda: (type) => type?.includes('->') ?? false,
  inheritsDefaults: true,
  write: ({ name, type, default: value }) => type && `${name}: ${type}${value === undefined ? '' : ` = ${value}`}`,
  whyFixed(graph, symbol) {
    const { program } = graph;
    const isConstructor = program.definition(symbol).kind === 'constructor';
    const { start, nameStart } = program.definition(isConstructor ? program.parent(symbol) : symbol);
    const modifiers = graph.texts.read(program.fileOf(symbol).path).slice(start, nameStart);
    const modifier = /\b(?:operator|infix|external|data|value|annotation)(?=\s)/.exec(modifiers)?.[0];
    return modifier && `is marked ${modifier}, so the language itself depends on its parameters`;
  },
};

export const signatures = (language: Language) => (language === 'java' ? JAVA : KOTLIN);

/** Whether it is the only abstract method of an interface that a lambda can stand for. */
function isFunctional(graph: Graph, method: SymbolId): boolean {
  const { program, hierarchy } = graph;
  const isAbstract = (it: SymbolId) => (program.definition(it).flags & DefinitionFlag.Abstract) !== 0;
  if (!isInInterface(graph, method) || !isAbstract(method)) return false;
  const type = program.parent(method);
  if (program.fileOf(type).language === 'kotlin') return /\bfun\s+interface\b/.test(headerOf(graph, type));
  const asked = [type, ...hierarchy.ancestors(type)].flatMap((it) => program.children(it)).filter(isAbstract);
  return new Set(asked.map((it) => program.definition(it).name)).size === 1;
}

/** Whether there may be a lambda in a declaration that names the interface, or uses something that does. */
function mayMeetLambda(graph: Graph, type: SymbolId): boolean {
  const { program, texts, hierarchy } = graph;
  const naming = [
    type,
    ...hierarchy.descendants(type).filter((it) => program.definition(it).kind === 'interface'),
  ].flatMap((it) => usesOf(graph, it));
  const owners = naming
    .map(({ file, reference }) => ownerAt(file, file.facts.references.owner(reference)))
    .filter((it) => it !== NO_SYMBOL);
  const callees = owners.map((it) => (program.definition(it).kind === 'constructor' ? program.parent(it) : it));
  return [...naming, ...callees.flatMap((it) => usesOf(graph, it))].some(({ file, reference }) => {
    const { start = 0, end = undefined } = file.facts.definitions[file.facts.references.owner(reference)] ?? {};
    return file.language === 'kotlin' || /->|::/.test(texts.read(file.path).slice(start, end));
  });
}
