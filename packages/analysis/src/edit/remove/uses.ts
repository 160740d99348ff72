// The searches from which a language tells whether an import, or a file, is still of use after a removal.
import { type Import, isListing, Op } from '@reforge/parser/internal';
import { append, derived, groupBy, memoizeIn } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { fileNode } from '../../graph/nodes.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import type { SourceText } from '../text/source-text.ts';
import type { Excision } from './excision.ts';
import { bindingOf, type Site } from './site.ts';

/** Where each bare name and each member's name is used. A binding that is local goes by `#` and its index. */
export const namesIn = derived(({ facts: { references }, expressions }: SourceFile) => {
  const names = new Map<string, number[]>();
  const members = new Map<string, number[]>();
  for (let row = 0; row < references.count; row++) {
    const expr = references.expr(row);
    const offset = references.offset(row);
    const op = expressions.op(expr);
    if (op === Op.Name) append(names, expressions.name(expr), offset);
    else if (op === Op.Member && !isListing(references.use(row))) append(members, expressions.name(expr), offset);
    else if (op === Op.Import && !isListing(references.use(row)))
      append(names, `#${expressions.importIndex(expr)}`, offset);
  }
  return { names, members };
});

export function isStillUsed(excision: Excision, file: SourceFile, name: string): boolean {
  return (namesIn(file).names.get(name) ?? []).some((it) => !excision.isGone(file, it));
}

/** The imports whose uses all go. `usesOf` is given the offsets at which code names the binding, and may add others. */
export function orphansAmong(
  excision: Excision,
  file: SourceFile,
  usesOf: (binding: Import, named: number[], index: number) => number[],
  isPassedOn: (binding: Import, index: number) => boolean,
): number[] {
  if (file.facts.gaps.length > 0) return [];
  const { names } = namesIn(file);
  const isGone = (offset: number) => excision.isGone(file, offset);
  return file.facts.imports.flatMap((binding, index) => {
    if (!binding.alias || isGone(binding.start)) return [];
    const uses = usesOf(binding, [...(names.get(binding.alias) ?? []), ...(names.get(`#${index}`) ?? [])], index);
    return uses.length > 0 && uses.every(isGone) && !isPassedOn(binding, index) ? index : [];
  });
}

/** Gives, for each word in the passages that match the pattern, where those begin. */
export function wordFinder(passages: RegExp): (source: SourceText) => ReadonlyMap<string, number[]> {
  return derived(({ text }: SourceText) => {
    const words = new Map<string, number[]>();
    for (const { 0: passage, index } of text.matchAll(passages))
      for (const word of passage.match(/[\p{L}\p{N}_$]+/gu) ?? []) append(words, word, index);
    return words;
  });
}

/** Whether another file imports the name from a module, by itself or with a star. */
export function isTakenFrom(excision: Excision, home: SourceFile, name: string): boolean {
  const { site } = excision;
  const staying = (taken: string) =>
    (importersOf(site, home).get(taken) ?? []).filter((it) => !excision.isGone(it.file, bindingOf(it).start));
  // A star may be passed on in turn, by a module that is itself imported.
  return (
    staying(name).length > 0 ||
    staying('*').some(({ file }) => isStillUsed(excision, file, name) || importersOf(site, file).has(name))
  );
}

/** The imports that lead to a file, by the name that they take. */
const importersOf = memoizeIn((site: Site, home: SourceFile) =>
  groupBy(site.importsOf(home), (it) => bindingOf(it).name),
);

/** Gives the files of a family that write a pair of names, as the pattern's two groups. */
export function pairFinder(family: string, pair: RegExp) {
  const writersIn = derived((graph: Graph) => {
    const writers = new Map<string, SourceFile[]>();
    for (const file of graph.files.filter((it) => it.family === family)) {
      const pairs = [...graph.texts.read(file.path).matchAll(pair)].map(([, first, second]) => `${first} ${second}`);
      for (const key of new Set(pairs)) append(writers, key, file);
    }
    return writers;
  });
  return (graph: Graph, qualifier: string, name: string) => writersIn(graph).get(`${qualifier} ${name}`) ?? [];
}

/** Whether a program may start from the file. Without a manifest every file is taken to run, which says nothing. */
export function mayBeEntry({ site }: Excision, file: SourceFile): boolean {
  const { roots } = livenessOf(site.view.graph);
  const node = fileNode(site.view.graph, file);
  return (!!file.project && Object.values(roots.tiers).some((it) => it.has(node))) || roots.doubts.has(node);
}
