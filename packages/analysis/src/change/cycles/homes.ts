// Chooses the file for code that two others need.
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import { wordsIn } from '../../base/words.ts';
import { importBinding, sourceOf } from '../../edit/loading/places.ts';
import type { Knot } from '../../findings/cycles/import-knots.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import type { Relocation } from './relocations.ts';

/** The name of a file that stands for its folder. */
const FRONT_DOOR = /^(?:index|init)$/;
const VERB = /^(?:get|set|is|has|use|to|make|create|build|default|max|min|with|from|on)$/;

/**
 * The files to try, beside the code's present one: a neighbour outside the knot that is named for the same subject,
 * and a new file that is spelled as its neighbours are.
 */
export function homesFor(graph: Graph, { home, asked }: Relocation, knots: readonly Knot[]): string[] {
  const { moving, loading } = supportOf(home.language);
  const stemOf = (path: string) => baseName(path).replace(moving!.extension, '');
  const folder = folderOf(home.path);
  const neighbours = graph.files.filter((it) => it.family === home.family && folderOf(it.path) === folder);
  const stems = neighbours.map(({ path }) => stemOf(path));
  const subject = subjectOf(graph, home, asked);
  const own = wordsIn(stemOf(home.path)).filter((it) => !subject.includes(it) && !FRONT_DOOR.test(it));
  const maker = asked.length === 1 ? makerOf(graph, home, asked[0]!) : [];
  const names = [subject, own.length > 0 ? [...own, ...subject] : maker, [...subject, 'shared']]
    .filter(({ length }) => length > 0)
    .map((words) => spelled(words, stems, home, asked));
  // A module takes the place of a name of its package.
  const packages = loading.unit === 'module' && loading.copiesVariables ? loading.filesLoadedWith(graph, home) : [];
  const isFree = (stem: string) =>
    !stems.some((it) => it.toLowerCase() === stem.toLowerCase()) &&
    !graph.tree.hasFolder(joinPath(folder, stem)) &&
    !(loading.unit === 'module' && loading.searchPath && loading.isStandard(stem)) &&
    !packages.some(
      (it) =>
        FRONT_DOOR.test(wordsIn(stemOf(it.path)).join()) &&
        (importBinding(it, stem) !== undefined || graph.program.topLevel(it, stem).length > 0),
    );
  const pathOf = (stem: string) => joinPath(folder, stem + baseName(home.path).slice(stemOf(home.path).length));
  const namesake = pathOf(names[0]!);
  const isOpen = graph.tree.has(namesake) && !knots.some(({ units }) => units.includes(namesake));
  return [...(isOpen ? [namesake] : []), ...names.filter(isFree).slice(0, 1).map(pathOf)];
}

/** For `admin = Blueprint(...)`: blueprint. */
function makerOf(graph: Graph, home: SourceFile, name: string): string[] {
  const [symbol] = graph.program.topLevel(home, name);
  const isVariable = symbol !== undefined && graph.program.definition(symbol).kind === 'variable';
  return wordsIn(
    (isVariable && /^[\s=]*(?:new )?(?:\w+\.)*([A-Z]\w+)\(/.exec(sourceOf(graph, symbol).body)?.[1]) || '',
  );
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
