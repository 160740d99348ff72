// What a plan cannot change or cannot see, though it may use the code that changes. Every plan passes through here.
import { ReforgeError } from '@reforge/host/internal';
import { findLineStarts, lineAt } from '@reforge/parser/internal';
import type { Guest } from '../../base/file-tree.ts';
import { baseName, folderOf } from '../../base/paths.ts';
import { searchable } from '../../base/read-file.ts';
import type { Alteration, Review } from '../../edit/draft.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportFor } from '../../languages/index.ts';
import { ingredientsOf } from '../../workspace/assemble.ts';
import { changedSpans, coverOf, type Loss, lossOf, rawText } from './loss.ts';

const WHY_NOT_EDITED: Record<Exclude<Guest['kind'], 'vendored'>, string> = {
  ignored: 'git ignores the file',
  nested: 'the file belongs to a submodule or another repository',
  absent: 'the file is outside the sparse checkout',
  link: 'the file is a link',
};

/** Gives `planned` with the reviews that the alterations call for. Paths are repository paths. */
export function withReach(view: View, alterations: readonly Alteration[], planned: readonly Review[]): Review[] {
  const { graph } = view;
  const made = alterations
    .map((it) => ({ ...it, spans: changedSpans(graph, it) }))
    .filter(({ spans, isGone }) => isGone || spans.length > 0);
  // A planner's reason may quote the line.
  const reviews = planned.map((it) =>
    graph.tree.isPrivate(it.file)
      ? { ...it, reason: `this may have to change too, and ${whyNot(graph, it.file)}` }
      : it,
  );
  const reviewed = new Set(reviews.map(({ file }) => file));
  const loss = lossOf(graph, made);
  const unread = [...inUnparsedFiles(graph, loss), ...inGaps(graph, loss, made), ...withoutImports(graph, loss)];
  return [
    ...reviews,
    ...made.flatMap((it) => (graph.tree.isAway(it.file) ? leftUnedited(view, it, made, loss) : [])),
    ...atLinks(view, loss),
    ...unread.filter(({ file }) => !reviewed.has(file)),
  ];
}

function whyNot({ tree }: Graph, path: string): string {
  return WHY_NOT_EDITED[tree.guests.get(path)!.kind as keyof typeof WHY_NOT_EDITED];
}

function leftUnedited(
  view: View,
  { file, spans, isGone }: Alteration,
  all: readonly Alteration[],
  loss: Loss,
): Review[] {
  const { graph } = view;
  // What is taken out of the file would be copied to another, and shown.
  if (isGone || loss.declarers.has(file)) {
    const problem = `${view.show(file)} declares what would change, and ${whyNot(graph, file)}`;
    throw new ReforgeError('FILE_NOT_ANALYSED', problem, 'make this change yourself');
  }
  const { real } = graph.tree.guests.get(file)!;
  const shared = new Set(real === file ? [] : all.find((it) => it.file === real)?.spans.map(({ start }) => start));
  const starts = findLineStarts(rawText(graph, file));
  const lines = new Set(spans.filter(({ start }) => !shared.has(start)).map(({ start }) => lineAt(starts, start)));
  return [...lines].map((line) => ({
    file,
    line,
    reason: `this must change too, and was left: ${whyNot(graph, file)}`,
  }));
}

/** A link would dangle, or else shows the file to code of another package, whose uses are those of a copy. */
function atLinks(view: View, { gone, losers }: Loss): Review[] {
  const { links, guests } = view.graph.tree;
  const copies = [...guests].flatMap(([path, { kind, real }]) => (kind === 'link' ? [[path, real] as const] : []));
  const broken = [
    ...[...links].flatMap(([path, to]) => (to !== null && gone.has(to) ? [[path, to] as const] : [])),
    ...copies.filter(([, to]) => gone.has(to) || losers.has(to)),
  ];
  return [...new Map(broken)].map(([file, to]) => ({
    file,
    line: 1,
    reason: `it is a link to ${view.show(to)}, which ${gone.has(to) ? 'would no longer be there' : 'loses a name'}`,
  }));
}

function inUnparsedFiles(graph: Graph, loss: Loss): Review[] {
  const { records, guests } = ingredientsOf(graph);
  const { surroundings, unseen, bystanders } = guests;
  const isKin = (path: string) => loss.names.has(supportFor(path)?.family ?? '');
  const blind = (file: string, reason: string) => ({ file, line: 1, reason: `it may use what changes, but ${reason}` });
  const offsetOfName = (file: string, text: string) => offsetOfAny(text, loss.names.get(supportFor(file)!.family)!);
  const inText = (file: string, text: string): Review[] => {
    const offset = offsetOfName(file, text);
    if (offset < 0 && loss.gone.size === 0) return [];
    const imported = surroundings.importedBy(file, text);
    if (imported.some((it) => loss.gone.has(it)) && !supportFor(file)!.imports.sharesFolder)
      return [{ file, line: 1, reason: 'a file that is not parsed imports one that would no longer be there' }];
    // A file that imports none of the code is someone else's, or a bundle.
    const mayUse = imported.some((it) => graph.tree.has(it));
    if (offset < 0 || !mayUse) return [];
    return [reviewAt(file, text, offset, 'a file that is not parsed holds a name that changes')];
  };
  const failed = [...records].filter(([path, { failure, isLink }]) => failure && !isLink && isKin(path));
  return [
    ...unseen.filter(({ file }) => isKin(file)).map(({ file, reason }) => blind(file, reason)),
    ...failed.flatMap(([file]) => {
      const text = graph.tree.peek(file);
      if (typeof text === 'string') return inText(file, text);
      const visible = searchable(graph.tree.bytesOf(file));
      const mayUse = visible === undefined || offsetOfName(file, visible) >= 0 || inText(file, visible).length > 0;
      return mayUse ? [blind(file, text.reason)] : [];
    }),
    ...bystanders.unsampled.filter(isKin).flatMap((file) => inText(file, surroundings.textOf(file) ?? '')),
  ];
}

/** The first call that unlisted code makes of a lost name with no import of its own. One is enough to hold the edit back. */
function withoutImports(graph: Graph, { names, methods, globals }: Loss): Review[] {
  const { surroundings, bystanders } = ingredientsOf(graph).guests;
  const firstCall = (files: readonly string[], words: ReadonlySet<string>, isMethod: boolean): Review[] => {
    for (const file of words.size > 0 ? files : []) {
      const { family, editing } = supportFor(file)!;
      if (!names.has(family) || !editing.functionKeyword) continue;
      const text = surroundings.textOf(file) ?? '';
      const pattern = new RegExp(String.raw`(\.|\b${editing.functionKeyword} )?(?<![\w$])([\w$]+)\(`, 'g');
      const calls = [...text.matchAll(pattern)].filter(({ 2: name }) => words.has(name!));
      // A file that declares the name is taken to mean its own.
      const own = new Set(calls.filter(({ 1: before }) => before && before !== '.').map(({ 2: name }) => name));
      const call = calls.find(({ 1: before, 2: name }) => (before === '.') === isMethod && !own.has(name));
      if (call) return [reviewAt(file, text, call.index, `a file that is not parsed calls ${call[2]}`)];
    }
    return [];
  };
  const scripts = bystanders.inTrees.filter((it) => supportFor(it)!.editing.globalScripts?.test(it));
  return [...firstCall(bystanders.loaded, methods, true), ...firstCall(scripts, globals, false)];
}

/** In a part that could not be parsed, a name that is neither bound nor declared. */
function inGaps(graph: Graph, loss: Loss, alterations: readonly Alteration[]): Review[] {
  const stems = [...loss.gone].map(moduleNameOf);
  const inFile = (file: SourceFile): Review[] => {
    const { gaps, references, definitions, imports, lineStarts } = file.facts;
    const words = new Set([...loss.names.get(file.family)!, ...stems]);
    const text = rawText(graph, file.path);
    const isRead = coverOf([...imports, ...(alterations.find((it) => it.file === file.path)?.spans ?? [])]);
    const bound = graph.links(file).exact.references.map((it) => references.offset(it));
    const known = new Set([...bound, ...definitions.map((it) => it.nameStart)]);
    for (const gap of gaps) {
      // The parser may have misread what stands beside the error.
      const start = lineStarts[lineOf(file, gap.start) - 1] ?? 0;
      const end = lineStarts[lineOf(file, gap.end)];
      const offset = offsetOfAny(text.slice(start, end), words, (at) => !known.has(start + at) && !isRead(start + at));
      if (offset >= 0)
        return [
          reviewAt(file.path, text, start + offset, 'this part could not be parsed, and holds a name that changes'),
        ];
    }
    return [];
  };
  return graph.files
    .filter(
      ({ facts, family, role, path }) =>
        facts.gaps.length > 0 && loss.names.has(family) && role !== 'fixture' && !loss.gone.has(path),
    )
    .flatMap(inFile);
}

function reviewAt(file: string, text: string, offset: number, reason: string): Review {
  return { file, line: lineAt(findLineStarts(text), offset), reason };
}

function offsetOfAny(text: string, words: ReadonlySet<string>, counts = (_offset: number) => true): number {
  // The second form is for the names of files.
  for (const pattern of [/[\p{L}\p{N}_$]+/gu, ...([...words].some((it) => /[.-]/.test(it)) ? [/[\w$-]+/g] : [])])
    for (const { 0: word, index } of text.matchAll(pattern)) if (words.has(word) && counts(index)) return index;
  return -1;
}

function moduleNameOf(path: string): string {
  const stem = baseName(path).split('.')[0]!;
  return supportFor(path)?.patterns.indexStem?.test(stem) ? baseName(folderOf(path)) : stem;
}
