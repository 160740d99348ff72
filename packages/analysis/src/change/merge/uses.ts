// The places that use a declaration, if all of them are known and could as well name another.
import { isListing, type Span, type Token, Use } from '@reforge/parser/internal';
import { memoizeIn } from '../../base/collections.ts';
import { stemOf } from '../../base/paths.ts';
import { wordPattern } from '../../edit/import-uses.ts';
import type { Copy, Page } from '../../edit/merge/copy.ts';
import { usesOf } from '../../edit/references.ts';
import { beginningIn, covers, firstIndex } from '../../edit/text/spans.ts';
import { symbolsAt } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { blockOf } from './family.ts';
import { isVariable, type Pages, rulesOf } from './pages.ts';

export interface Usage extends Span {
  page: Page;
  /** Into the page's tokens; -1 for a use in a template or a string. The span begins with any module or object before it. */
  at: number;
  name: string;
}

/** Such a call tells functions apart by their identity. */
const LISTENS = /(?:listener|subscribe|connect|\bon|\boff|\bonce|\badd|\bdelete|\bhas)$/i;
const STANDS_IN = /^.*(?:mock|patch|spyOn|stub|proxyquire|rewire).*(?:\n.*)?$/gim;

/** Undefined if it may be used in a way that cannot be rewritten. */
export async function usagesOf(pages: Pages, symbol: SymbolId): Promise<Usage[] | undefined> {
  const { graph } = pages.view;
  if (symbol === NO_SYMBOL || !isClosed(graph, symbol)) return undefined;
  const usages: Usage[] = [];
  for (const { file, offset, use } of usesOf(graph, symbol)) {
    const isForeign = file !== graph.program.fileOf(symbol);
    if (use === Use.Write || file.role === 'generated' || !pages.view.includes(file.path)) return undefined;
    if (isForeign && (file.facts.gaps.length > 0 || isStoodInFor(graph, graph.program.fileOf(symbol))))
      return undefined;
    if (isForeign && rulesOf({ file }).reading.isBoundary?.(graph, graph.program.fileOf(symbol), file))
      return undefined;
    if (symbolsAt(graph, file, offset).length > 1) return undefined;
    const page = await pages.of(file);
    if (!isListing(use)) usages.push(...usageAt(page, offset));
  }
  return [...new Map(usages.map((it) => [`${it.page.file.id} ${it.start}`, it])).values()];
}

export async function usagesOfCopy(pages: Pages, copy: Copy): Promise<Usage[] | undefined> {
  const { page, form, place } = copy;
  if (place === 'value') return undefined;
  const all = place === 'local' ? localUsages(copy) : await usagesOf(pages, copy.symbol);
  const usages = all?.filter((it) => it.page !== page || !covers(form.declaration, it));
  return usages?.some((it) => needsIdentity(it, place)) ? undefined : usages;
}

/** Undefined if the function around it has the name outside its block too, or for another function. */
function localUsages(copy: Copy): Usage[] | undefined {
  const { page, form, name } = copy;
  const [block, outer] = [blockOf(copy), page.functions.findLast((it) => covers(it.body, form))!];
  const named = beginningIn(page.tokens, outer).filter((it) => it.text === name && isVariable(page, it));
  const namesakes = beginningIn(page.functions, outer).filter((it) => it.name && page.source.slice(it.name) === name);
  const isPlain = block && namesakes.length === 1 && named.every((it) => covers(block, it));
  return isPlain ? named.flatMap(({ start }) => usageAt(page, start)) : undefined;
}

/** A function's own properties, its place in a list of listeners or dependencies, or the object that it is bound to. */
function needsIdentity({ page, at }: Usage, place: Copy['place']): boolean {
  const [token, next] = [page.tokens[at], page.tokens[at + 1]];
  if (!token || next?.text === '(' || next?.text === '<' || token.isMarkup) return false;
  const callee = token.context?.call && page.source.slice(token.context.call.callee);
  const isInList = place === 'local' && /^[[,]$/.test(page.tokens[at - 1]!.text) && !callee;
  const isCompared = [page.tokens[at - 1], next].some((it) => /^(?:[=!]==?|is)$/.test(it?.text ?? ''));
  const isSpecial = isInList || isCompared || !!token.context?.isAssigned || next?.text === '.';
  return place === 'member' || isSpecial || LISTENS.test(callee ?? '');
}

/** With the closing tag, if it opens an element. */
function usageAt(page: Page, offset: number): Usage[] {
  const { tokens, source } = page;
  const at = firstIndex(tokens, ({ start }) => start >= offset);
  const name = /^[\p{L}\p{N}_$#]+/u.exec(source.text.slice(offset, offset + 200))?.[0] ?? '';
  if (tokens[at]?.start !== offset) return [{ page, at: -1, name, start: offset, end: offset + name.length }];
  let first = at;
  while (tokens[first]!.role === 'member') first -= 2;
  const closes = (it: Token, index: number) => it.text === name && tokens[index - 1]?.text === '</';
  const closing = tokens[at]!.isMarkup ? tokens.flatMap((it, index) => (closes(it, index) ? index : [])) : [];
  return [
    { page, at, name, start: tokens[first]!.start, end: tokens[at]!.end },
    ...closing.map((it) => ({ page, at: it, name, start: tokens[it]!.start, end: tokens[it]!.end })),
  ];
}

/** No framework, other repository, subtype, string or unread file may know it by its name. */
const isClosed = memoizeIn((graph: Graph, symbol: SymbolId): boolean => {
  const { program, hierarchy, evaluator } = graph;
  const { roots } = livenessOf(graph);
  const [file, { name, visibility }] = [program.fileOf(symbol), program.definition(symbol)];
  if ([...Object.values(roots.tiers), roots.callbacks, roots.doubts].some((it) => it.has(symbol))) return false;
  if (usesOf(graph, symbol, 'possible').length > 0 || program.topLevel(file, name).length > 1) return false;
  const holder = evaluator.holderOf(symbol);
  const isSealed = visibility === 'private';
  if (holder !== NO_SYMBOL) {
    const isPrivate =
      isSealed || (visibility === 'internal' || name.startsWith('_')) === !hierarchy.hasOutsideBase(holder);
    const isTied =
      hierarchy.isOverride(symbol) || hierarchy.overriding(symbol).length + hierarchy.satisfied(symbol).length > 0;
    if (!isPrivate || isTied || visibility === 'protected' || (visibility === 'public' && !name.startsWith('_')))
      return false;
  }
  const isNamed = new RegExp(`["'.:]${wordPattern(name).source}["']`, 'u');
  const isElsewhere = (path: string) => !program.fileAt(path) && !/\.(?:md|rst|txt|json|lock)$/.test(path);
  if (
    !isSealed &&
    [...graph.texts.filesWith(name)].some((it) => isElsewhere(it) && wordPattern(name).test(graph.texts.read(it)))
  )
    return false;
  const readers = isSealed ? [file] : graph.files.filter(({ family }) => family === file.family);
  return !readers.some(({ path }) => isNamed.test(graph.texts.read(path)));
});

/** The lines on which tests put something in the place of a module, or of a name in one. */
export const standIns = memoizeIn((graph: Graph, project: SourceFile['project']) =>
  graph.files
    .filter((it) => it.project === project && (it.role === 'test' || it.role === 'fixture'))
    .flatMap(({ path }) => graph.texts.read(path).match(STANDS_IN) ?? [])
    .join('\n'),
);

/** Whether a test may replace the whole module, so that code which is taken from elsewhere would behave otherwise. */
export function isStoodInFor(graph: Graph, { path, project }: SourceFile): boolean {
  return new RegExp(`/${wordPattern(stemOf(path)).source}(?:\\.\\w+)?["']`, 'u').test(standIns(graph, project));
}
