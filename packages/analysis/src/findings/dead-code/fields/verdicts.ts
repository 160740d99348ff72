// Turns the fields that no code reads into findings: none where outside code is likely to, and `high` only with a proof.

import { relativeTo } from '../../../base/paths.ts';
import { mayBeImported } from '../../../base/project.ts';
import type { Graph } from '../../../graph/graph.ts';
import { lineOf, NO_SYMBOL, type SymbolId } from '../../../graph/resolve/program.ts';
import type { View } from '../../../graph/view.ts';
import { supportOf } from '../../../languages/index.ts';
import type { Place } from '../../../liveness/edges.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import type { Companion, DeadCode } from '../findings.ts';
import type { Judgement } from '../proofs.ts';
import { verdict } from '../reasons.ts';
import { describe, verdictsOf } from '../verdicts.ts';
import { countActions, type Unread, unreadFields } from './unread.ts';

/** A type that does so much is seldom given away for its data. */
const MIN_ACTIONS = 3;
const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![\w)])`[^`$]*`/g;
const CALLEE = /([\w$.]+|[)\]>])\s*(?:<[^()]*>)?\s*\(/g;
/** An assignment, a step, a template that runs code, a constructor without arguments, or a block that a function is given. */
const RUNS_CODE = /\+\+|--|`|\bawait\b|[^=!<>]=[^=>]|\bnew [\w.]+\s*(?:[;,]|$)|(?<!\blazy|\]|^)\s\{|(?<!\blaz)\w\{/;

export function findUnreadFields(view: View, isWanted: (symbol: SymbolId) => boolean): DeadCode[] {
  return [...unreadFields(view.graph).values()].flatMap((it) => (isWanted(it.symbol) && findingFor(view, it)) || []);
}

/** Why deleting the declaration is not all that it takes to remove an unread field. It completes "but ...". */
export function obstacleToField(view: View, symbol: SymbolId): string | undefined {
  const { writes = [], readers = [], obstacle } = unreadFields(view.graph).get(symbol) ?? {};
  if (readers.length > 0) return `its reader ${view.graph.program.definition(readers[0]!).name} must go first`;
  if (writes.length === 0) return obstacle;
  const places = [...new Set(writes.map((it) => show(view, it)))];
  return `it is written at ${places.slice(0, 3).join(', ')}${places.length > 3 ? ', …' : ''}, which must go too`;
}

function findingFor(view: View, field: Unread): DeadCode | undefined {
  const { graph } = view;
  const { program, evaluator } = graph;
  const { symbol, form, isPrivate, namesake } = field;
  const file = program.fileOf(symbol);
  const type = program.parent(symbol);
  const { name, start, end } = program.definition(symbol);
  const { proofs } = verdictsOf(view);
  // A reader in doubt may well run.
  const mayRun = (it: SymbolId) =>
    proofs.doubts.about(it) ??
    (graph.isDynamic(file) ? (proofs.forSymbol(it).doubt ?? proofs.doubts.aboutEscape(it)) : undefined);
  if (field.readers.some((it) => proofs.doubts.isProbablyUsed(it) || mayRun(it))) return undefined;
  const isUnseen = field.isOnlyCarried || (form === 'constant' && !field.isOnInstances);
  const reader = isUnseen ? undefined : proofs.doubts.aboutReader(symbol);
  // A test's types are often there to be compared or inspected.
  const isExposed = reader !== undefined || (file.role === 'test' && form === 'field' && !isPrivate);
  if (isExposed && (form === 'member' || countActions(graph, type) < (isPrivate ? 1 : MIN_ACTIONS))) return undefined;
  const stranded = evaluator.resolverOf(file).strandedImports?.(file, (at) => start <= at && at < end) ?? [];
  const loaded = stranded.find(({ mayHaveEffect }) => mayHaveEffect);
  const isOffered =
    livenessOf(graph).roots.isPublic(symbol) ||
    (!isPrivate && graph.isDynamic(file) && mayBeImported(file.project) && file.role === 'source');
  const text =
    obstacleToField(view, symbol) ??
    field.doubt ??
    reader ??
    (isOffered ? 'other repositories may use it' : undefined) ??
    (mayRunCode(graph, field) ? 'its initialiser may have an effect' : undefined) ??
    (namesake && `its name stands at ${show(view, namesake)}`) ??
    (loaded && `the last import of ${loaded.name} goes with it, which may have an effect`);
  const judgement: Judgement = text === undefined ? proofs.forSymbol(symbol) : { doubt: { text } };
  const companions = stranded.map(
    (it): Companion => ({
      symbol: it.name,
      kind: 'import',
      file: view.show(file.path),
      line: lineOf(file, file.facts.imports[it.index]!.start),
    }),
  );
  const verb = form === 'member' || type === NO_SYMBOL ? 'uses' : 'reads';
  const fact = `${field.readers.length > 0 ? 'only dead code' : 'nothing'} ${verb} it`;
  return {
    ...describe(view, symbol),
    ...verdict(view, fact, judgement, `${relativeTo(graph.settings.base, file.path)}#${name}`),
    ...(companions.length > 0 && { remove_with: companions }),
  };
}

/** An enum's constant calls its constructor, which is taken only to keep its arguments. */
function mayRunCode({ program, texts }: Graph, { symbol, form }: Unread): boolean {
  const file = program.fileOf(symbol);
  const { name, nameStart, signatureEnd, end } = program.definition(symbol);
  const code = texts
    .read(file.path)
    .slice(form === 'member' ? nameStart + name.length : signatureEnd, end)
    .replace(STRING, '0');
  const { pureCallee } = supportOf(file.language).removal.fields;
  const calls = [...code.matchAll(CALLEE)].some(([, callee]) => !pureCallee.test(callee!));
  return calls || (form !== 'member' && RUNS_CODE.test(code));
}

function show(view: View, { file, offset }: Place): string {
  return `${view.show(file.path)}:${lineOf(file, offset)}`;
}
