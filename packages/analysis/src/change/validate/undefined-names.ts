// Names that a change wrote, or left behind, and that are defined nowhere.
import { type Expr, Op, TOP_LEVEL, Use } from '@reforge/parser/internal';
import { distance } from 'fastest-levenshtein';
import { append, derived, memoize, memoizeIn } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import type { Missed } from '../../languages/contract/faults.ts';
import type { Clue } from '../../languages/contract/validation.ts';
import { whyNamesAreOpen, whyReceiversAreOpen } from './open-scopes.ts';
import { rulesOf } from './rules.ts';

/** Shorter names are one letter away from too many others. */
const MIN_MISSPELT = 5;
const PARTIAL = 'the base uses other names that are defined nowhere, so the build may generate it';

/** For an edited file. What the base's code used without defining it comes from outside, or was broken before. */
export function undefinedNames(comparison: Comparison, file: SourceFile): Missed[] {
  const { before, after } = comparison;
  const { facts } = file;
  const rules = rulesOf(file);
  if (facts.gaps.length > 0 || file.role === 'generated') return [];
  // The loss of an import is a fault of its own.
  const wasImported = new Set(comparison.oldFile(file)?.facts.imports.map(({ alias }) => alias));
  const bare = [...unboundIn(after)(file)].flatMap(([name, references]) => {
    if (wasImported.has(name) || rules.isGlobal(name) || wasUnbound(before, file, name)) return [];
    const clue = clueTo(comparison, file, name, references);
    // What became of a symbol that left is judged with its other uses.
    if (clue === 'was bound' && comparison.departed.has(name)) return [];
    return references.flatMap((reference) => {
      const [expr, offset] = [facts.references.expr(reference), facts.references.offset(reference)];
      const verdict = rules.judgeUnbound(after, { file, name, offset, use: facts.references.use(reference), clue });
      const inherited = verdict && whyReceiversAreOpen(after, file, expr);
      if (!verdict || (inherited && clue !== 'was bound' && clue !== 'misspelt')) return [];
      const reason = `${name} is ${clue === 'known elsewhere' ? 'not imported' : 'not defined'}`;
      return faultAt(
        file,
        offset,
        name,
        reason,
        verdict.doubt ?? inherited ?? (clue ? undefined : whyFolderIsPartial(before, file)),
      );
    });
  });
  return [...bare, ...newlyMissingFromModules(comparison, file)].filter(
    ({ line }) => !rules.expectedError?.test(linesOf(after, file, line - 1, line)),
  );
}

/** Code that was committed and uses undefined names has them from files that its build writes. */
function whyFolderIsPartial(before: Graph, { path, family }: SourceFile): string | undefined {
  const lacksNames = (file: SourceFile) =>
    [...unboundIn(before)(file)].some(([name, [first]]) => {
      const { references } = file.facts;
      const use = { file, name, offset: references.offset(first!), use: references.use(first!), clue: undefined };
      const verdict = rulesOf(file).isGlobal(name) ? undefined : rulesOf(file).judgeUnbound(before, use);
      return verdict && !verdict.doubt && !whyReceiversAreOpen(before, file, references.expr(first!));
    });
  const neighbours = before.tree.filesIn(folderOf(path)).flatMap((it) => before.program.fileAt(it) ?? []);
  return neighbours.some((it) => it.family === family && it.facts.gaps.length === 0 && lacksNames(it))
    ? PARTIAL
    : undefined;
}

function newlyMissingFromModules({ before, after }: Comparison, file: SourceFile): Missed[] {
  return missingFromModules(after, file).flatMap((fault) => {
    const module = fault.symbol.slice(0, fault.symbol.indexOf('.'));
    const known = before.files
      .filter(({ family, facts }) => family === file.family && facts.names.includes(module))
      .flatMap((it) => missingIn(before, it))
      .filter(({ symbol }) => symbol.startsWith(`${module}.`));
    if (known.some(({ symbol }) => symbol === fault.symbol)) return [];
    return known.length > 0 ? { ...fault, certainty: 'name', doubt: fault.doubt ?? PARTIAL } : fault;
  });
}

const missingIn = memoizeIn(missingFromModules);

function missingFromModules(graph: Graph, file: SourceFile): Missed[] {
  const { expressions, facts } = file;
  const { references } = facts;
  const { writesDeclare } = rulesOf(file);
  const rows = Array.from({ length: references.count }, (_, at) => at);
  const missing = rows.filter((at) => isMissingFromModule(graph, file, references.expr(at)));
  const pathAt = (at: number) => expressions.path(references.expr(at));
  const written = new Set(missing.filter((at) => writesDeclare && references.use(at) === Use.Write).map(pathAt));
  const doubt = writesDeclare ? 'other code may add it to the module' : undefined;
  return missing
    .filter((at) => !written.has(pathAt(at)))
    .map((at) => faultAt(file, references.offset(at), pathAt(at), `${pathAt(at)} is not defined`, doubt));
}

function faultAt(file: SourceFile, offset: number, symbol: string, reason: string, doubt: string | undefined): Missed {
  const place = { file: file.path, line: lineOf(file, offset), symbol, reason };
  return doubt ? { ...place, certainty: 'name', doubt } : { ...place, certainty: 'exact' };
}

/** As in `cart.totl`, where `cart` is a module of the repository whose names are all written out. */
function isMissingFromModule(graph: Graph, file: SourceFile, expr: Expr): boolean {
  const { expressions, facts } = file;
  if (expressions.op(expr) !== Op.Member || expressions.op(expressions.object(expr)) !== Op.Name) return false;
  const [object, name] = [expressions.object(expr), expressions.name(expr)];
  const module = graph.evaluator.evaluate(file, object);
  if (module.kind !== 'module' || module.member(name, expressions.want(expr))) return false;
  if (rulesOf(file).isGlobal(name)) return false;
  const targets = graph.importTargets(file).filter((_, at) => {
    return facts.imports[at]!.name !== 'default' && graph.importValue(file, at) === module;
  });
  const sources = targets.flatMap((it) => ('files' in it ? it.files : []));
  return sources.length > 0 && !whyNamesAreOpen(sources, false);
}

/** By name: the references to a bare name that no scope, import or prelude has. */
export const unboundIn = derived((graph: Graph) =>
  memoize((file: SourceFile) => {
    const { expressions, facts } = file;
    const imported = new Set(facts.imports.map(({ alias }) => alias));
    const unbound = new Map<string, number[]>();
    for (let at = 0; at < facts.references.count; at++) {
      const expr = facts.references.expr(at);
      const name = expressions.op(expr) === Op.Name ? expressions.name(expr) : '';
      if (name === '' || imported.has(name) || facts.references.use(at) === Use.Import) continue;
      const options = optionsOf(graph.evaluator.evaluate(file, expr));
      if (options.every(({ kind }) => kind === 'unknown' || kind === 'opaque' || kind === 'outside'))
        append(unbound, name, at);
    }
    return unbound;
  }),
);

function wasUnbound(before: Graph, file: SourceFile, name: string): boolean {
  const isPeer = ({ path, family, role }: SourceFile) =>
    path === file.path || (family === file.family && role !== 'fixture' && rulesOf(file).sharesGlobals);
  return before.files.some((it) => isPeer(it) && it.facts.names.includes(name) && unboundIn(before)(it).has(name));
}

function clueTo(comparison: Comparison, file: SourceFile, name: string, references: number[]): Clue | undefined {
  const { before, after } = comparison;
  const old = comparison.oldFile(file);
  const oldLines = new Set(old?.facts.gaps.length === 0 ? before.texts.read(old.path).split(/\s*\n\s*/) : []);
  const lines = references.map((it) => lineOf(file, file.facts.references.offset(it)));
  if (lines.some((it) => oldLines.has(linesOf(after, file, it, it).trim()))) return 'was bound';
  const isOffered = after.program.byName.get(name)?.some((it) => {
    const [home, { parent, visibility }] = [after.program.fileOf(it), after.program.definition(it)];
    return home.family === file.family && home.role === 'source' && parent === TOP_LEVEL && visibility !== 'private';
  });
  const takesIt = ({ family, facts }: SourceFile) =>
    family === file.family && facts.imports.some(({ alias }) => alias === name);
  if (isOffered || after.files.some(takesIt)) return 'known elsewhere';
  const inScope = [...file.facts.definitions.map((it) => it.name), ...file.facts.imports.map((it) => it.alias)];
  return name.length >= MIN_MISSPELT && inScope.some((it) => it[0] === name[0] && distance(name, it) === 1)
    ? 'misspelt'
    : undefined;
}

function linesOf({ texts }: Graph, { path, facts }: SourceFile, first: number, last: number): string {
  return texts.read(path).slice(facts.lineStarts[Math.max(first - 1, 0)], facts.lineStarts[last]);
}
