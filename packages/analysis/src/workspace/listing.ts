// Which files a graph is made of.
import { FileLister, type FileSurvey } from '@reforge/gitops/internal';
import { ReforgeError } from '@reforge/host/internal';
import { isReforgeFile } from '@reforge/state/internal';
import { groupBy } from '../base/collections.ts';
import { installedMatcher, type ScanSettings, vendoredMatcher } from '../base/file-roles.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { type Layout, memberAt } from '../base/members.ts';
import { compareText, joinPath } from '../base/paths.ts';
import { PATTERNS } from '../languages/index.ts';

export interface Listing {
  paths: readonly string[];
  /** Tracked or not ignored, but in a vendored folder that no package manager filled. */
  vendored: readonly string[];
  /** Outside a sparse checkout. */
  absent: readonly string[];
  /** Folders that were not entered. */
  skipped: readonly BlindSpot[];
}

const MAX_FILES = 500_000;

/** Lists a layout's repositories again and again. */
export class LayoutLister {
  readonly #layout: Layout;
  readonly #listers: FileLister[];
  #last: { surveys: FileSurvey[]; key: string; listing: Listing } | undefined;

  constructor(layout: Layout) {
    this.#layout = layout;
    this.#listers = layout.members.map(({ folder }) => new FileLister(folder ? `${layout.top}/${folder}` : layout.top));
  }

  async list(settings: ScanSettings): Promise<Listing> {
    const surveys = await Promise.all(this.#listers.map((lister) => lister.survey()));
    const key = JSON.stringify(settings);
    // A survey stays the same object for as long as it holds.
    const isSame = this.#last?.key === key && this.#last.surveys.every((survey, at) => survey === surveys[at]);
    if (!isSame) this.#last = { surveys, key, listing: this.#join(surveys, settings) };
    return this.#last!.listing;
  }

  #join(surveys: readonly FileSurvey[], settings: ScanSettings): Listing {
    const { top, members, apart } = this.#layout;
    const count = surveys.reduce((total, { files }) => total + files.length, 0);
    if (count > MAX_FILES) {
      const problem = `${top} holds ${count} files, and the limit is ${MAX_FILES}`;
      throw new ReforgeError('TOO_LARGE', problem, 'name one repository, or let git ignore what is not source');
    }
    const all = [...members, ...apart];
    const parts = members.map((member, at) => {
      const isVendored = vendoredMatcher(settings, PATTERNS, member.folder);
      const isOwn = (path: string) => all.length === 1 || memberAt(all, path) === member;
      const inTree = (path: string) => (member.folder ? joinPath(member.folder, path) : path);
      const { files, skipped, absent = [] } = surveys[at]!;
      const own = groupBy(
        files.map(inTree).filter((path) => isOwn(path) && !isReforgeFile(path)),
        isVendored,
      );
      const vendored = own.get(true) ?? [];
      const isInstalled = installedMatcher(vendored);
      return {
        paths: own.get(false) ?? [],
        vendored: vendored.filter((path) => !isInstalled(path)),
        absent: absent.map(inTree).filter((path) => isOwn(path) && !isVendored(path) && !isReforgeFile(path)),
        skipped: skipped
          .map(({ file, reason }) => ({ file: inTree(file), reason }))
          .filter(({ file }) => isOwn(file) && !isVendored(`${file}/`)),
      };
    });
    if (parts.length === 1) return parts[0]!;
    return {
      paths: parts.flatMap(({ paths }) => paths).sort(compareText),
      vendored: parts.flatMap((it) => it.vendored),
      absent: parts.flatMap((it) => it.absent),
      skipped: parts.flatMap((it) => it.skipped),
    };
  }
}
