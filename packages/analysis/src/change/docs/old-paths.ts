// Finds the paths in a text that lead to a moved file or folder, and writes the new ones in the same style.
import { groupBy } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import {
  baseName,
  extensionOf,
  folderOf,
  foldersAbove,
  isWithin,
  joinPath,
  relativeTo,
  withoutExtension,
} from '../../base/paths.ts';
import type { FolderPaths } from '../../edit/move/move.ts';
import { type Replacement, spanFrom } from '../../edit/text/spans.ts';
import type { Prose } from './prose.ts';

const PATH = /(?<![\w@~./:-])[\w@~./[\]-]*[\w/]/g;
const LINK = /\]\(<?$|^\s*\[[^\]]+\]: *$|\b(?:href|src)=["']$|(?:literal)?include:: +$|<$/;

/** How one path reads before and after: whole, as it is built or imported, or as its folder. */
interface Spelling {
  from: string;
  to: string;
  /** It has no extension, so a lone word could be anything. */
  isBare: boolean;
}

export class MovedPaths {
  readonly #tree: FileTree;
  readonly #byName: Map<string, Spelling[]>;

  /** `tree` is that before the move. */
  constructor(tree: FileTree, paths: ReadonlyMap<string, string>, folder?: FolderPaths) {
    this.#tree = tree;
    const files = [...paths].flatMap(([from, to]): Spelling[] => {
      const [stem, newStem] = [withoutExtension(from), withoutExtension(to)];
      const built = (path: string) => path.replace(/\.([cm]?)tsx?$/, '.$1js');
      return [
        { from, to, isBare: false },
        ...(built(from) === from || tree.has(built(from)) ? [] : [{ from: built(from), to: built(to), isBare: false }]),
        ...(tree.hasFolder(stem) ? [] : [{ from: stem, to: newStem, isBare: true }]),
      ];
    });
    const inner = folder ? new Set([...paths.keys()].flatMap((it) => foldersAbove(it))) : [];
    const folders = [...inner]
      .filter((it) => isWithin(folder!.from, it))
      .map((from) => ({ from, to: folder!.to + from.slice(folder!.from.length), isBare: true }));
    this.#byName = groupBy([...files, ...folders], ({ from }) => baseName(from));
  }

  get words(): string[] {
    return [...this.#byName.keys()];
  }

  /** `holder` is the text's path before the move, and `newHolder` after it. */
  editsIn(prose: Prose, holder: string, newHolder: string): Replacement[] {
    // The brackets of a link are no part of its text, though those of a route's folder are.
    const text = this.#byName.size > 0 ? prose.text.replace(/(?<![/\w])\[|\](?![/.]\w|\/)/g, ' ') : '';
    return [...text.matchAll(PATH)].flatMap(({ 0: written, index }) => {
      const isLink = !prose.codeAt(index) && LINK.test(prose.lineBefore(index));
      const path = this.rewritten(written, holder, newHolder, isLink);
      return path === undefined ? [] : { ...spanFrom(index, written), text: path };
    });
  }

  /** What `holder` must write in place of `written`, if that leads to something moved. A link is only ever relative. */
  rewritten(written: string, holder: string, newHolder: string, isLink: boolean): string | undefined {
    const slash = written.endsWith('/') ? '/' : '';
    const path = written.slice(0, written.length - slash.length);
    for (const it of this.#byName.get(baseName(path)) ?? []) {
      if (it.isBare && !isLink && !written.includes('/')) continue;
      const found = this.#rewritten(path, it, holder, newHolder, isLink);
      if (found !== undefined) return found + slash;
    }
    return undefined;
  }

  #rewritten(written: string, { from, to, isBare }: Spelling, holder: string, newHolder: string, isLink: boolean) {
    const dot = written.startsWith('./') ? './' : '';
    const relative = (folder: string) => {
      const path = relativeTo(folder, to);
      return path.startsWith('.') ? path : dot + path;
    };
    if (written.startsWith('/')) return written === `/${from}` && (isLink || !isBare) ? `/${to}` : undefined;
    const leadsSomewhere = (path: string) => path === from || this.#tree.has(path) || this.#tree.hasFolder(path);
    const starts = isLink || written.startsWith('../') ? [folderOf(holder)] : foldersAbove(holder);
    const start = starts.find((it) => leadsSomewhere(joinPath(it, written)));
    if (start === undefined) return isLink ? undefined : this.#byEnding(written, from, to);
    if (joinPath(start, written) !== from) return undefined;
    // A text that moves with what it names goes on naming it from its own folder.
    const staysBeside = folderOf(holder) !== folderOf(newHolder) && isWithin(folderOf(newHolder), to);
    if (isLink || (start === folderOf(holder) && (written.startsWith('.') || staysBeside)))
      return relative(folderOf(newHolder));
    return isWithin(start, to) ? relative(start) : to;
  }

  /** A path from a source folder, or by an alias, must end no other file's. */
  #byEnding(written: string, from: string, to: string): string | undefined {
    const [, lead = '', tail = ''] = /^((?:[@~.]\/)?)(.*)$/.exec(written)!;
    const isEnding = (path: string) => `/${extensionOf(tail) ? path : withoutExtension(path)}`.endsWith(`/${tail}`);
    const isShared = this.#tree.paths.some((it) => isEnding(it) && withoutExtension(it) !== withoutExtension(from));
    if (!`/${from}`.endsWith(`/${tail}`) || isShared || (lead === './' && !tail.includes('/'))) return undefined;
    if (!lead && !tail.includes('/')) return baseName(to);
    const root = from.slice(0, -tail.length - 1);
    return isWithin(root, to) ? lead + relativeTo(root, to) : lead ? undefined : to;
  }
}
