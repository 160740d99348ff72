// Where symbolic links lead.
import fs from 'node:fs';
import { relative } from 'node:path';
import { attempt, toSlashes } from '@reforge/host/internal';
import { type Layout, memberAt } from '../base/members.ts';
import type { FileRecord } from './file-store.ts';

/** The repository path of what a path stands for. Undefined if that is nothing, or lies outside the repositories. */
export function realPathOf({ top, members }: Layout, path: string): string | undefined {
  const real = attempt(() => toSlashes(relative(top, fs.realpathSync.native(`${top}/${path}`))));
  const isInside = real !== undefined && !/^(?:\.\.(?:\/|$)|\w:)|(?:^|\/)\.git(?:\/|$)/.test(real);
  return isInside && memberAt(members, real) ? real : undefined;
}

/** Each link's target, or null if it has none in the repositories. */
export function linksAmong(layout: Layout, records: ReadonlyMap<string, FileRecord>): Map<string, string | null> {
  const links = new Map<string, string | null>();
  for (const [path, { isLink }] of records) if (isLink) links.set(path, realPathOf(layout, path) ?? null);
  return links;
}
