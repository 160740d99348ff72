// Where the files that are split from one go, and what they are called.
import { closure } from '../../../base/collections.ts';
import { baseName, extensionOf, folderOf, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import { stemsIn, wordsIn } from '../../../base/words.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { View } from '../../../graph/view.ts';
import type { Splitting } from '../../../languages/contract/moving.ts';
import { supportOf } from '../../../languages/index.ts';
import { viewWith } from '../../../workspace/overlay.ts';
import { whyLoaded } from '../loading.ts';
import type { NewModule } from './arrange.ts';
import { linesOf, type Piece } from './pieces.ts';
import { type Subject, subjectsOf } from './subjects.ts';

/** Names that say what a file is to its folder, and nothing of what is in it. */
const NO_SUBJECT = /^(?:index|init|main|app|page|layout|route|server|mod|lib|core|base|common|misc|utils?|helpers?)$/;
const OF_ROUTES = /^(?:rout|router|view|endpoint)$/;

/** The old file's folder, unless a framework would take a new file there for a route. Undefined if there is none. */
export async function folderFor(view: View, file: SourceFile, rules: Splitting): Promise<string | undefined> {
  const { graph } = view;
  const beside = folderOf(file.path);
  if (!whyLoaded(graph, file)) return beside;
  const others = foldersAbove(file.path)
    .filter((it) => isWithin(file.project?.root ?? '', it))
    .flatMap((above) => rules.plainFolders(file).map((it) => joinPath(above, it)));
  const folders = [beside, ...others.filter((it) => graph.tree.hasFolder(it)), ...others];
  const probeIn = (folder: string) => joinPath(folder, `probe_of_place.${extensionOf(file.path)}`);
  const { graph: after } = await viewWith(view, new Map(folders.map((it) => [probeIn(it), Buffer.from('\n')])));
  return folders.find((folder) => {
    const probe = after.program.fileAt(probeIn(folder));
    return probe && !whyLoaded(after, probe);
  });
}

export interface Origin {
  view: View;
  file: SourceFile;
  source: SourceText;
  pieces: readonly Piece[];
  rules: Splitting;
  folder: string;
}

/** A path for each, or undefined where every fitting name is taken. */
export function pathsFor(origin: Origin, modules: readonly NewModule[]): (string | undefined)[] {
  const { view, file, source, pieces, rules, folder } = origin;
  const { graph } = view;
  // Nobody could tell `user` from `users`.
  const keyOf = (path: string) => stemsIn(baseName(path).split('.')[0]!).join('');
  const taken = new Set(
    graph.tree.paths.flatMap((it) =>
      isWithin(folder, it) ? keyOf(it.slice(folder.length).replace(/^\//, '').split('/')[0]!) : [],
    ),
  );
  const own = wordsOfFile(file, folder);
  const known = knownStems(file, folder);
  const routesOf = supportOf(file.language).moving?.routesOf;
  return modules.map((module) => {
    const spans = module.pieces.flatMap((it) => it.spans);
    const routes = module.pieces.filter((it) => routesOf?.(source.slice(it.spans[0]!)).some(({ isHook }) => !isHook));
    const role =
      2 * linesOf(routes) > linesOf(module.pieces) && !own.isNeeded && !known.some((it) => OF_ROUTES.test(it))
        ? ['routes']
        : [];
    const path = subjectsOf(module, pieces, known)
      .map((it) => (role.length > 0 ? { words: [...it.words, ...role] } : it))
      .flatMap((subject) => wordings(subject, own))
      .filter(({ words }) => words.length > 0)
      .flatMap((name) => rules.fileName({ ...name, graph, from: file, source, spans, folder }) ?? [])
      .map((name) => joinPath(folder, name))
      .find((it) => !taken.has(keyOf(it)));
    if (path) taken.add(keyOf(path));
    return path;
  });
}

/** `isNeeded` if a new name would not tell where its code came from without them. */
function wordsOfFile({ path }: SourceFile, folder: string): { words: string[]; isNeeded: boolean } {
  const names = [baseName(path).split('.')[0]!, ...foldersAbove(path).map(baseName)];
  // `[id].tsx` is named for a parameter of its route.
  const isTelling = (name: string) => !name.startsWith('[') && !NO_SUBJECT.test(wordsIn(name).join(''));
  if (folder !== folderOf(path)) return { words: wordsIn(names.find(isTelling) ?? ''), isNeeded: true };
  const words = wordsIn(names[0]!);
  const isFolderName = stemsIn(names[0]!).join() === stemsIn(names[1]!).join();
  return {
    words: words.join() === 'init' || words.join() === 'index' ? [] : words,
    isNeeded: isTelling(names[0]!) && !isFolderName,
  };
}

/** A declaration's own name is enough, and a topic stands after the old file's name. */
function wordings({ words, symbol }: Subject, own: { words: string[]; isNeeded: boolean }): Subject[] {
  const stems = stemsIn(own.words.join(' '));
  const rest = words.filter((it) => !stems.includes(stemsIn(it)[0]!));
  const long = rest.length > 0 ? [{ words: [...own.words, ...rest] }] : [];
  const short = { words, ...(symbol && { symbol }) };
  const standsAlone = symbol !== undefined && words.length > 1 && /^\p{Lu}\p{Ll}|^use\p{Lu}/u.test(symbol);
  if (standsAlone || !own.isNeeded) return [short, ...long];
  return long.length > 0 ? long : [short];
}

/** Whether no name would say what is in it. */
export function isMixed({ file, pieces, folder }: Origin, module: NewModule): boolean {
  const [best] = subjectsOf(module, pieces, knownStems(file, folder));
  return best === undefined || best.isWeak === true;
}

/** Whether its parts plainly belong together: they have one subject, or a fair name and references that join them all. */
export function isCoherent({ file, pieces, folder }: Origin, module: NewModule): boolean {
  const [best] = subjectsOf(module, pieces, knownStems(file, folder));
  if (!best || best.isWeak) return false;
  const neighbours = (piece: Piece) => module.pieces.filter((it) => it.uses.has(piece) || piece.uses.has(it));
  return best.isSure || closure(module.pieces.slice(0, 1), neighbours).size === module.pieces.length;
}

function knownStems(file: SourceFile, folder: string): string[] {
  return stemsIn([...wordsOfFile(file, folder).words, baseName(folder)].join(' '));
}
