// Names the file for code that two others need.
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import { wordsIn } from '../../base/words.ts';
import { importBinding } from '../../edit/loading/places.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import type { Relocation } from './relocations.ts';

const VERB = /^(?:get|set|is|has|use|to|make|create|build|default|max|min|with|from|on)$/;

/** Beside the code's present file, and spelled as its neighbours are. */
export function newFileFor(graph: Graph, { home, asked }: Relocation): string | undefined {
  const { moving, loading } = supportOf(home.language);
  const stemOf = (path: string) => baseName(path).replace(moving!.extension, '');
  const folder = folderOf(home.path);
  const neighbours = graph.files.filter((it) => it.family === home.family && folderOf(it.path) === folder);
  const [subject, own] = [subjectOf(graph, home, asked), wordsIn(stemOf(home.path))];
  const parents = loading.unit === 'module' ? loading.filesLoadedWith(graph, home) : [];
  const taken = new Set(graph.tree.paths.filter((it) => it.startsWith(folder)).map((it) => it.toLowerCase()));
  const isFree = (stem: string) =>
    !neighbours.some(({ path }) => stemOf(path).toLowerCase() === stem.toLowerCase()) &&
    !taken.has(joinPath(folder, stem).toLowerCase()) &&
    !graph.tree.hasFolder(joinPath(folder, stem)) &&
    !(loading.unit === 'module' && loading.isStandard(stem)) &&
    // A module takes the place of a name of its package.
    !parents.some((it) => it !== home && importBinding(it, stem) !== undefined) &&
    !(stemOf(home.path).startsWith('_') && asked.includes(stem));
  const stem = [subject, [...own.filter((it) => !subject.includes(it)), ...subject], [...subject, 'shared']]
    .map((words) =>
      spelled(
        words,
        neighbours.map(({ path }) => stemOf(path)),
        home,
        asked,
      ),
    )
    .find(isFree);
  return stem && joinPath(folder, stem + baseName(home.path).slice(stemOf(home.path).length));
}

function subjectOf({ program }: Graph, home: SourceFile, names: readonly string[]): string[] {
  const isConstant = (name: string) => /^[A-Z][A-Z\d_]+$/.test(name);
  const words = names.map(wordsIn);
  const common = words[0]!.filter((word) => !VERB.test(word) && words.every((it) => it.includes(word)));
  if (names.every(isConstant)) return ['constants'];
  if (names.length === 1) return words[0]!;
  if (common.length > 0) return common;
  const sizeOf = (name: string) =>
    program
      .topLevel(home, name)
      .reduce((size, it) => size + program.definition(it).end - program.definition(it).start, 0);
  return wordsIn(names.filter((it) => !isConstant(it)).sort((a, b) => sizeOf(b) - sizeOf(a))[0]!);
}

function spelled(words: string[], stems: readonly string[], home: SourceFile, names: readonly string[]): string {
  const count = (pattern: RegExp) => stems.filter((it) => pattern.test(it)).length;
  const [dashes, underscores, humps] = [count(/[a-z]-[a-z]/), count(/[a-z]_[a-z]/), count(/[a-z][A-Z]|^[A-Z]/)];
  if (humps > Math.max(dashes, underscores)) {
    const isType = count(/^[A-Z]/) > 0 && names.every((it) => /^[A-Z][a-z]/.test(it));
    return words.map((it, at) => (at > 0 || isType ? it[0]!.toUpperCase() + it.slice(1) : it)).join('');
  }
  const separator = supportOf(home.language).rewiring!.separator;
  return words.join(underscores > dashes ? '_' : separator);
}
