// Follows a name through a file that only passes it on.
import { type Expr, Op, Use } from '@reforge/parser/internal';
import { importBinding } from '../../../edit/loading/places.ts';
import { usesOf } from '../../../edit/references.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { OPAQUE, optionsOf, UNKNOWN_VALUE } from '../../../graph/resolve/values.ts';
import type { Origin } from '../../contract/rewiring.ts';
import { DECLARATION } from '../extensions.ts';
import { exportsByName } from '../script-module.ts';

/** Such a file gives what it passes on another meaning. */
const BOUNDARY = /^['"]use (?:client|server)['"]/m;
const REQUIRED_MEMBER = /^[\w$]+\s*[:=]\s*require\([^)]*\)\.[\w$]+;?$/;

export function sourceOf(graph: Graph, { file, name }: Origin): Origin | undefined {
  if (name === '' || BOUNDARY.test(graph.texts.read(file.path))) return undefined;
  const exports = exportsByName(file.facts);
  const own = exports.get(name);
  if (own)
    return own.length === 1 && !isReassigned(graph, file, name) ? importBehind(graph, file, own[0]!.value) : undefined;
  if (name === 'default') return undefined;
  const offering = (exports.get('*') ?? [])
    .flatMap(({ value }) => importBehind(graph, file, value) ?? [])
    .filter((it) => it.name === '' && offers(graph, it.file, name));
  return offering.length === 1 ? { file: offering[0]!.file, name } : undefined;
}

function isReassigned(graph: Graph, file: SourceFile, name: string): boolean {
  return graph.program.topLevel(file, name).some((it) => usesOf(graph, it).some(({ use }) => use === Use.Write));
}

function offers({ evaluator }: Graph, file: SourceFile, name: string): boolean {
  if (exportsByName(file.facts).has(name)) return true;
  const module = evaluator.resolverOf(file).moduleOf(file);
  const member = module.kind === 'module' ? module.member(name, 0) : undefined;
  return member !== undefined && optionsOf(member).every((it) => it !== OPAQUE && it !== UNKNOWN_VALUE);
}

/** A path into another package, or to one of several files for different platforms, is not for others to write. */
function importBehind(graph: Graph, file: SourceFile, value: Expr): Origin | undefined {
  const { expressions, facts } = file;
  const op = expressions.op(value);
  if (op === Op.Definition) {
    const { value: inner, kind, nameStart, end } = facts.definitions[expressions.definitionIndex(value)]!;
    // `exports.total = require('./cart').total`
    const isRequired = kind === 'variable' && REQUIRED_MEMBER.test(graph.texts.read(file.path).slice(nameStart, end));
    return isRequired ? importBehind(graph, file, inner) : undefined;
  }
  if (op === Op.Member) {
    const module = importBehind(graph, file, expressions.object(value));
    return module?.name === '' ? { file: module.file, name: expressions.name(value) } : undefined;
  }
  const isImported = op === Op.Name && graph.program.topLevel(file, expressions.name(value)).length === 0;
  const index =
    op === Op.Import ? expressions.importIndex(value) : isImported ? importBinding(file, expressions.name(value)) : -1;
  const binding = facts.imports[index ?? -1];
  if (!binding || binding.kind === 'lazy' || /[!?*]/.test(binding.specifier)) return undefined;
  const target = graph.importTargets(file)[index!]!;
  const [only, other] = target.kind === 'files' ? target.files.filter(({ path }) => !DECLARATION.test(path)) : [];
  return only && !other && only.project === file.project ? { file: only, name: binding.name } : undefined;
}
