// Writes the specifier of a file in the style of another specifier, and checks that it will lead there.
import { asTable } from '../../../base/loose-data.ts';
import { baseName, extensionOf, folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../../base/paths.ts';
import { projectFinder } from '../../../base/project.ts';
import type { Move } from '../../../edit/move/move.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { DECLARATION, EXTENSION, SCRIPT } from '../extensions.ts';
import type { Package } from '../manifests.ts';
import { ModuleLocator, packageName } from '../module-locator.ts';
import { locatorOf } from '../resolver.ts';

/** A specifier, the file that holds it and the file that it leads to, as they are before the move. */
export interface Model {
  written: string;
  holder: string;
  target: string;
}

/** A bundler's loaders before the path, and its query after it. */
const PARTS = /^(.*!)?(.+?)((?<=.)[?#][^/]*)?$/s;

export class Specifiers {
  readonly before: ModuleLocator;
  readonly after: ModuleLocator;
  readonly packageOf: (path: string) => Package | undefined;
  readonly #move: Move;

  constructor(move: Move) {
    const context = move.context<Package>();
    this.#move = move;
    this.before = locatorOf(context);
    this.after = new ModuleLocator(move.treeAfter(), context.projects);
    this.packageOf = projectFinder(context.projects);
  }

  /** Of the files behind a specifier, the one that moves, or else the implementation. */
  targetOf(written: string, holder: string): string | undefined {
    const paths = pathsAt(this.before, written, holder);
    return paths.find((it) => it === this.#move.from.path) ?? paths.find((it) => !DECLARATION.test(it)) ?? paths[0];
  }

  /** The specifier by which `newHolder` gets what `holder` got; undefined if a config ties it to the old path. */
  carried(written: string, holder: string, newHolder: string): string | undefined {
    const target = written.includes('*') ? undefined : this.targetOf(written, holder);
    if (this.#movesAlong(written, holder, target)) return written;
    const rebased =
      isRelative(written) && folderOf(holder) !== folderOf(newHolder) ? rebase(written, holder, newHolder) : written;
    if (target === undefined) return rebased;
    const wanted = this.#move.newPath(target);
    // No resolver adds `.cjs` and its like by itself.
    const needsExtension = /\.[cm][jt]s$/.test(wanted) && extensionOf(wanted) !== extensionOf(target);
    if (rebased === written && !needsExtension && this.#leadsTo(written, newHolder, wanted)) return written;
    if (!EXTENSION.test(target) && wanted === target && isRelative(written)) return rebased;
    const model = { written, holder, target };
    return this.isPinned(model) && wanted !== target ? undefined : this.like(model, newHolder, wanted);
  }

  /** Whether a manifest or a config maps this very specifier, so that no other file has one like it. */
  isPinned({ written, holder, target }: Model): boolean {
    if (isRelative(written)) return false;
    const [home, user] = [this.packageOf(target), this.packageOf(holder)];
    const subpath = `.${written.slice(packageName(written).length)}`;
    const isEntry = home?.name === packageName(written) && (subpath === '.' || subpath in asTable(home.data.exports));
    const isMapped = this.before.configs.governing(holder).some(({ paths }) => paths && written in paths.patterns);
    return isEntry || isMapped || written in asTable(user?.data.imports);
  }

  /** Whether its package offers the file for import. `"./*": "./*"` only leaves the package open, and offers nothing. */
  isOffered(path: string): boolean {
    const home = this.packageOf(path);
    if (!home) return false;
    const { './*': all, ...others } = asTable(home.data.exports);
    const meant = all === './*' ? { ...home, data: { ...home.data, exports: others } } : home;
    return this.before.entries.offered(meant).files.includes(path);
  }

  like(model: Model, holder: string, target: string): string {
    const [, loaders = '', written = '', query = ''] = PARTS.exec(model.written) ?? [];
    const tails = tailsFor(written, model.target, target);
    const relative = tails.map((tail) => {
      const isFolder = tail === folderOf(target);
      const path = isFolder
        ? dotted(relativeTo(folderOf(holder), tail))
        : `${dotted(relativeTo(folderOf(holder), folderOf(tail)))}/${baseName(tail)}`;
      return isFolder && written.endsWith('/') ? `${path}/` : path;
    });
    const aliased = isRelative(written)
      ? []
      : tails.flatMap((tail) => this.#aliased({ ...model, written }, holder, tail));
    return (
      loaders + ([...aliased, ...relative].find((it) => this.#leadsTo(it, holder, target)) ?? relative[0]!) + query
    );
  }

  /** For an import that replaces none: in the style of the first of `files` that imports anything near. */
  fresh(holder: string, target: string, files: readonly (SourceFile | undefined)[]): string {
    const home = this.packageOf(target);
    const distance = ({ path }: SourceFile) => foldersAbove(holder).findIndex((it) => isWithin(it, path));
    const others = this.#move.files.filter((it) => it.project === home);
    for (const file of [...files, ...others.sort((a, b) => distance(a) - distance(b))]) {
      const models = (file?.facts.imports ?? []).flatMap(({ specifier: written }) => {
        const found = /[*?!]/.test(written) ? undefined : this.targetOf(written, file!.path);
        const model = found && SCRIPT.test(found) && { written, holder: file!.path, target: found };
        return model && this.packageOf(model.target) === home && !this.isPinned(model) ? model : [];
      });
      const isBeside = (from: string, to: string) => folderOf(from) === folderOf(to);
      const model = models.find((it) => isBeside(it.holder, it.target) === isBeside(holder, target)) ?? models[0];
      if (model) return this.like(model, holder, target);
    }
    const written = home?.data.type === 'module' || /\.[cm]?js$/.test(target) ? './model.js' : './model';
    return this.like({ written, holder, target: 'model.ts' }, holder, target);
  }

  /** Whether all that gives the specifier its meaning is in a folder that moves, or follows it by itself. */
  #movesAlong(written: string, holder: string, target: string | undefined): boolean {
    const { folder } = this.#move;
    if (!folder) return false;
    const isInside = (path: string | undefined) => path !== undefined && isWithin(folder.from, path);
    const [, ups] = /^(?:.*!)?(?:\.\/)?((?:\.\.(?:\/|$))*)/.exec(written)!;
    if (isRelative(written)) return isInside(holder) && isInside(joinPath(folderOf(holder), ups!));
    const home = target === undefined ? undefined : this.packageOf(target);
    const hasOwnSettings =
      isInside(this.packageOf(holder)?.root) ||
      this.before.configs.governing(holder).some(({ paths }) => isInside(paths?.folder));
    return hasOwnSettings || (isInside(home?.root) && home?.name === packageName(written));
  }

  #leadsTo(written: string, holder: string, target: string): boolean {
    return pathsAt(this.after, written, holder).includes(target);
  }

  /** By the model's own alias, unless that was the closest one and the file uses another that is closer now. */
  #aliased({ written, holder: oldHolder, target }: Model, holder: string, tail: string): string[] {
    const [oldTail = ''] = tailsFor(written, target, target);
    const own: string[] = [];
    for (
      let [prefix, folder] = [written.replace(/\/$/, ''), oldTail];
      prefix && baseName(prefix) === baseName(folder);
    ) {
      [prefix, folder] = [folderOf(prefix), folderOf(folder)];
      const start = prefix || written.startsWith('/') ? `${prefix}/` : '';
      if (isWithin(folder, tail) && folder !== tail) own.push(start + relativeTo(folder, tail));
    }
    const mapped = this.#mapped(holder, tail);
    const imports = this.#move.graph.program.fileAt(oldHolder)?.facts.imports ?? [];
    const isFamiliar = imports.some(({ specifier }) => specifier.split('/')[0] === mapped[0]?.split('/')[0]);
    return isFamiliar && this.#mapped(oldHolder, oldTail)[0] === written ? [...mapped, ...own] : [...own, ...mapped];
  }

  /** What the patterns of `paths` and of a manifest's `imports` call a path, the closest first. */
  #mapped(holder: string, tail: string): string[] {
    const { paths, baseUrl } = this.before.configs.governing(holder).find((it) => it.paths) ?? {};
    const home = this.packageOf(holder);
    const tables = [
      [baseUrl ?? paths?.folder, paths?.patterns],
      [home?.root, asTable(home?.data.imports)],
    ] as const;
    const found = tables.flatMap(([folder = '', patterns = {}]) =>
      Object.entries(patterns).flatMap(([pattern, targets]) =>
        [targets].flat().flatMap((it) => {
          const [start = '', end] = typeof it === 'string' ? joinPath(folder, it).split('*') : [];
          const path = tail.endsWith(end ?? '') ? tail.slice(0, tail.length - (end ?? '').length) : tail;
          return end !== undefined && path.startsWith(start)
            ? { start, written: pattern.replace('*', () => path.slice(start.length)) }
            : [];
        }),
      ),
    );
    return found.sort((a, b) => b.start.length - a.start.length).map(({ written }) => written);
  }
}

export function isRelative(specifier: string): boolean {
  return /^(?:.*!)?\.\.?(?:\/|$)/.test(specifier);
}

function pathsAt(locator: ModuleLocator, written: string, holder: string): string[] {
  const location = locator.locate(written, holder);
  return 'paths' in location ? location.paths : [];
}

/** The same path from another folder, for one that leads to no known file. */
function rebase(written: string, holder: string, newHolder: string): string {
  const [, loaders = '', folders = '', rest = ''] = /^(.*!)?((?:[^/*${]+\/)*(?:\.\.?$)?)(.*)$/s.exec(written)!;
  const folder = dotted(relativeTo(folderOf(newHolder), joinPath(folderOf(holder), folders)));
  return `${loaders}${folder}${folders.endsWith('/') ? '/' : ''}${rest}`;
}

function dotted(path: string): string {
  return isRelative(path) ? path : `./${path}`;
}

/** How a specifier of `target` may end, as a path: first as `written` ends for `model`, then in every other way. */
function tailsFor(written: string, model: string, target: string): string[] {
  const [last, modelStem, stem] = [
    baseName(written),
    baseName(model).replace(EXTENSION, ''),
    target.replace(EXTENSION, ''),
  ];
  const extension = target.slice(stem.length);
  const compiled =
    stem +
    extension.replace(/^(?:\.d)?\.([cm]?)tsx?$/, last.endsWith('.jsx') && extension === '.tsx' ? '.jsx' : '.$1js');
  const isSpelled = last !== modelStem && last.startsWith(`${modelStem}.`);
  if (isSpelled)
    return last === baseName(model) && !(/js$/.test(last) && /tsx?$/.test(target))
      ? [target, compiled]
      : [compiled, target];
  const omitsIndex = baseName(stem) === 'index' && last !== 'index';
  // No resolver adds `.mjs` and its like by itself.
  const bare =
    /^\.[cm]/.test(extension) && !/\.[cm][jt]s$/.test(model) ? [] : [...(omitsIndex ? [folderOf(stem)] : []), stem];
  return [...bare, compiled, target];
}
