// Mocha runs the files of the folders that it is given, and without `--recursive` none below them.
import { textsIn } from '../../../base/loose-data.ts';
import { baseName, folderOf, isWithin, joinPath } from '../../../base/paths.ts';
import type { Move } from '../../../edit/move/move.ts';
import type { Specifiers } from './specifiers.ts';

const COMMAND = /(?:^|[\s/])_?mocha(?=\s|$)([^&;|]*)/g;

/** A test that is no longer run fails no check. */
export function reviewMochaFolders(move: Move, specifiers: Specifiers): void {
  const { from, to, graph } = move;
  const home = specifiers.packageOf(from.path);
  if (!home || folderOf(from.path) === folderOf(to)) return;
  const configs = [...graph.tree.filesIn(home.root), ...graph.tree.filesIn(joinPath(home.root, 'test'))].filter((it) =>
    /^(?:\.mocharc\.|mocha\.opts$)/.test(baseName(it)),
  );
  const settings = [JSON.stringify(home.data.mocha), ...configs.map((it) => graph.texts.read(it))].join('\n');
  const commands = textsIn(home.data.scripts).flatMap((script) => [...script.matchAll(COMMAND)]);
  const isFolder = (path: string) => graph.tree.paths.some((it) => it.startsWith(`${path}/`));
  const runs = commands.map(({ 1: line = '' }) => {
    const words = line.split(/[\s'"]+/).filter((it) => /^[^-]/.test(it));
    const folders = words.map((it) => joinPath(home.root, it)).filter(isFolder);
    const hasFiles = words.some((it) => it.includes('*')) || /\bspec\b['"]?\s*:/.test(settings);
    const searched = folders.length > 0 || hasFiles ? folders : [joinPath(home.root, 'test')];
    const isRecursive = /\brecursive\b(?!['"]?\s*:\s*false)/.test(`${line}\n${settings}`);
    return (path: string) => searched.some((it) => (isRecursive ? isWithin(it, path) : it === folderOf(path)));
  });
  if (runs.some((it) => it(from.path)) && !runs.some((it) => it(to))) {
    const offset = graph.texts.read(home.manifest).indexOf(commands[0]![0].split('"', 1)[0]!);
    move.review(home.manifest, Math.max(offset, 0), `mocha would not look for tests in ${move.show(folderOf(to))}`);
  }
}
