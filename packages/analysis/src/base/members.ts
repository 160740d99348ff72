// Lays several repositories out as folders of one tree, whose top is the nearest folder above them all.
// Only the repositories are listed, never that folder. So relative paths between them mean what they do on disk.
import path from 'node:path';
import { isInside, ReforgeError, resolveRoot, toSlashes } from '@reforge/host/internal';
import type { LinkedRepo } from '@reforge/state/internal';
import { isWithin } from './paths.ts';

export interface Member {
  name: string;
  /** Its path in the tree. */
  folder: string;
}

export interface Layout {
  /** Absolute. */
  top: string;
  /** The repositories of the graph. The first is the one that was asked about. */
  members: readonly Member[];
  /** Those that are only searched, each in a graph of its own. */
  apart: readonly Member[];
}

export function layOut(home: string, repos: readonly LinkedRepo[]): Layout {
  const located = repos.map((repo) => ({ ...repo, path: locate(repo) }));
  const own = located.find((repo) => repo.path === home);
  const others = located.filter((repo) => repo !== own);
  const top = others.reduce((above, repo) => folderAbove(above, repo), home);
  const memberOf = (repo: Pick<LinkedRepo, 'name' | 'path'>) => ({
    name: repo.name,
    folder: toSlashes(path.relative(top, repo.path)),
  });
  return {
    top,
    members: [own ?? { name: path.basename(home), path: home }, ...others.filter(({ link }) => link)].map(memberOf),
    apart: others.filter(({ link }) => !link).map(memberOf),
  };
}

/** The absolute folder of the repository that was asked about. */
export function homeOf({ top, members }: Layout): string {
  return path.join(top, members[0]!.folder);
}

/** The innermost that holds the path. */
export function memberAt(members: readonly Member[], file: string): Member | undefined {
  let found: Member | undefined;
  for (const member of members)
    if (isWithin(member.folder, file) && (!found || member.folder.length > found.folder.length)) found = member;
  return found;
}

function locate({ name, path: folder }: LinkedRepo): string {
  try {
    return resolveRoot(folder);
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    throw new ReforgeError('BAD_CONFIG', `repos entry "${name}": ${error.problem}`, 'correct its path, or remove it');
  }
}

function folderAbove(start: string, repo: LinkedRepo): string {
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (isInside(folder, repo.path)) return folder;
    if (folder === path.dirname(folder))
      throw new ReforgeError('BAD_CONFIG', `repos entry "${repo.name}" is on another drive`, 'move it, or remove it');
  }
}
