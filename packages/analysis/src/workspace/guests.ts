// Guests: files that the listing leaves out, and that join the graph all the same because they can use its code.
import { FileLister, NESTED_REPOSITORY } from '@reforge/gitops/internal';
import type { CallControl } from '@reforge/host/internal';
import { dialectOf } from '@reforge/parser/internal';
import { groupBy, memoize } from '../base/collections.ts';
import { vendoredTreeOf } from '../base/file-roles.ts';
import { type BlindSpot, type FileTree, type Guest, mayHoldSecrets } from '../base/file-tree.ts';
import { compareText, isWithin, joinPath } from '../base/paths.ts';
import { readBytes } from '../base/read-file.ts';
import { supportFor } from '../languages/index.ts';
import { type AbsentFiles, readAbsentFiles } from './absent-files.ts';
import { findProjects } from './assemble.ts';
import type { FactLoader } from './fact-loader.ts';
import { type FileRecord, recordOfBytes } from './file-store.ts';
import { realPathOf } from './links.ts';
import type { Listing } from './listing.ts';
import { type Bystanders, Surroundings } from './surroundings.ts';

export interface Guests {
  files: ReadonlyMap<string, Guest & { record: FileRecord }>;
  /** Source files that could use the code, and cannot be read at all. */
  unseen: readonly BlindSpot[];
  bystanders: Bystanders;
  surroundings: Surroundings;
}

export interface GuestSearch {
  listed: FileTree;
  listing: Listing;
  records: ReadonlyMap<string, FileRecord>;
  /** Whether any listed file has changed since the last search. */
  hasChanged: boolean;
  maxBytes: number;
  loader: FactLoader;
}

export class GuestFinder {
  readonly #listerOf = memoize((folder: string) => new FileLister(folder));
  #last: { key: string; listing: Listing; absent: AbsentFiles; guests: Guests } | undefined;

  /** `files` is the same object for as long as it holds. */
  async find(search: GuestSearch, control: CallControl): Promise<Guests> {
    const { listed, listing, records, maxBytes, loader } = search;
    const last = this.#last;
    this.#last = undefined;
    const nested = await this.#listNested(search);
    const absent = await readAbsentFiles(listed.layout, listing.absent, last?.absent);
    const key = JSON.stringify([maxBytes, nested]);
    const known = last?.guests.surroundings;
    const holds = known?.listed === listed && known.evidence.holds();
    if (holds && !search.hasChanged && last!.listing === listing && last!.absent === absent && last!.key === key) {
      this.#last = last;
      return last!.guests;
    }
    const surroundings = holds ? known : new Surroundings(listed, await findProjects(listed));
    const families = new Set([...records.keys()].map(supportFor));
    const trees = [...groupBy(listing.vendored, vendoredTreeOf).values(), ...nested].map((paths) =>
      paths.filter((path) => dialectOf(path) && families.has(supportFor(path))),
    );
    const { users, bystanders } = surroundings.findUsers(records, trees);

    const files = new Map<string, Guest & { record: FileRecord }>();
    const unseen: BlindSpot[] = [];
    const admit = (path: string, guest: Guest) => {
      const old = last?.key === key ? last.guests.files.get(path) : undefined;
      const isSame =
        old?.kind === guest.kind && old.real === guest.real && Buffer.compare(old.bytes, guest.bytes) === 0;
      const read = () => recordOfBytes(path, guest.bytes, maxBytes, loader, mayHoldSecrets(guest));
      files.set(path, isSame ? old : { ...guest, record: read() });
    };
    const vendored = new Set(listing.vendored);
    const kindOf = (path: string, real: string): Guest['kind'] => {
      if (real !== path && records.has(real)) return 'link';
      if (vendored.has(path) && real === path) return 'vendored';
      return listing.skipped.some(({ file }) => isWithin(file, real)) ? 'nested' : 'ignored';
    };
    for (const file of users) {
      const real = realPathOf(listed.layout, file);
      const bytes = real === undefined ? { reason: LEADS_OUT } : readBytes(`${listed.top}/${real}`);
      if ('reason' in bytes) unseen.push({ file, reason: bytes.reason });
      else admit(file, { kind: kindOf(file, real!), real: real!, bytes });
    }
    for (const [file, bytes] of absent.contents) {
      if (bytes) admit(file, { kind: 'absent', real: file, bytes });
      else if (dialectOf(file))
        unseen.push({ file, reason: 'it is outside the sparse checkout, and was not read from git' });
    }
    await loader.parsePending(control);
    const old = last?.guests.files;
    const isSame = old?.size === files.size && [...files].every(([path, guest]) => old.get(path) === guest);
    const guests = { files: isSame ? old : files, unseen, bystanders, surroundings };
    this.#last = { key, listing, absent, guests };
    return guests;
  }

  /** The files of each submodule and nested repository, those inside them included. */
  async #listNested({ listed, listing }: GuestSearch): Promise<string[][]> {
    const foldersIn = (skipped: readonly BlindSpot[]) =>
      skipped.flatMap(({ file, reason }) => (reason === NESTED_REPOSITORY ? file : []));
    const folders = foldersIn(listing.skipped);
    const trees: string[][] = [];
    for (const folder of folders) {
      if (realPathOf(listed.layout, folder) !== folder) continue;
      const { files, skipped } = await this.#listerOf(`${listed.top}/${folder}`).survey();
      trees.push(files.filter((it) => dialectOf(it)).map((it) => joinPath(folder, it)));
      folders.push(...foldersIn(skipped).map((it) => joinPath(folder, it)));
    }
    return trees;
  }
}

/** Sorted by path. A guest takes the place of a link. */
export function withGuests(
  records: ReadonlyMap<string, FileRecord>,
  { files }: Guests,
): ReadonlyMap<string, FileRecord> {
  if (files.size === 0) return records;
  const all = [...records, ...[...files].map(([path, { record }]) => [path, record] as const)];
  return new Map(all.sort(([a], [b]) => compareText(a, b)));
}

const LEADS_OUT = 'it lies behind a link that leads out of the repository';
