// The rules by which a change to Python is judged.
import { ParameterFlag, TOP_LEVEL } from '@reforge/parser/internal';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, lineOf, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { type SyntaxFault, whyBaseMaySupply } from '../contract/faults.ts';
import {
  type Form,
  isCalledOnType,
  NO_SPECIAL_CASES,
  type Parameter,
  type ValidationRules,
} from '../contract/validation.ts';
import { judgeUnbound } from './unbound-names.ts';

const SMALL_BASES = {
  bases: /^(?:Enum|Flag|NamedTuple|ABC|Generic|Protocol|object|(?:Base)?Exception|(?:Type|Value|Runtime)?Error)$/,
  members: /^(?:__\w+__|name|value|count|index|args|message|with_traceback|add_note)$/,
};
const CATCH_ALLS = ['__getattr__', '__getattribute__'];
const TRIES_IMPORT =
  /^([ \t]*)try:.*\r?\n(?:(?:\1[ \t].*)?\r?\n)*\1except(?:\s*:|.*\b(?:ImportError|ModuleNotFoundError|Exception)\b)/gm;
/** Decorators that leave the parameters as they are. */
export const TRANSPARENT =
  /(?:^|\.)(?:staticmethod|classmethod|abstractmethod|overload|override|final|cache|lru_cache|wraps|deprecated|(?:async)?contextmanager|no_type_check|dataclass)$/;

const RULES: ValidationRules = {
  ...NO_SPECIAL_CASES,
  judgeUnbound,
  shapes: { whyKeyMayBeMissing: () => undefined },
  sharesGlobals: true,
  faultsIn: (comparison, file) => ({ syntax: emptyBlocks(comparison, file) }),
  whyImportMayFail({ texts }, { path }, { start }) {
    const blocks = [...texts.read(path).matchAll(TRIES_IMPORT)];
    return blocks.some((it) => it.index < start && start < it.index + it[0].length)
      ? 'the import is in a try block'
      : undefined;
  },
  whyExportsAreOpen({ facts: { definitions, imports, names } }, wasDeclared) {
    if (definitions.some(({ name, parent }) => parent === TOP_LEVEL && name === '__getattr__'))
      return 'the module has a __getattr__';
    if (wasDeclared) return undefined;
    if (imports.some(({ name }) => name === '*')) return 'a star import may supply it';
    return names.includes('globals') || names.includes('modules') ? 'the module may set names at run time' : undefined;
  },
  whyMembersAreOpen: (graph, line, name) =>
    line.some((type) => CATCH_ALLS.some((it) => graph.evaluator.ownMembers(type, it).length > 0))
      ? 'its class has a __getattr__'
      : whyBaseMaySupply(graph, line, name, SMALL_BASES),
  hasOpenWildcards: true,
  hasImplicitReceivers: false,
  narrowsTypes: true,
  writesDeclare: true,
  constructorCalls: [],
  unwrittenConstructor: 'inherited',
  constructorsIn,
  passesReceiver: isCalledOnType,
  parameterModifier: /^\*+/,
  asyncModifier: /\basync\b/,
  // The parameters of a `Callable` are not read, and anything may be assigned to it.
  checksFunctionValues: false,
  whyCallMayFit({ program }, { callee, signature }) {
    const decorators = [callee, signature].flatMap((it) => program.definition(it).decorators);
    const decorator = decorators.find((it) => !TRANSPARENT.test(it));
    return decorator && `@${decorator} may change the parameters`;
  },
  // An ignore comment that lists codes counts only if one is about calls.
  expectedError: /(?:type|pyright): ignore(?!\[(?![^\]]*(?:[cC]all|misc)))|[rR]aises\w*\(\s*TypeError/,
  checksOverrides: 'none',
  canOverride: (own, asked) => own.least <= asked.least && own.most >= asked.count,
  mustImplement: ({ program }, type, member) =>
    program.definition(type).kind === 'class' && program.definition(member).kind === 'method',
  mayStayAbstract: true,
};

export const validation = () => RULES;

function constructorsIn(graph: Graph, type: SymbolId, written: Form[] | undefined, callee: SymbolId) {
  const { program, texts } = graph;
  const members = program.children(type).map((it) => program.definition(it));
  if (members.some(({ name, kind }) => name === '__new__' || (name === '__init__' && kind === 'field'))) return [];
  if (written) return written;
  const { decorators, nameStart, signatureEnd } = program.definition(type);
  if (decorators.length > 0) return dataClassForms(graph, callee);
  return /\bmetaclass\b/.test(texts.read(program.fileOf(type).path).slice(nameStart, signatureEnd)) ? [] : undefined;
}

/** One list, or none where an option or a base could change it. */
function dataClassForms({ program, hierarchy, texts }: Graph, callee: SymbolId): Form[] {
  const fields = new Map<string, Parameter>();
  for (const type of [callee, ...hierarchy.ancestors(callee)].reverse()) {
    const { start, end, decorators } = program.definition(type);
    const text = texts.read(program.fileOf(type).path);
    const isPlain =
      /^(?:dataclasses\.)?dataclass$/.test(decorators.join()) &&
      !/kw_only|\binit ?=|\bmetaclass\b/i.test(text.slice(start, end));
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
  return [{ signature: callee, parameters: [...fields.values()], hasReceiver: false }];
}

/** The grammar lets a function or class go without a body, as when its last member was deleted. */
function emptyBlocks(comparison: Comparison, file: SourceFile): SyntaxFault[] {
  if (!comparison.changed.has(file.path) || file.facts.gaps.some(({ reason }) => reason === 'syntax')) return [];
  const firstIn = (graph: Graph, { facts, path }: SourceFile) =>
    facts.definitions.find(({ kind, nameStart, end }) => {
      if (kind !== 'class' && !isCallableKind(kind)) return false;
      const code = graph.texts
        .read(path)
        .slice(nameStart, end)
        .replace(/^[ \t]*#.*/gm, '')
        .trimEnd();
      return code.endsWith(':') && !code.slice(code.lastIndexOf('\n') + 1).includes('#');
    });
  const empty = firstIn(comparison.after, file);
  const old = comparison.oldFile(file);
  if (!empty || (old && firstIn(comparison.before, old))) return [];
  return [{ file: file.path, line: lineOf(file, empty.nameStart), reason: `${empty.name} has no body` }];
}
