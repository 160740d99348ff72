// Decides whether a key of an object, of a type or of a tag is the member that is renamed.

import { EMPTY } from '@reforge/parser/internal';
import { folderOf, joinPath, withoutExtension } from '../../../base/paths.ts';
import { referencesByOffset } from '../../../edit/references.ts';
import { type Decision, meaningOf } from '../../../edit/rename/decision.ts';
import { regionAt } from '../../../edit/rename/regions.ts';
import type { Rename } from '../../../edit/rename/rename.ts';
import type { Graph } from '../../../graph/graph.ts';
import { staysInSight } from '../../../graph/literal-uses.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { symbolsValue, UNKNOWN_VALUE, type Value } from '../../../graph/resolve/values.ts';
import type { Key } from '../../contract/renaming.ts';
import { mayMockLiteral } from './literals.ts';

export function decideKey(rename: Rename, file: SourceFile, { offset, role, owner }: Key): Decision {
  const { subject, instances, draft } = rename;
  const { graph, name } = subject;
  const half = role === 'key' ? 'whole' : 'key';
  if (!subject.isMember) {
    if (owner?.kind === 'literal' && owner.mocked !== undefined) return decideMock(rename, file, owner.mocked, half);
    return owner === undefined && isProp(rename, file)
      ? { doubt: 'an attribute may set this prop', concern: 'lookup' }
      : undefined;
  }
  if (name.startsWith('#') || file.facts.exports.some(({ start }) => start === offset)) return undefined;
  const expected =
    owner?.kind === 'literal'
      ? graph.evaluator.evaluate(file, owner.expected)
      : owner?.kind === 'tag'
        ? propsOf(rename, file, owner.name)
        : UNKNOWN_VALUE;
  const meaning = expected ? meaningOf(subject, file, expected) : 'other';
  if (meaning !== 'unknown') return meaning === 'ours' ? { rename: half } : undefined;

  if (mayMockLiteral(rename, file)) return { doubt: 'a mock of its object may have the name', concern: 'lookup' };
  // No other object can stand in for one that is never handed on, nor that for another.
  const entry = file.facts.definitions.findIndex(({ nameStart }) => nameStart === offset);
  if (entry >= 0 && staysInSight(graph, file.firstSymbol + entry)) return undefined;
  if (!subject.some((_, it) => !staysInSight(graph, it))) return undefined;

  // What `toJSON` gives is plain data, whose keys are meant to stay.
  const region = regionAt(file, offset);
  const isOutput = region >= 0 && graph.program.definition(region).name === 'toJSON';
  const isNear = !subject.isPrivate && !isOutput && (instances?.isSuppliedBy(file, offset) ?? true);
  const isRequired = !subject.some((_, symbol) => isOptional(graph, symbol));
  if (owner?.kind !== 'type') {
    const reason = isNear ? 'a key of an object that may stand in for its owner' : undefined;
    return { reason, half, clearedBy: isRequired ? 'anywhere' : 'here' };
  }
  // Where either type may lack the member, one fits the other whatever the two are called.
  const areRequired = isRequired && draft.textOf(file.path)[offset + name.length] !== '?';
  const reason = isNear ? 'a member of a type that may stand in for its owner' : undefined;
  return { reason, half, clearedBy: areRequired ? 'compiled' : 'nothing' };
}

/** The type of a component's first parameter. Undefined for an element of the page, which takes no object of ours. */
function propsOf({ subject }: Rename, file: SourceFile, tag: number): Value | undefined {
  const { evaluator } = subject.graph;
  const reference = referencesByOffset(file).get(tag);
  const component = symbolsValue(subject.boundAt(file, tag));
  if (component)
    return evaluator.parameterOf(component, 0, { file, args: EMPTY, typeArguments: EMPTY, bindings: undefined });
  const isOutside =
    reference !== undefined &&
    /^(?:outside|opaque)$/.test(evaluator.evaluate(file, file.facts.references.expr(reference)).kind);
  return isOutside || /[a-z]/.test(subject.graph.texts.read(file.path)[tag]!) ? undefined : UNKNOWN_VALUE;
}

/** Svelte's `export let` declares a prop, which the files that import the component set by an attribute. */
function isProp({ subject }: Rename, file: SourceFile): boolean {
  const { graph } = subject;
  return subject.some(({ kind, visibility }, symbol) => {
    const home = graph.program.fileOf(symbol);
    const isExported = kind === 'variable' && visibility !== 'private' && graph.program.parent(symbol) === NO_SYMBOL;
    return isExported && home.path.endsWith('.svelte') && graph.importEdges(file).some(({ to }) => to === home);
  });
}

/** The object that `jest.mock` puts in place of a module has the names of that module's exports. */
function decideMock({ subject }: Rename, file: SourceFile, specifier: string, half: 'whole' | 'key'): Decision {
  const { graph } = subject;
  const isRelative = specifier.startsWith('.');
  const stem = joinPath(folderOf(file.path), specifier).replace(/\.[cm]?[jt]sx?$/, '');
  const modules = graph.files.flatMap((other) => {
    if (isRelative) return [stem, `${stem}/index`].includes(withoutExtension(other.path)) ? other : [];
    const target = graph.importTargets(other)[other.facts.imports.findIndex((it) => it.specifier === specifier)];
    return other.project === file.project && target?.kind === 'files' ? target.files : [];
  });
  const meanings = [...new Set(modules)].map((it) =>
    meaningOf(subject, file, graph.evaluator.resolverOf(it).moduleOf(it)),
  );
  if (meanings.includes('ours')) return { rename: half };
  const isUnresolved = modules.length === 0 && /^[.~#]|^@\//.test(specifier);
  return isUnresolved || meanings.includes('unknown')
    ? { doubt: 'a mock of a module has the name', concern: 'lookup' }
    : undefined;
}

/** TypeScript's `name?: type`. */
export function isOptional({ program, texts }: Graph, member: SymbolId): boolean {
  const { name, nameStart } = program.definition(member);
  return texts.read(program.fileOf(member).path)[nameStart + name.length] === '?';
}
