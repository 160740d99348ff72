// Chooses the file for code that two others need.
import { dialectOf, readLayout } from '@reforge/parser/internal';
import { sum } from '../../base/collections.ts';
import { baseName, folderOf, joinPath, withoutExtension } from '../../base/paths.ts';
import { wordsIn } from '../../base/words.ts';
import { importBinding, sourceOf } from '../../edit/loading/places.ts';
import { SourceText } from '../../edit/text/source-text.ts';
import type { Knot } from '../../findings/cycles/import-knots.ts';
import { isTelling } from '../../findings/god-files/names.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { NewFile } from '../../languages/contract/moving.ts';
import { supportOf } from '../../languages/index.ts';
import { folderFor } from '../move/split/file-names.ts';
import type { Relocation } from './relocations.ts';

/** The name of a file that stands for its folder. */
const FRONT_DOOR = /^(?:index|init)$/;

/** The files to try: one outside the knot that is named for the same subject, and then a new one. */
export async function homesFor(
  view: View,
  { home, asked, piece }: Relocation,
  knots: readonly Knot[],
): Promise<string[]> {
  const { graph } = view;
  const { tree, program } = graph;
  const rules = supportOf(home.language).moving!.symbols!.splitting;
  // A folder of routes has no room for other code. Any other loader of a folder is reviewed by the move.
  const folder = rules.plainFolders(home).length > 0 ? await folderFor(view, home, rules) : folderOf(home.path);
  if (folder === undefined) return [];
  const text = graph.texts.read(home.path);
  const source = new SourceText(home.path, text, await readLayout({ dialect: dialectOf(home.path)!, text }));
  const spans = [...piece.names].flatMap((it) => program.topLevel(home, it)).map((it) => program.definition(it));
  const subject = subjectOf(graph, home, asked);
  const own = wordsOf(home.path).filter((it) => !subject.words.includes(it) && !FRONT_DOOR.test(it));
  const second = own.length > 0 ? [...own, ...subject.words] : makerOf(graph, home, asked);
  const paths = [subject, { words: second }, { words: [...subject.words, 'shared'] }]
    .filter(({ words }) => words.length > 0)
    .flatMap((name) => rules.fileName({ ...name, graph, from: home, source, spans, folder }) ?? [])
    .map((name) => joinPath(folder, name));
  const taken = new Set(tree.filesIn(folder).map((it) => wordsOf(it).join('')));
  const isFree = (path: string) =>
    !taken.has(wordsOf(path).join('')) && !tree.hasFolder(withoutExtension(path)) && !hidesName(graph, home, path);
  const namesakes = paths.slice(0, 1).filter((it) => tree.has(it) && !knots.some(({ units }) => units.includes(it)));
  return [...namesakes, ...paths.filter(isFree).slice(0, 1)];
}

function wordsOf(path: string): string[] {
  return wordsIn(baseName(path).split('.')[0]!);
}

/** Where packages are loaded with their modules, a module takes the place of its package's name. */
function hidesName(graph: Graph, home: SourceFile, path: string): boolean {
  const { loading } = supportOf(home.language);
  const stem = withoutExtension(baseName(path));
  const packages = loading.unit === 'module' && loading.searchPath ? loading.filesLoadedWith(graph, home) : [];
  const holder = packages.findLast((it) => FRONT_DOOR.test(wordsOf(it.path).join()));
  return !!holder && (importBinding(holder, stem) !== undefined || graph.program.topLevel(holder, stem).length > 0);
}

function subjectOf({ program }: Graph, home: SourceFile, names: readonly string[]): Pick<NewFile, 'words' | 'symbol'> {
  const isConstant = (name: string) => /^[A-Z][A-Z\d_]+$/.test(name);
  if (names.every(isConstant)) return { words: ['constants'] };
  const words = names.map(wordsIn);
  const common = words[0]!.filter((word) => isTelling(word) && words.every((it) => it.includes(word)));
  if (names.length > 1 && common.length > 0) return { words: common };
  const sizeOf = (name: string) =>
    sum(program.topLevel(home, name).map((it) => program.definition(it).end - program.definition(it).start));
  const symbol = names.filter((it) => !isConstant(it)).sort((a, b) => sizeOf(b) - sizeOf(a))[0]!;
  return { words: wordsIn(symbol), symbol };
}

/** For `admin = Blueprint(...)`: blueprint. */
function makerOf(graph: Graph, home: SourceFile, names: readonly string[]): string[] {
  const [symbol] = graph.program.topLevel(home, names[0]!);
  if (symbol === undefined || graph.program.definition(symbol).kind !== 'variable') return [];
  return wordsIn(/^[\s=]*(?:new )?(?:\w+\.)*([A-Z]\w+)\(/.exec(sourceOf(graph, symbol).body)?.[1] ?? '');
}
